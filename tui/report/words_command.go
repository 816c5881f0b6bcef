package report

import (
	"cmp"
	"fmt"
	"strings"

	"skewscope/fixtures"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
)

// option is a flag of a command line, if it is needed.
type option struct {
	needed      bool
	name, value string
}

func commandLine(command string, flags ...option) string {
	for _, f := range flags {
		if f.needed {
			command += " --" + f.name + " " + shellWord(f.value)
		}
	}
	return command
}

// measureCommand is the command line that would measure a suggestion at a profile's source.
func measureCommand(s *answer.Study, key *answer.Key) string {
	if s.Plan.Profile.Source.FromEditor() {
		return editorCommand(s, key)
	}
	return suggestCommand(s.Plan)
}

// editorCommand needs no token. It asks for all that the download holds, so that the next one can take its place.
func editorCommand(s *answer.Study, key *answer.Key) string {
	p := s.Plan.Profile
	flags := []option{{true, "columns", columnList(p)}, {p.Source.Query != "", "query", p.Source.Query}}
	for _, c := range p.Columns {
		flags = append(flags, option{c.Expr != "", "derive", c.Definition()})
	}
	flags = append(flags, option{true, "derive", key.Name + "=" + key.Expr}, option{s.Future.Clock != "", "clock", s.Future.Clock})
	command := commandLine("skewscope sql "+shellWord(p.Source.Name), flags...)
	if p.Widths == nil {
		command += " --no-weigh"
	}
	return command
}

func suggestCommand(plan *model.Plan) string {
	p := plan.Profile
	s := plan.Settings
	defaults := model.DefaultSettings()
	source := cmp.Or(p.Source.Path, "SOURCE")
	if strings.HasPrefix(source, fixtures.DemoPrefix) {
		source = "./" + source
	}
	if p.Source.Engine == model.Databricks && !p.Redacted {
		source = p.Source.Name
	}
	return commandLine("skewscope plan "+shellWord(source)+" --suggest",
		option{p.Size.Origin == model.SizeFromUser, "size", fmt.Sprint(p.Size.Bytes)},
		option{s.Cap != defaults.Cap, "cap", fmt.Sprint(s.Cap)},
		option{s.Growth != defaults.Growth, "growth", say.Number(s.Growth)},
		option{s.Headroom != defaults.Headroom, "headroom", say.Number(s.Headroom)},
		option{len(p.Unscanned) > 0 || p.Source.Path == "" && p.Source.Table == nil, "columns", columnList(p)},
		option{p.Source.Query != "", "query", p.Source.Query},
	)
}

// columnList is the stored columns as --columns takes them.
func columnList(p *model.Profile) string {
	var columns []string
	for _, c := range p.Columns {
		if c.Expr == "" {
			columns = append(columns, strings.ReplaceAll(c.Name, ",", `\,`))
		}
	}
	return strings.Join(columns, ",")
}

func shellWord(s string) string {
	if s != "" && strings.Trim(strings.ToLower(s), "abcdefghijklmnopqrstuvwxyz0123456789_./:,") == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
