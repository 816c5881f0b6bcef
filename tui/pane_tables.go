package tui

import (
	"slices"
	"strings"

	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// listFrame is the lines of the list's box that hold no row.
const listFrame = 3

func (b *tableBoard) View(width, height int) []string {
	const reasonHeight, leastList = 5, 7
	banner := draw.Banner(b.title) + "   " + b.facts
	if b.filter != "" {
		banner += "   " + draw.Faint("/"+say.Safe(b.filter))
	}
	head := []string{banner}
	for _, note := range b.notes {
		head = append(head, " "+draw.Faint(say.Safe(note)))
	}
	var prospect []string
	if text := b.purpose.Prospect(); text != "" {
		prospect = []string{" " + draw.Ink.Accent.Paint(text)}
	}
	height -= len(head) + len(prospect)
	var reason []string
	if row := b.current(); row != nil && height >= reasonHeight+leastList {
		least := max(reasonHeight, height/4)
		if _, isFlow := b.purpose.(checking); isFlow { // whose reason has a gauge and a culprit
			least = height / 2
		}
		reason = b.reasonBox(row, width, max(least, height-len(b.shown())-listFrame))
	}
	return slices.Concat(head, b.listBox(width, height-len(reason)), reason, prospect)
}

func (b *tableBoard) listBox(width, height int) []string {
	rows := b.shown()
	cursor := b.place(rows)
	from, to := b.scroll.Follow(cursor, len(rows), height-listFrame)
	box := draw.Box{Caption: b.purpose.Caption(), Lines: []string{draw.Faint("  Nothing here.")}}
	if len(rows) > b.scroll.Page {
		box.Title = draw.Faint(say.Count(int64(cursor+1)) + " of " + say.Count(int64(len(rows))))
	}
	if len(rows) > 0 {
		box.Lines = b.lines(rows[from:to], rows[cursor], width-draw.Padding)
	}
	return box.Draw(width, height)
}

// lines lays some rows out under their header. A row that waits for a tick has a box in place of its mark.
func (b *tableBoard) lines(rows []*tableRow, chosen *tableRow, width int) []string {
	const margin = "      "
	lines := layOutRows(b.purpose.Columns(), rows, width-len(margin))
	lines[0] = margin + draw.Faint(lines[0])
	for i, row := range rows {
		pointer, line := "  ", lines[i+1]
		if row == chosen {
			pointer, line = draw.Ink.Accent.Paint("▸ "), draw.Strong(line)
		}
		sign := " " + mark(row.Verdict) + " "
		switch {
		case !row.sized || !row.scannable():
		case row.ticked:
			sign = draw.Ink.Accent.Paint("[■]") // not a tick, which in this place means that it fits
		default:
			sign = "[ ]"
		}
		lines[i+1] = pointer + sign + " " + line
	}
	return lines
}

func (b *tableBoard) reasonBox(row *tableRow, width, height int) []string {
	box := draw.Box{Title: draw.Strong(say.Safe(row.Name)), Lines: reasonLines(row, width-draw.Padding)}
	if len(box.Lines) > height-2 {
		box.Caption = draw.Faint("w for the rest")
	}
	box.Lines = append(box.Lines, culpritWeeks(row, width-draw.Padding, height-2-len(box.Lines))...)
	return box.Draw(width, height)
}

// culpritWeeks draws when a culprit's rows came, if there is room.
func culpritWeeks(row *tableRow, width, height int) []string {
	const least, most = 5, 12
	if !row.hasCulprit() || height < least {
		return nil
	}
	explained := row.Culprit.Explained
	if explained == nil || len(explained.Weeks) == 0 {
		return nil
	}
	weeks := report.WeeksOf(explained)
	title := draw.Faint(say.Safe(weeks.Title + " of " + model.Named(explained.Of) + ", " + weeks.Caption))
	return append([]string{"", title}, weeks.Plot(width, min(height, most)-2, draw.Ink)...)
}

// flowLines is a flow's gauge, its culprit and its mending.
func flowLines(row *tableRow, width int) (lines []string) {
	if g := row.Gauge; g != nil {
		label, figure := "  "+g.Label+" ", "  "+g.Text
		lines = append(lines, label+draw.Gauge(g.Value, g.Limit, width-draw.Width(label+figure), draw.Ink.Charts())+figure)
	}
	if row.Blame != "" {
		lines = append(lines, draw.Bullet(" ", row.Blame, width, "")...)
	}
	if row.Mends {
		lines = append(lines, draw.Bullet(" ", "Press m to change to "+row.ChangeTo+".", width, draw.Ink.Accent)...)
	}
	return lines
}

// reasonLines is why a row stands as it does, and then what else is worth knowing.
func reasonLines(row *tableRow, width int, notes ...string) []string {
	lines := draw.Bullet(mark(row.Verdict), say.Capital(strings.TrimSuffix(row.Reason, "."))+".", width, "")
	lines = append(lines, flowLines(row, width)...)
	for _, r := range row.watched {
		lines = append(lines, draw.Bullet(" ", "Its flow has "+r.Key()+" at "+say.N(r.Loads, "load")+".", width, draw.Ink.Faint)...)
	}
	if row.TileSelect != "" {
		lines = append(lines, draw.WrapLines(row.TileSelect, width, draw.Ink.Faint)...)
	}
	warnings := slices.Concat(row.Warnings, notes)
	if row.Unsaved != nil {
		warnings = slices.Insert(warnings, 0, "A leaves it out, since "+row.Unsaved.Error()+".")
	}
	for _, warning := range warnings {
		lines = append(lines, draw.Bullet(draw.Ink.Warn.Paint("!"), warning, width, draw.Ink.Faint)...)
	}
	return lines
}

// tally counts the rows of each status, and then those that wait for one. While some are scanned, it says that first.
func (b *tableBoard) tally(statuses []flows.Status, waiting string) string {
	const pending flows.Status = ""
	counts := make(map[flows.Status]int)
	for _, row := range b.rows {
		if row.Pending() {
			counts[pending]++
		} else {
			counts[row.Status]++
		}
	}
	tally := report.Tally(statuses, func(status flows.Status) int { return counts[status] })
	if b.scans.busy() {
		return strings.Join(say.Filled(b.scans.progress(), draw.Faint(tally)), "  ")
	}
	if n := counts[pending]; n > 0 {
		tally = strings.Join(say.Filled(tally, say.Count(int64(n))+" "+waiting), ", ")
	}
	return draw.Faint(tally)
}

// progress is for a queue that is busy.
func (q *queue) progress() string {
	whole := *q.running[0]
	whole.started = q.started
	return draw.Ink.Accent.Paint(whole.Progress(", " + say.Count(int64(q.left())) + " to go"))
}
