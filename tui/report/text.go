package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
)

func (d *document) text(detailed bool) string {
	w := &textWriter{}
	sections := slices.DeleteFunc(slices.Clone(d.Sections), func(s section) bool { return s.Long && !detailed })
	about := []string{strings.Join(say.Filled(d.Subject, d.Facts), ": "), d.Note}
	if d.AnswerFirst {
		w.sections(sections)
		w.lines(about...)
	} else {
		w.lines(about...)
		w.sections(sections)
	}
	return w.String()
}

func (d *document) markdown() string {
	w := &textWriter{markdown: true}
	w.heading(1, strings.Join(say.Filled(d.Kind, d.Subject), " for "))
	w.lines(d.Facts+".", d.Note)
	w.sections(d.Sections)
	w.lines(d.Footer)
	return w.String()
}

// textWriter writes plain text or Markdown. It makes safe whatever it is given.
type textWriter struct {
	strings.Builder
	markdown bool
}

func (w *textWriter) sections(all []section) {
	for _, s := range all {
		onlyTrials := len(s.Trials) > 0
		switch {
		case s.PageOnly:
		case onlyTrials && w.markdown:
			w.charts(s.Trials[0])
		case !onlyTrials:
			w.section(s)
		}
	}
}

func (w *textWriter) section(s section) {
	level := 2
	if s.Minor {
		level++
	}
	w.heading(level, s.Title)
	w.lines(s.Lines...)
	if s.Note != nil {
		w.note(s.Note)
	}
	if s.Summary != nil {
		w.summary(s.Summary)
	}
	w.list(s.Items)
	if s.Table != nil {
		w.table(s.Table)
	}
	w.code("sql", s.SQL)
}

func (w *textWriter) note(n *note) {
	format := "%s: %s\n"
	if w.markdown {
		format = "- **%s:** %s\n"
	}
	w.gap()
	for _, line := range n.Lines {
		fmt.Fprintf(w, format, line.Name, w.escape(line.Value))
	}
}

func (w *textWriter) summary(s *summary) {
	verdict := strings.Join(say.Filled(s.Badge.Text, s.Subject), ": ") + "."
	if s.Leads && s.Snippet != "" {
		w.lines(verdict)
		w.code("", s.Snippet)
		w.lines(s.Headline)
		w.list(s.Lines)
		return
	}
	w.lines(verdict, s.Headline)
	w.list(s.Lines)
	w.code("", s.Snippet)
}

func (w *textWriter) charts(a *answer.Answer) {
	const width, height = 72, 8
	w.heading(2, "Charts for "+a.Key.Name)
	c := ChartsOf(a, a.Key, Style{})
	for _, series := range []Series{c.AgainstLoads(), c.Distribution(), c.Crossing(), c.Cumulative()} {
		if lines := series.Plot(width, height, draw.Palette{}); len(lines) > 0 {
			caption := strings.Repeat(" ", draw.AxisWidth) + say.Safe(series.Caption)
			w.code("", series.Title+"\n"+strings.Join(lines, "\n")+"\n"+caption)
		}
	}
}

// markup matches what Markdown could act on. An underscore inside a word is plain.
var markup = regexp.MustCompile("[\\\\`*\\[\\]<>|~&$@]|\\b_+|_+\\b|^[-+#=]|://|www\\.")

func (w *textWriter) escape(s string) string {
	s = say.Safe(s)
	if !w.markdown {
		return s
	}
	return markup.ReplaceAllStringFunc(s, func(m string) string {
		if m == "www." {
			return `www\.`
		}
		return `\` + strings.Join(strings.Split(m, ""), `\`)
	})
}

func (w *textWriter) gap() {
	if w.Len() > 0 {
		w.WriteString("\n")
	}
}

func (w *textWriter) heading(level int, title string) {
	if title == "" {
		return
	}
	w.gap()
	if w.markdown {
		w.WriteString(strings.Repeat("#", level) + " ")
	}
	w.WriteString(w.escape(title) + "\n")
}

// lines writes sentences that belong together.
func (w *textWriter) lines(lines ...string) {
	for i, line := range say.Filled(slices.Clone(lines)...) {
		if i == 0 {
			w.gap()
		}
		w.WriteString(w.escape(line) + "\n")
	}
}

func (w *textWriter) list(items []string) {
	if w.markdown && len(items) > 0 {
		w.gap()
	}
	for _, item := range items {
		w.WriteString("- " + w.escape(item) + "\n")
	}
}

// code writes text to be copied as it is.
func (w *textWriter) code(language, text string) {
	if text == "" {
		return
	}
	w.gap()
	text = strings.TrimRight(say.SafeLines(text), "\n")
	if !w.markdown {
		w.WriteString(text + "\n")
		return
	}
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	fmt.Fprintf(w, "%s%s\n%s\n%[1]s\n", fence, language, text)
}

func (w *textWriter) table(t *table) {
	w.gap()
	align, rows := t.cells()
	if !w.markdown {
		w.WriteString(strings.Join(draw.Table(align, rows), "\n") + "\n")
		return
	}
	for i, row := range rows {
		for _, cell := range row {
			w.WriteString("| " + w.escape(cell) + " ")
		}
		w.WriteString("|\n")
		if i == 0 {
			w.WriteString(strings.NewReplacer("l", "| --- ", "r", "| --: ").Replace(align) + "|\n")
		}
	}
}

// cells lays a table out under its header, with an l or an r for each column. It leaves out marks or remarks if there are none.
func (t *table) cells() (align string, rows [][]string) {
	marked := slices.ContainsFunc(t.Rows, func(r row) bool { return r.Badge.Text != "" })
	remarked := slices.ContainsFunc(t.Rows, func(r row) bool { return r.Remark != "" })
	line := func(r row) (cells []string) {
		if marked {
			cells = append(cells, r.Badge.Text)
		}
		cells = append(append(cells, r.Name), r.Figures...)
		if remarked {
			cells = append(cells, r.Remark)
		}
		return cells
	}
	sides := row{Badge: badge{Text: "l"}, Name: "l", Figures: slices.Repeat([]string{"r"}, len(t.Figures)), Remark: "l"}
	for i := range t.Worded {
		sides.Figures[i] = "l"
	}
	rows = append(rows, line(row{Name: t.Name, Figures: t.Figures, Remark: t.Remark}))
	for _, r := range t.Rows {
		rows = append(rows, line(r))
	}
	return strings.Join(line(sides), ""), rows
}
