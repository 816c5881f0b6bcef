package tui

import (
	"slices"
	"strings"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// assumption is one thing that the answer rests on, and that the user can change.
type assumption struct {
	key         string // changes it from any screen; may be empty
	name, value string
	about       string
	change      func()
}

// assumptions lists those that apply to the table and the target on show.
func (b board) assumptions() (all []assumption) {
	r := b.session.request
	s := r.Settings()
	if b.ownSize {
		all = append(all, assumption{"S", "Size", sizeText(b.session.plan().Profile.Size), "of the table, or a what-if", b.askSize})
	}
	all = append(all,
		assumption{"C", "Cap", say.Bytes(float64(s.Cap)), "what each batch must stay under", b.askCap},
		assumption{"x", "Growth", "×" + say.Number(s.Growth), "judge it as so many times as big", b.askGrowth},
		assumption{"H", "Headroom", say.Number(s.Headroom) + "%", "what a recommendation must survive", b.askHeadroom},
	)
	if b.session.shown.About.Batches {
		all = append(all,
			assumption{"u", "Hold until", untilText(r.Until), "a date, in place of the headroom", b.askUntil},
			assumption{"b", "Reading", readingText(r), "what # of Loads counts", b.switchReading},
		)
	}
	weighing := report.Weighing(b.session.plan().Profile, nil)
	return append(all, assumption{"", "Weighing", weighing, "wide rows count for more", b.switchWeighing})
}

func sizeText(size model.Size) string {
	if !size.Known() {
		return "unknown"
	}
	return report.Size(size)
}

func untilText(until time.Time) string {
	if until.IsZero() {
		return "none"
	}
	return until.Format(time.DateOnly)
}

func readingText(r answer.Request) string {
	if r.ReadingSource() == answer.ByProbe {
		return report.Reading(r.Settings().Reading) + " (probe)"
	}
	return report.Reading(r.Settings().Reading)
}

// assumptionBindings open the form, and reach each of its lines directly.
func (b board) assumptionBindings() []binding {
	bindings := []binding{bindKey("a", "see and change them all", func() { b.shell.push(&form{board: b}) }).Hint("assume")}
	keyed := slices.DeleteFunc(b.assumptions(), func(a assumption) bool { return a.key == "" })
	for line := range slices.Chunk(keyed, 3) { // to a line of the help
		var labels, names []string
		for _, a := range line {
			bindings = append(bindings, bindAlso(a.key, a.change))
			labels = append(labels, a.key)
			names = append(names, strings.ToLower(a.name))
		}
		bindings = append(bindings, bind("", strings.Join(labels, " "), strings.Join(names, ", "), nil))
	}
	return group("Change the assumptions", bindings...)
}

func (b board) askSize() {
	example := "such as 120GB"
	if !b.session.plan().Profile.Size.Known() {
		example += "; it is the sizeInBytes of DESCRIBE DETAIL"
	}
	var size answer.Size
	b.ask("Table size", example, size.UnmarshalText, func(r *answer.Request) { r.Size = int64(size) })
}

func (b board) askCap() {
	example := "now " + say.Bytes(float64(b.session.plan().Settings.Cap))
	var size answer.Size
	b.ask("Cap", example, size.UnmarshalText, func(r *answer.Request) { r.Cap = int64(size) })
}

// ask reads a value as its flag would, and then changes the request.
func (b board) ask(label, example string, read func(text []byte) error, change func(*answer.Request)) {
	b.shell.ask(prompt{Label: label, Example: example, Submit: func(text string) error {
		if err := read([]byte(text)); err != nil {
			return err
		}
		b.session.edit(change)
		return nil
	}})
}

func (b board) askGrowth() {
	example := "a factor such as 1.5; now " + say.Number(b.session.plan().Settings.Growth)
	var growth answer.Growth
	b.ask("Growth", example, growth.UnmarshalText, func(r *answer.Request) { r.Growth = float64(growth) })
}

func (b board) askHeadroom() {
	example := "a percentage; now " + say.Number(b.session.plan().Settings.Headroom)
	var headroom answer.Headroom
	b.ask("Headroom", example, headroom.UnmarshalText, func(r *answer.Request) { r.Headroom = new(float64(headroom)) })
}

func (b board) askUntil() {
	var until answer.Date
	read := func(text []byte) error {
		if string(text) == "none" {
			until = answer.Date{}
			return nil
		}
		return until.UnmarshalText(text)
	}
	b.ask("Hold until", "a date such as 2028-01-31, or none", read, func(r *answer.Request) {
		r.Until = until.Day
		r.Loads = 0
	})
}

func (b board) switchReading() {
	b.dial.set(b.dial.value()) // the point is to see what becomes of this number
	b.session.edit(func(r *answer.Request) { r.Reading = r.Settings().Reading.Other() })
}

func (b board) switchWeighing() {
	b.session.edit(func(r *answer.Request) { r.NoWeigh = !r.NoWeigh })
	evidence := b.session.shown.Evidence
	switch {
	case b.session.request.NoWeigh || evidence.Profile.Widths.Known() || evidence.Free:
	case evidence.Live:
		b.shell.tell("Press M on the main screen to weigh the rows (scans).")
	default:
		b.shell.tell("This source has no widths; open the data itself to weigh it.")
	}
}

// form shows every assumption with its value, above the answer that follows from them.
type form struct {
	board  board
	cursor int
	scroll draw.Scroll
}

func (f *form) Bindings() []binding {
	all := f.board.assumptions()
	bindings := slices.Concat(
		letterMoves.Bind("move", 1, func(by int) { f.cursor = draw.Clamp(f.cursor+by, 0, len(all)-1) }),
		[]binding{
			bind("enter space", "enter", "change this one", all[f.cursor].change).Hint("change"),
			bind("esc a", "esc", "go back", f.board.shell.pop).Hint("back"),
		},
	)
	for _, a := range all {
		bindings = append(bindings, bindAlso(a.key, a.change))
	}
	return bindings
}

func (f *form) View(width, height int) []string {
	var rows [][]string
	for _, a := range f.board.assumptions() {
		rows = append(rows, []string{a.key, a.name, a.value, a.about})
	}
	var control []string
	if height >= 20 {
		control = controlBox(f.board.session.shown, false, width, height-1)
	}
	choices := choicesBox("Assumptions", rows, f.cursor, &f.scroll, width, height-1-len(control))
	return slices.Concat([]string{header(f.board.session.shown, width)}, choices, control)
}
