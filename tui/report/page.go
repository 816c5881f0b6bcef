package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/chart"
)

// Text is the whole answer for a terminal or a log.
func (a Answer) Text() string { return a.page(&document{}) }

// Markdown is the whole answer as a page for a ticket, with charts.
func (a Answer) Markdown() string { return a.page(&document{markdown: true}) }

// Brief is the setting alone, with what casts doubt on it.
func (a Answer) Brief() string {
	d := &document{}
	a.writeHeader(d)
	a.writeVerdict(d)
	a.writeWarnings(d)
	return d.String()
}

func (a Answer) page(d *document) string {
	a.writeHeader(d)
	a.writeVerdict(d)
	a.writeWarnings(d)
	a.writeDrift(d)
	if a.Target != nil {
		rows := [][]string{{"", "column", "values", a.Target.About.Figure}}
		for _, r := range a.Target.Ratings {
			rows = append(rows, []string{StatusMark(r.Status, r.Wary), r.Name, Distinct(r.Candidate), r.Figure})
		}
		d.table("llrr", rows)
		return d.String()
	}
	a.writeRemedies(d)
	if d.markdown {
		a.writeCharts(d)
	}
	a.writeColumns(d)
	if d.markdown {
		d.lines("Rows are exact. Bytes are an estimate: the stored size, shared evenly among rows. None of this has been tried in Domo itself.")
	}
	return d.String()
}

func (a Answer) writeHeader(d *document) {
	p := a.Plan.Profile
	facts := strings.Join(Facts(a.Plan), " · ")
	if !d.markdown {
		d.lines(p.Source.Name+": "+facts, p.Source.Note)
		return
	}
	if !p.Taken.IsZero() {
		facts += " · measured " + p.Taken.Format(time.DateOnly)
	}
	title := "Partition key"
	if a.Target != nil {
		title = a.Target.About.Title
	}
	d.heading(1, title+" for "+p.Source.Name)
	d.lines(facts+".", p.Source.Note)
}

func (a Answer) writeVerdict(d *document) {
	if t := a.Target; t != nil {
		d.lines(t.Title(), StatusMark(t.Advice.Status, t.Advice.Wary())+" "+t.Advice.Headline)
		d.list(t.Facts())
		if t.Advice.Snippet != "" {
			d.code("", t.Advice.Snippet)
		}
		return
	}
	c, loads := a.Choice()
	if c == nil {
		d.lines(a.noKey())
		return
	}
	split := c.At(loads)
	if split.Fits {
		d.code("", Setting(a.Plan, c, loads))
	}
	lines := []string{Sentence(a.Plan, c, loads, flagVoice)}
	if !split.Fits && c.Verdict == model.OK {
		lines[0] = fmt.Sprintf("✗ %s at %s doesn't fit. %s", c.Name, say.N(loads, "load"), lines[0])
	} else if !split.Fits {
		lines[0] = fmt.Sprintf("%s %s: %s", Mark(c.Verdict), c.Name, lines[0])
	}
	if c.Verdict == model.OK {
		other, _ := c.OtherReading(loads)
		lines = append(lines, fmt.Sprintf("That is %s; the biggest is %s at worst.", Batches(split), worst(c, loads)), other)
	}
	if c == a.Plan.Best() {
		lines = append(lines, "Why "+c.Name+": "+a.Plan.Why())
	} else if s := a.Plan.Suggestion(c.Name); s != nil {
		lines = append(lines, slices.DeleteFunc(RemedyCosts(a.Plan, s), func(cost string) bool { return slices.Contains(lines, cost) })...)
	}
	d.lines(lines...)
}

func (a Answer) noKey() string {
	switch p := a.Plan.Profile; {
	case p.Rows == 0:
		return "There are no rows to judge a key by."
	case !p.Size.Known():
		return "No verdict: the table's size is unknown. Pass --size."
	case p.Unfinished():
		return "✗ None of the columns that could be scanned can be the key."
	case a.Suggest:
		return "✗ No column can be the key."
	}
	return "✗ No column can be the key. Try --suggest for a computed one."
}

// Title names the target and what was chosen for it.
func (t *Targeted) Title() string {
	parts := []string{t.About.Title}
	if len(t.Advice.Keys) > 0 {
		parts = append(parts, strings.Join(t.Advice.Keys, " / "))
	}
	if t.Advice.SettingText != "" {
		parts = append(parts, strings.ToLower(t.About.Setting)+" "+t.Advice.SettingText)
	}
	return strings.Join(parts, " · ")
}

// Facts lists the reasons behind the advice.
func (t *Targeted) Facts() (lines []string) {
	if g := t.Advice.Gauge; g != nil && t.About.Setting != "" {
		lines = append(lines, g.Label+": "+g.Text+".")
	}
	for _, f := range t.Advice.Facts {
		lines = append(lines, f.Text)
	}
	return lines
}

