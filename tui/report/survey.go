package report

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/forecast"
	"skewscope/model/say"
)

// Survey is the tables of a schema or a folder.
type Survey struct {
	Name    string
	Request answer.Request // of every table
	Notes   []string
	Tables  []Standing
}

// BiggestFirst orders tables, and puts last those with no size.
func BiggestFirst(a, b *Standing) int {
	return cmp.Or(model.Prefer(a.Size.Origin != "", b.Size.Origin != ""), cmp.Compare(b.Size.Bytes, a.Size.Bytes))
}

// Count is how many tables have a status.
func (s Survey) Count(status flows.Status) (n int) {
	for i := range s.Tables {
		if s.Tables[i].Status == status {
			n++
		}
	}
	return n
}

// ExitStatus is what survey exits with.
func (s Survey) ExitStatus() int {
	switch {
	case s.Count(flows.Fails) > 0:
		return answer.ExitFails
	case s.Count(flows.Unknown) > 0:
		return answer.ExitNoAnswer
	}
	return answer.ExitFits
}

// Tally counts some statuses, in their order.
func Tally(statuses []flows.Status, count func(flows.Status) int) string {
	var counts []string
	for _, status := range statuses {
		if n := count(status); n > 0 {
			counts = append(counts, say.Count(int64(n))+" "+StatusText(status))
		}
	}
	return strings.Join(counts, ", ")
}

// StatusText is a status in a sentence.
func StatusText(status flows.Status) string { return strings.ReplaceAll(string(status), "_", " ") }

// WriteSurvey reports a survey, the biggest table first.
func WriteSurvey(out io.Writer, s Survey, f Format) error {
	s.Tables = slices.Clone(s.Tables)
	slices.SortStableFunc(s.Tables, func(a, b Standing) int { return BiggestFirst(&a, &b) })
	if f == JSON {
		return writeJSON(out, s.json())
	}
	return s.document().write(out, f)
}

func (s Survey) document() *document {
	facts := Tally(flows.SurveyStatuses, s.Count) + " · " + Assumes(s.Request)
	d := &document{Kind: "Survey", Subject: s.Name, Facts: facts, Note: s.caveats(), Footer: Limits}
	overview := &table{Name: "table", Figures: []string{"key", "loads", "size", "holds"}, Remark: "why", Worded: 1}
	d.add(section{Table: overview})
	for _, t := range s.Tables {
		overview.Rows = append(overview.Rows, row{
			Badge:   badge{Outcome: t.Verdict.Outcome, Text: marks[t.Verdict.Outcome] + " " + StatusText(t.Status)},
			Name:    t.Name,
			Figures: []string{t.Key, t.LoadsText(), t.SizeText(), t.Holds},
			Remark:  t.Reason,
		})
		if t.TileSelect != "" {
			d.add(section{Title: t.Name + " needs this SELECT for " + t.Key, Minor: true, SQL: t.TileSelect})
		}
	}
	d.addList("Warnings", append(slices.Clone(s.Notes), s.warnings()...))
	return d
}

func (s Survey) caveats() string {
	var lines []string
	if slices.ContainsFunc(s.Tables, func(t Standing) bool { return t.Holds != "" }) {
		lines = append(lines, "Dates are estimates.")
	}
	if slices.ContainsFunc(s.Tables, func(t Standing) bool { return t.Size.Origin == model.SizeFromFiles }) {
		lines = append(lines, "Sizes are on disk; CSV and JSON take another size in Databricks.")
	}
	return say.Sentences(lines...)
}

// warnings says each once, with the tables that it is about.
func (s Survey) warnings() (lines []string) {
	about := make(map[string][]string)
	for _, t := range s.Tables {
		for _, message := range t.Warnings {
			if about[message] == nil {
				lines = append(lines, message)
			}
			about[message] = append(about[message], t.Name)
		}
	}
	for i, message := range lines {
		lines[i] = say.List(about[message]) + ": " + message
	}
	return lines
}

type jsonSurvey struct {
	Tables []jsonSurveyed `json:"tables"`
}

type jsonSurveyed struct {
	Name       string       `json:"name"`
	SizeBytes  *int64       `json:"size_bytes"`
	Status     flows.Status `json:"status"`
	Reason     string       `json:"reason"`
	Key        *string      `json:"key"`
	Loads      *int64       `json:"loads"`
	Select     *string      `json:"select"`
	HoldsUntil *string      `json:"holds_until"`
}

func (s Survey) json() (out jsonSurvey) {
	for _, t := range s.Tables {
		out.Tables = append(out.Tables, jsonSurveyed{
			Name:       t.Name,
			SizeBytes:  when(t.Size.Origin != "", t.Size.Bytes),
			Status:     t.Status,
			Reason:     t.Reason,
			Key:        nonZero(t.Key),
			Loads:      nonZero(t.Loads),
			Select:     nonZero(t.Select),
			HoldsUntil: jsonDate(t.HoldsUntil),
		})
	}
	return out
}

// Added says what adding settings to a watch file did, and did not do.
func Added(file string, changes []flows.Change) string {
	var added, same []string
	for _, c := range changes {
		switch {
		case c.Made:
			added = append(added, c.Flow.Name)
		case !c.Alters():
			same = append(same, c.Flow.Name)
		}
	}
	return say.Sentences(addedTo(file, added, same), Unclocked(changes))
}

// Unclocked names the flows that were added with no clock, as those of old data are. It is empty if none was.
func Unclocked(changes []flows.Change) string {
	var names []string
	for _, c := range changes {
		if c.Made && c.Flow.Request.Clock == forecast.NoClock {
			names = append(names, c.Flow.Name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "Saved " + say.List(names) + " with clock: none, so check gives no date."
}

func addedTo(file string, added, same []string) string {
	switch {
	case len(added) > 0 && len(same) > 0:
		return "Added " + say.List(added) + " to " + file + ", which had " + say.List(same) + " already."
	case len(added) > 0:
		return "Added " + say.List(added) + " to " + file + "."
	case len(same) > 0:
		return file + " has " + say.List(same) + " already."
	}
	return "Added nothing to " + file + "."
}

// Alteration lists the fields that a change would alter: "its key from a to b, and its loads from 1 to 2".
func Alteration(c flows.Change) string {
	var changed []string
	for _, d := range flows.Differences(*c.Was, c.Flow) {
		if d.Field == "derive" && d.Was == "" { // which only defines the key, and takes nothing away
			changed = append(changed, "its derive, which is new")
			continue
		}
		changed = append(changed, "its "+d.Field+" from "+cmp.Or(d.Was, "nothing")+" to "+cmp.Or(d.Is, "nothing"))
	}
	return strings.Join(changed, ", and ")
}
