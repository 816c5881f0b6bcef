package report

import (
	"cmp"
	"fmt"
	"strings"

	"skewscope/fixtures"
	"skewscope/model"
	"skewscope/model/say"
)

// measureCommand is the command line that would measure suggestions at a profile's source.
func measureCommand(plan *model.Plan) string {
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
	command := "skewscope plan " + shellWord(source) + " --suggest"
	var columns []string
	for _, c := range p.Columns {
		if c.Expr == "" {
			columns = append(columns, strings.ReplaceAll(c.Name, ",", `\,`))
		}
	}
	for _, flag := range []struct {
		needed      bool
		name, value string
	}{
		{p.Size.Origin == model.SizeFromUser, "size", fmt.Sprint(p.Size.Bytes)},
		{s.Cap != defaults.Cap, "cap", fmt.Sprint(s.Cap)},
		{s.Growth != defaults.Growth, "growth", say.Number(s.Growth)},
		{s.Headroom != defaults.Headroom, "headroom", say.Number(s.Headroom)},
		{len(p.Unscanned) > 0 || p.Source.Path == "" && p.Source.Table == nil, "columns", strings.Join(columns, ",")},
		{p.Source.Query != "", "query", p.Source.Query},
	} {
		if flag.needed {
			command += " --" + flag.name + " " + shellWord(flag.value)
		}
	}
	return command
}

func shellWord(s string) string {
	if s != "" && strings.Trim(strings.ToLower(s), "abcdefghijklmnopqrstuvwxyz0123456789_./:,") == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