func (a Answer) writeWarnings(d *document) {
	var lines []string
	for _, w := range a.warnings() {
		lines = append(lines, w.Message)
	}
	chosen, loads := a.Choice()
	if a.Target == nil && chosen != nil {
		for _, w := range chosen.Cautions() {
			lines = append(lines, chosen.Name+": "+w.Message)
		}
		if _, risky := chosen.OtherReading(loads); risky && chosen.At(loads).Fits && HashWouldHelp(a.Plan, chosen) {
			lines = append(lines, "Domo's guide reads # of Loads two ways, and this setting suits only one. A hashed key (--suggest) suits both.")
		}
	}
	var worded []string
	for _, c := range a.Plan.Profile.Columns {
		if c.NullWordRows > 0 && (a.Target != nil || chosen == nil || c.Name != chosen.Name) {
			worded = append(worded, c.Name)
		}
	}
	if len(worded) > 0 {
		lines = append(lines, fmt.Sprintf(`null, NULL, NA or \N stands as text in %s. If a file means NULL by it, pass --null.`, say.List(worded)))
	}
	if len(lines) > 0 {
		d.heading(2, "Warnings")
		d.list(lines)
	}
}

func (a Answer) writeDrift(d *document) {
	if a.Drift == nil {
		return
	}
	d.heading(2, DriftTitle(a.Drift))
	if a.Target != nil { // loads mean nothing to it
		d.list(DriftLines(a.Drift, nil, 0))
		return
	}
	c, loads := a.Choice()
	d.list(DriftLines(a.Drift, c, loads))
	if rows := DriftTable(a.Drift); len(rows) > 1 {
		d.table(DriftAlign, rows)
	}
}

func (a Answer) writeRemedies(d *document) {
	if !a.Suggest {
		return
	}
	d.heading(2, "Computed keys")
	useful := Useful(a.Plan)
	if len(useful) == 0 {
		d.lines("No computed key was found that fits.")
	}
	for i := range a.Plan.Suggestions {
		if s := &a.Plan.Suggestions[i]; s.Verdict != model.OK && s.Verdict != model.Pending {
			d.lines(fmt.Sprintf("✗ %s, %s: %s.", s.Name, Remedy(s), RemedyResult(s)))
		}
	}
	var said []string
	for _, s := range useful {
		d.lines(fmt.Sprintf("%s %s, %s: %s.", Mark(s.Verdict), s.Name, Remedy(s), RemedyResult(s)))
		costs := slices.DeleteFunc(RemedyCosts(a.Plan, s), func(cost string) bool { return slices.Contains(said, cost) })
		said = append(said, costs...)
		d.list(costs)
		d.code("sql", s.Remedy.TileSelect)
	}
}

func (a Answer) writeColumns(d *document) {
	usable := [][]string{{"column", "values", "min loads", "recommended"}}
	if a.Loads > 0 {
		usable[0] = append(usable[0], "biggest at "+say.Count(a.Loads), "")
	}
	rejected := [][]string{{"column", "values", "why not"}}
	for i := range a.Plan.Candidates {
		c := &a.Plan.Candidates[i]
		if c.Verdict != model.OK {
			rejected = append(rejected, []string{c.Name, Distinct(c), Reason(c)})
			continue
		}
		row := []string{c.Name, Distinct(c), say.Count(c.MinLoads), say.Count(c.Recommended)}
		if a.Loads > 0 {
			row = append(row, worst(c, a.Loads), map[bool]string{true: "fits", false: "over"}[c.At(a.Loads).Fits])
		}
		usable = append(usable, row)
	}
	if len(usable) > 1 {
		d.heading(2, "Usable columns")
		d.table("lrrrrl"[:len(usable[0])], usable)
	}
	if len(rejected) > 1 {
		d.heading(2, "Rejected columns")
		d.table("lrl", rejected)
	}
}

func (a Answer) writeCharts(d *document) {
	const width, height = 72, 8
	c, loads := a.Choice()
	if c == nil && len(a.Plan.Candidates) > 0 {
		c = &a.Plan.Candidates[0]
	}
	if c == nil || c.Distinct == 0 {
		return
	}
	d.heading(2, "Charts for "+c.Name)
	view := View{Candidate: c, Split: c.At(loads)}
	for _, draw := range []func(int, int, chart.Ink) Chart{view.Distribution, view.Cumulative, view.Batches} {
		if drawn := draw(width, height, ""); len(drawn.Lines) > 0 {
			d.code("", drawn.Title+"\n"+strings.Join(drawn.Lines, "\n")+"\n"+strings.Repeat(" ", chart.AxisWidth)+drawn.Caption)
		}
	}
}
