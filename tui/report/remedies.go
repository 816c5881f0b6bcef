package report

import (
	"cmp"
	"fmt"
	"strings"

	"skewscope/model"
	"skewscope/model/say"
)

// HashWouldHelp reports whether to point from a key to a hashed one: not if it is one, or needs no splitting.
func HashWouldHelp(plan *model.Plan, c *model.Candidate) bool {
	s := plan.Suggestion(c.Name)
	return c.Rows > c.Scale.RoomyLimit && (s == nil || s.Remedy.Kind != model.RemedyHash)
}

// FillWouldHelp reports whether a key would fit if its NULLs were one more value.
func FillWouldHelp(c *model.Candidate) bool {
	fillable := c.Kind.Numeric() || c.Kind.Temporal() || c.Kind == model.KindText
	return c.Verdict == model.HasNulls && c.Expr == "" && fillable && c.MaxValues > 0 && c.NullRows <= c.Scale.Limit
}

// Remedy describes a computed key in a few words.
func Remedy(s *model.Suggestion) string {
	inputs := say.List(s.Remedy.Inputs)
	switch s.Remedy.Kind {
	case model.RemedyHash:
		return fmt.Sprintf("a hash of %s into %s", inputs, say.N(s.Remedy.Loads*s.Remedy.Loads, "bucket"))
	case model.RemedyCoalesce:
		return inputs + " with a stand-in for NULL"
	default:
		return inputs + " cut to the day"
	}
}

// RemedyResult says how a computed key does.
func RemedyResult(s *model.Suggestion) string {
	switch {
	case s.Verdict == model.OK && s.SafeBoth(s.Recommended):
		return fmt.Sprintf("%s, up to %s; safe under both readings", say.N(s.Recommended, "load"), worst(&s.Candidate, s.Recommended))
	case s.Verdict == model.OK:
		return fmt.Sprintf("%s, up to %s", say.N(s.Recommended, "load"), worst(&s.Candidate, s.Recommended))
	case s.Verdict == model.Pending && s.Recommended > 0:
		return fmt.Sprintf("unmeasured; %s at best", say.N(s.Recommended, "load"))
	case s.Verdict == model.Pending:
		return "unmeasured"
	}
	return "no use: " + Reason(&s.Candidate)
}

func worst(c *model.Candidate, loads int64) string {
	return say.Bytes(c.Scale.Bytes(c.At(loads).WorstRows))
}

// tileIsEstimate reports whether the tile would compute a key other than the one measured.
func tileIsEstimate(p *model.Profile, s *model.Suggestion) bool {
	return !s.Measured() || s.Remedy.Kind == model.RemedyHash && p.Source.Engine != model.Databricks
}

// RemedyCosts lists what to know before using a computed key.
func RemedyCosts(plan *model.Plan, s *model.Suggestion) []string {
	p := plan.Profile
	var costs []string
	if !s.Measured() {
		costs = append(costs, "To measure it: "+measureCommand(plan))
	} else if tileIsEstimate(p, s) {
		costs = append(costs, "For the tile this is an estimate: Databricks hashes differently from what was measured here.")
	}
	if s.Remedy.Kind == model.RemedyHash {
		costs = append(costs, "A hashed key can't skip files, so each load reads the whole table.")
		if s.Measured() && tileIsEstimate(p, s) && s.Histogram.Top(1) > s.Scale.Limit/4 {
			costs = append(costs, "Its columns have few or heavy combinations, and another hash could put two in one bucket; measure it on the table itself.")
		}
	}
	if s.Verdict == model.OK && (s.Remedy.Kind != model.RemedyHash || !s.SafeBoth(s.Recommended)) {
		line, _ := s.OtherReading(s.Recommended)
		costs = append(costs, line)
	}
	if p.Source.Engine != model.Databricks || p.Redacted {
		costs = append(costs, "For the tile, put your Databricks table's name after FROM.")
	}
	return append(costs, "A computed key has not been tried in Domo itself.")
}

// measureCommand is the command line that would measure remedies at a profile's source.
func measureCommand(plan *model.Plan) string {
	p, s, defaults := plan.Profile, plan.Settings, model.DefaultSettings()
	source := cmp.Or(p.Source.Path, "SOURCE")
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
