package tui

import (
	"skewscope/model/answer"
	"skewscope/model/forecast"
	"skewscope/model/say"
)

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
	var headroom *float64
	read := func(text []byte) error {
		if string(text) == "default" {
			headroom = nil
			return nil
		}
		headroom = new(float64)
		return (*answer.Headroom)(headroom).UnmarshalText(text)
	}
	b.ask("Headroom", "a percentage, or default", read, func(r *answer.Request) { r.Headroom = headroom })
}

func (b board) askClock() {
	var clock string
	read := func(text []byte) error {
		clock = string(text)
		if clock == "auto" {
			clock = ""
		}
		return answer.Request{Clock: clock}.CheckClock(b.session.plan().Profile)
	}
	var dates []string
	for _, days := range forecast.Of(b.session.plan().Profile, forecast.Assumptions{}).Days() {
		dates = append(dates, days.Clock)
	}
	b.ask("Clock", say.List(append(dates, "auto", forecast.NoClock)), read, func(r *answer.Request) { r.Clock = clock })
}

func (b board) askKeep() {
	var days answer.Days
	read := func(text []byte) error {
		if string(text) == "all" {
			days = 0
			return nil
		}
		return days.UnmarshalText(text)
	}
	b.ask("Keep", "a number of days, or all", read, func(r *answer.Request) { r.Keep = int(days) })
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
