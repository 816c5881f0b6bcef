package forecast

import "slices"

// Source is what a forecast takes the table's growth from.
type Source string

// The sources.
const (
	FromClock Source = "clock"
	FromLog   Source = "log"
)

// useLog has the table grow as its log says, where there is no clock to go by or the clock misleads.
func (f *Future) useLog(a Assumptions) {
	l := f.Log
	switch {
	case f.Table == nil || daysBetween(f.Table.Newest, l.Newest) > month:
		f.Table = &Table{Newest: l.Newest, History: len(l.Rows)}
		f.Table.Ahead = max(Horizon, f.Table.Day(a.Until))
		f.Table.growAs(l, l.pace)
		f.NoDate = Dated
		f.Newest = l.Newest
		f.Unweighed = nil
	case a.Keep == 0: // a window that the user describes may not have begun to shed yet
		f.Table.correctBy(l)
	}
}

// correctBy takes the log's pace, if it is over a quarter from both the clock's last weeks and its next.
func (t *Table) correctBy(l *Log) {
	const differs = 1.25
	past, next := t.rowsADay(-month, 0), t.rowsADay(0, month)
	// A lump is no backfill if the clock shows as many rows before the log's weeks: it comes every month.
	pace := max(l.pace, min(l.mean, t.rowsADay(-month-speedsUpFor, -month)))
	t.outpaced = pace > differs*max(past, next)
	if lags := differs*pace < min(past, next) && !l.patchy(); !t.outpaced && !lags {
		return
	}
	if shedsAsItGains := max(pace, l.mean) < t.rowsADay(-t.History, 0)/10; shedsAsItGains {
		*t = *t.clock.extended(Assumptions{Keep: t.History, Until: t.Date(t.Ahead)})
	}
	t.growAs(l, pace)
}

// rowsADay is the clock's mean after one day and up to another, with the undated rows in proportion.
func (t *Table) rowsADay(from, to int) float64 {
	days := to - max(from, -t.History)
	if days <= 0 {
		return 0
	}
	column := t.clock.days
	return t.between(&t.rows, from, to) / float64(days) * float64(column.Rows) / float64(column.Rows-column.NullRows)
}

// growAs replaces the table's sizes with the log's, and then adds so many rows a day. What arrives stays as the clock has it.
func (t *Table) growAs(l *Log, pace float64) {
	t.Source = FromLog
	t.Known = min(t.History, len(l.Rows))
	t.rows.sizes = l.sizes(t, pace)
	if len(t.widths.sizes) == 0 {
		return
	}
	byRows, byWeight := t.RecentShares()
	const lastMonth = 1
	t.widths.sizes = l.sizes(t, pace*byWeight[lastMonth]/byRows[lastMonth]) // new rows are as wide as the latest
}

// sizes is the table on each of its days, against today.
func (l *Log) sizes(t *Table, pace float64) []float64 {
	today := len(l.Rows) - 1
	sizes := slices.Repeat([]float64{1}, t.History+t.Ahead)
	for day := 1 - t.History; day < 0; day++ {
		sizes[t.index(day)] = l.Rows[max(0, today+day)] / l.Rows[today]
	}
	days := gains(l.last(month, 0))
	refill := max(median(days), mean(days))
	for day := 1; day <= t.Ahead; day++ {
		gained := pace*float64(day) + min(l.swing, refill*float64(day))
		sizes[t.index(day)] += gained / l.Rows[today]
	}
	return sizes
}
