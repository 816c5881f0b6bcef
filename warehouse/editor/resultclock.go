package editor

import (
	"slices"
	"strings"
	"time"

	"skewscope/model"
	"skewscope/model/doubt"
	"skewscope/model/forecast"
	"skewscope/model/say"
)

// calendar is what the statement made of its clock. It is zero if no row has a day in the past.
type calendar struct {
	newest, oldest string // the days of its history
	uneven         bool
	filled         int64 // the rows whose clock is not NULL
	unit           model.TimeCount
	mixed          bool // its rows count time in several units
}

// calendar is nil on a column's line.
func (u *unpacker) calendar(section string) *calendar {
	if section == "" {
		return nil
	}
	figures, marked := strings.CutPrefix(section, "clock!")
	u.bad = u.bad || !marked
	if figures == "" {
		return &calendar{}
	}
	fields := u.split(figures, "!", 6)
	return &calendar{
		newest: fields[0], oldest: fields[1], uneven: fields[2] == "true", filled: u.number(fields[3]),
		unit: model.TimeCount(fields[4]), mixed: fields[4] != fields[5],
	}
}

// trend is nil if the column was not followed, or the cells had no room for that.
func (u *unpacker) trend(c *model.Column, followed, lives, risers string) *model.Trend {
	if followed == "" || !c.Measured() {
		return nil
	}
	var trend model.Trend
	var ended []model.Ended
	for _, record := range u.records(lives, 4+model.Ages) {
		figures := u.numbers(record)
		e := model.Ended{Rows: figures[0], Turns: model.Turns{Longest: int(figures[1]), MostRows: figures[2], MostWeight: figures[3]}}
		copy(e.RowsByAge[:], figures[4:])
		ended = append(ended, e)
	}
	trend.Summarize(ended, c.Rows-c.NullRows)
	const labelField = 6 + model.RecentWeeks + len(model.RiseWindows)
	for _, record := range u.records(risers, labelField+1) {
		figures := u.numbers(record[:labelField])
		r := model.Riser{Age: int(figures[2]), Idle: int(figures[3]), Bulk: model.Stretch{Age: int(figures[4]), Idle: int(figures[5])}}
		r.Label, r.Rows, r.Weight = u.text(record[labelField]), figures[0], figures[1]
		copy(r.Weeks[:], figures[6:])
		copy(r.Weights[:], figures[6+model.RecentWeeks:])
		trend.Risers = append(trend.Risers, r)
	}
	return &trend
}

// useClock gives a profile its clock's days and each column its trend, or else says why not.
func useClock(p *model.Profile, clock resultRow, keys []resultRow) {
	if p.Rows == 0 {
		return
	}
	name := clock.column.Name
	warn := func(fault string) {
		p.Warnings = append(p.Warnings, doubt.Warn(doubt.ClockUnused, "The rising values by %s are not known, since %s", doubt.Words(name), doubt.Words(fault)))
	}
	if fault := clockFault(p, clock); fault != "" {
		warn(fault)
		return
	}
	addDays(p, clock)
	table := forecast.Of(p, forecast.Assumptions{Clock: name, Keep: 1}).Table // a window lets a query filter on the clock
	if !table.Clocked() {
		return // the answer says why
	}
	if !clock.calendar.agreesWith(table, p.Widths) {
		warn("the statement read its days otherwise than the forecast does. Open the table itself for a date.")
		return
	}
	var cut []string
	for i, key := range keys {
		switch c := &p.Columns[i]; {
		case key.trend != nil:
			key.trend.Clock = name
			if !p.NeedsWeights(c) {
				dropWeights(key.trend)
			}
			c.Trends = []model.Trend{*key.trend}
		case c.Measured():
			cut = append(cut, c.Name)
		}
	}
	if len(cut) > 0 {
		warn("the download has no room for those of " + say.List(cut) + ". Run skewscope sql again, with fewer --columns.")
	}
}

// clockFault says why the clock's line is not the table's rows by day, and what to do. It is empty if it is.
func clockFault(p *model.Profile, clock resultRow) string {
	days, found := clock.column, clock.calendar
	switch {
	case found.newest == "" || !days.Kind.MayHoldDays() || !model.MostlyDated(days.Rows-days.NullRows, found.filled):
		return "it holds no past dates. Run skewscope sql again, with another --clock."
	case found.mixed:
		return "it writes its times in several ways. Run skewscope sql again, with a --derive that makes it a date."
	case !days.Labelled() || p.Widths.Uneven() && (days.Weights == nil || len(days.Weights.Ordered) == 0):
		return "its days don't fit in the download. Run skewscope sql again, with fewer --columns or a --query of fewer days."
	}
	return ""
}

// addDays also records the clock, so that the download needs no --clock of its own.
func addDays(p *model.Profile, clock resultRow) {
	days := clock.column
	days.Type, days.Kind = string(model.KindDate), model.KindDate
	if !p.Widths.Uneven() {
		days.Weights = nil
	}
	topic := model.Topic{Kind: model.ByDay, Columns: []string{days.Name}}
	p.Findings = append(p.Findings, model.Finding{Topic: topic, Days: &days, Of: clock.column.Kind, Unit: clock.calendar.unit})
	for _, part := range clockParts(days.Name, p.Columns) {
		if p.Column(part) == nil {
			p.Unscanned = append(p.Unscanned, part)
		}
	}
	defaults := model.DefaultSettings()
	p.Chosen = &model.Choice{Clock: days.Name, Reading: defaults.Reading, Cap: defaults.Cap}
}

// agreesWith reports whether the statement went by the days and widths that the forecast will. If not, it may have missed a rising value.
func (c *calendar) agreesWith(table *forecast.Table, widths *model.Widths) bool {
	day := func(n int) string { return table.Date(n).Format(time.DateOnly) }
	return c.newest == day(0) && c.oldest == day(1-table.History) && c.uneven == widths.Uneven()
}

// dropWeights leaves a trend as a live scan of even rows finds it.
func dropWeights(t *model.Trend) {
	if t.Turns != nil {
		t.Turns.MostWeight = 0
	}
	for i := range t.Risers {
		t.Risers[i].Weight = 0
		clear(t.Risers[i].Weights[:])
	}
}

// filtered lists the columns by which the query may shed rows as days pass.
func filtered(p *model.Profile) []string {
	query, err := dialect.ParseQuery(p.Source.Query)
	if err != nil { // there is none
		return nil
	}
	return slices.DeleteFunc(slices.Concat(p.Names(), p.Unscanned), func(name string) bool {
		c := p.Column(name)
		return c != nil && (c.Expr != "" || !c.Kind.MayHoldDays()) || !query.Filters(name)
	})
}
