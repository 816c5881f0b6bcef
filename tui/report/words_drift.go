package report

import (
	"fmt"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
)

// DriftTitle says what the comparison is with.
func DriftTitle(d *answer.Drift) string {
	taken := d.Then.Taken
	if taken.IsZero() {
		return "Since the earlier capture"
	}
	return "Since " + taken.Format(time.DateOnly)
}

// DriftLines says what became of the settings, and then what changed in the table.
func DriftLines(a *answer.Answer) []string {
	d := a.Drift
	return say.Filled(
		FormerFate(a.Former),
		Fate(a.Fate),
		"Rows: "+difference(d.Then.Rows, d.Now.Rows, say.Count),
		sizeChange(d.Then.Size, d.Now.Size),
		grownValues(a),
		newNulls(d),
		otherSource(d.Then, d.Now),
	)
}

// Fate says whether a setting, which may be nil, fits as it did.
func Fate(f *answer.Fate) string {
	if f == nil {
		return ""
	}
	return fmt.Sprintf("%s at %s %s.", f.Name, say.N(f.Loads, "load"), fate(f))
}

// FormerFate is Fate for the earlier capture's own setting.
func FormerFate(f *answer.Fate) string {
	if f == nil {
		return ""
	}
	subject := fmt.Sprintf("The best key then, %s at %s,", f.Name, say.N(f.Loads, "load"))
	if f.Recorded {
		subject = fmt.Sprintf("The setting then, %s at %s,", f.Name, say.N(f.Loads, "load"))
	}
	switch {
	case f.Now == nil && f.Then.Expr != "":
		return fmt.Sprintf("%s is computed; pass --key %s to measure it again.", subject, f.Name)
	case f.Now == nil:
		return subject + " was not scanned today."
	case f.Now.Fitness != model.Usable:
		return fmt.Sprintf("%s %s: %s.", subject, fate(f), Unfit(f.Now.Candidate))
	case f.Is.Cause == answer.TooFew || f.Is.Cause == answer.TooMany:
		return fmt.Sprintf("%s %s: its %s is now %s.", subject, fate(f), EdgeName(f.Now.Settings.Reading), say.Count(f.Now.Edge()))
	}
	return subject + " " + fate(f) + "."
}

func fate(f *answer.Fate) string {
	fits := "fits"
	if f.Is.Passes() && !f.Is.Holds() {
		fits = "fits, though not for long"
	}
	failedThen := f.Was.Outcome == answer.Fails
	switch {
	case f.Is.Outcome == answer.Unknown:
		return "can't be judged today"
	case f.Is.Cause == answer.WontLast:
		return "fits today, but won't last"
	case f.Is.Passes() && f.Proposed:
		return fits + ", and is a new choice"
	case f.Is.Passes() && f.Was.Passes():
		return "still " + fits
	case f.Is.Passes() && failedThen:
		return "now " + fits + "; it didn't then"
	case f.Is.Passes():
		return fits + "; it was not judged then"
	case f.Was.Passes():
		return "no longer fits"
	case failedThen:
		return "doesn't fit, and didn't then"
	}
	return "doesn't fit; it was not judged then"
}

func sizeChange(then, now model.Size) string {
	if !then.Known() || !now.Known() {
		return "Size: not known both times, so loads can't be compared."
	}
	line := "Size: " + difference(then.Bytes, now.Bytes, func(n int64) string { return say.Bytes(float64(n)) })
	if then.Origin != now.Origin {
		line += fmt.Sprintf(" The two are of different kinds: %s, then %s.", then.Label(), now.Label())
	}
	return line
}

func grownValues(a *answer.Answer) string {
	var values []string
	for _, v := range a.Grown() {
		gain := "+" + say.N(v.Rows-v.Then, "row")
		switch {
		case !v.Exact:
			gain += " or more"
		case v.Then == 0:
			gain = "new, with " + say.N(v.Rows, "row")
		}
		values = append(values, fmt.Sprintf("%s (%s)", say.Value(v.Name()), gain))
	}
	if len(values) == 0 {
		return ""
	}
	return fmt.Sprintf("Values of %s that outgrew the table: %s.", a.Key.Name, say.List(values))
}

func newNulls(d *answer.Drift) string {
	var columns []string
	for _, c := range d.Columns {
		if c.NewNulls() > 0 {
			columns = append(columns, fmt.Sprintf("%s (+%s)", c.Name, say.Count(c.NewNulls())))
		}
	}
	if len(columns) == 0 {
		return ""
	}
	return "New NULLs: " + say.List(columns) + "."
}

func otherSource(then, now *model.Profile) string {
	switch {
	case then.Redacted || now.Redacted:
		return ""
	case then.Source.Query != now.Source.Query:
		return "The two were not made with the same --query."
	case then.Source.Name != now.Source.Name:
		return "The earlier capture is of " + then.Source.Name + "."
	}
	return ""
}

func difference(then, now int64, spell func(int64) string) string {
	switch {
	case then == now:
		return spell(now) + ", unchanged."
	case then == 0:
		return fmt.Sprintf("%s → %s.", spell(then), spell(now))
	case now < then:
		return fmt.Sprintf("%s → %s, down %s.", spell(then), spell(now), say.Percent(float64(then-now)/float64(then)))
	}
	return fmt.Sprintf("%s → %s, up %s.", spell(then), spell(now), say.Percent(float64(now-then)/float64(then)))
}

// driftTable lists the columns whose minimum loads or NULLs changed.
func driftTable(d *answer.Drift) *table {
	t := &table{Name: "column", Figures: []string{"min loads then", "now"}}
	for _, c := range d.Columns {
		var notes []string
		if c.NewNulls() > 0 {
			notes = append(notes, say.Count(c.NewNulls())+" new NULL")
		}
		if c.Comparable() && c.Then.Kind != c.Now.Kind {
			notes = append(notes, "was "+c.Then.Type)
		}
		then := Minimum(c.Then)
		now := Minimum(c.Now)
		if then != now || len(notes) > 0 {
			t.Rows = append(t.Rows, row{Name: c.Name, Figures: []string{then, now}, Remark: joinRemarks(notes...)})
		}
	}
	return t
}

// DriftTable is that table for a terminal, under its header.
func DriftTable(d *answer.Drift) []string { return draw.Table(driftTable(d).cells()) }
