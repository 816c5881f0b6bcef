package report

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/forecast"
	"skewscope/model/say"
)

// HowMany counts the rows that are explained.
func HowMany(e *answer.Explained) string {
	const worthSaying = 2
	if e.Of.IsBatch() {
		return fmt.Sprintf("%s has %s, %s of the table. %s", say.Capital(model.Named(e.Of)), say.N(e.Rows, "row"), say.Percent(e.Share()), members(e))
	}
	value := "NULL"
	if !e.Of.Null {
		value = say.Value(e.Of.Name())
	}
	text := fmt.Sprintf("%s is %s in %s, %s of the table", e.Of.Column, value, say.N(e.Rows, "row"), say.Percent(e.Share()))
	if lead := e.Lead(); lead >= worthSaying {
		return text + " and " + say.Times(lead) + " its next value."
	}
	return text + "."
}

// members names a batch's values, as far as they are known.
func members(e *answer.Explained) string {
	const listed = 3
	values, named := e.Members()
	var names []string
	for _, m := range named {
		names = append(names, say.Value(m.Name()))
	}
	text := "It holds " + say.N(values, "value")
	switch {
	case values == 0:
		return ""
	case len(names) == 0:
		return text + "."
	case values <= listed && int64(len(names)) == values:
		return text + ": " + allOf(names) + "."
	case e.Of.Batch.Number > 0:
		return fmt.Sprintf("%s, from %s to %s.", text, names[0], names[len(names)-1])
	}
	return text + ", led by " + allOf(names[:min(listed, len(names))]) + "."
}

// HowBig sets the rows against the cap, and says what the tile would do with them.
func HowBig(e *answer.Explained) string {
	var size, fate string
	if e.Plan.Profile.Size.Known() {
		size = fmt.Sprintf("That is about %s, %s the cap.", say.BytesBeside(e.Bytes, e.Plan.Settings.Cap), againstCap(e.Bytes/float64(e.Plan.Settings.Cap)))
	}
	const alike = 1.1
	if e.Bytes > alike*e.ByRows || e.ByRows > alike*e.Bytes {
		size += " By their number, and not their widths, it is " + say.BytesBeside(e.ByRows, e.Plan.Settings.Cap) + "; a verdict takes the greater."
	}
	if e.Unweighed && size != "" {
		size += " That goes by their number, since they were not weighed."
	}
	switch {
	case e.Of.IsBatch():
	case e.Of.Null:
		fate = "By this key, the tile drops them."
	case e.OverCap():
		fate = "The tile never splits a value."
	}
	return say.Sentences(size, fate)
}

func againstCap(ratio float64) string {
	if ratio < 1 {
		return say.Percent(ratio) + " of"
	}
	return say.Times(ratio)
}

// When says over what days the rows lie, or why that is not known.
func When(e *answer.Explained) string {
	switch {
	case e.Clock == "":
		return "No column says when they arrived."
	case len(e.Weeks) == 0:
		return "None of them has a date in " + e.Clock + "."
	}
	days := fmt.Sprintf("By %s they run from %s to %s.", e.Clock, e.FirstDay, e.LastDay)
	if e.FirstDay == e.LastDay {
		days = fmt.Sprintf("By %s they are all of %s.", e.Clock, e.FirstDay)
	}
	var peak, undated string
	if len(e.Weeks) > 1 {
		week := slices.MaxFunc(e.Weeks, func(a, b model.Week) int { return cmp.Compare(a.Rows, b.Rows) })
		peak = fmt.Sprintf("The week of %s has most, %s.", week.Start, say.Count(week.Rows))
	}
	if rows := e.Undated(); rows > 0 {
		undated = "There is no date for " + say.Count(rows) + " of them."
	}
	return say.Sentences(days, peak, undated)
}

// TraitsNote says why the traits are not all there, if they aren't.
func TraitsNote(e *answer.Explained) string {
	switch {
	case e.Withheld > 0:
		return fmt.Sprintf("This capture leaves out %s whose values it may not hold.", say.N(e.Withheld, "trait"))
	case e.Others == 0:
		return "There are no other rows to compare them with."
	case len(e.Among) > 0:
		return "Traits were looked for only in " + say.List(e.Among) + "; leave out --columns to look in all."
	case len(e.Traits) == 0:
		return fmt.Sprintf("Nothing: no other column's value is %.0f points more common in them than in the rest, beyond chance.", 100*model.LeastGap)
	}
	return ""
}

// Trends says what the small chart beside each value covers. The future must have a table.
func Trends(f *forecast.Future) string {
	oldest := f.Table.Date(1 - f.Table.History)
	return say.Safe(fmt.Sprintf("▁▃▅ rows by %s, %s to %s", f.Clock, oldest.Format(time.DateOnly), f.Table.Newest.Format(time.DateOnly)))
}
