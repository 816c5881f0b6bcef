package tui

import (
	"skewscope/model/answer"
	"skewscope/model/forecast"
	"skewscope/model/say"
)

func (p panel) askSize() {
	example := "such as 120GB"
	if !p.session.plan().Profile.Size.Known() {
		example += "; it is the sizeInBytes of DESCRIBE DETAIL"
	}
	var size answer.Size
	p.ask("Table size", example, size.UnmarshalText, func(r *answer.Request) {
		r.Size = int64(size)
		r.SizeRows = 0 // a flow's, which would scale this size too
	})
}

func (p panel) askCap() {
	example := "now " + say.Bytes(float64(p.session.plan().Settings.Cap))
	var size answer.Size
	p.ask("Cap", example, size.UnmarshalText, func(r *answer.Request) { r.Cap = int64(size) })
}

// ask reads a value as its flag would, and then changes the request.
func (p panel) ask(label, example string, read func(text []byte) error, change func(*answer.Request)) {
	p.shell.ask(prompt{Label: label, Example: example, Submit: func(text string) error {
		if err := read([]byte(text)); err != nil {
			return err
		}
		p.session.edit(change)
		return nil
	}})
}

func (p panel) askGrowth() {
	example := "a factor such as 1.5; now " + say.Number(p.session.plan().Settings.Growth)
	var growth answer.Growth
	p.ask("Growth", example, growth.UnmarshalText, func(r *answer.Request) { r.Growth = float64(growth) })
}

func (p panel) askHeadroom() {
	var headroom *float64
	read := func(text []byte) error {
		if string(text) == "default" {
			headroom = nil
			return nil
		}
		headroom = new(float64)
		return (*answer.Headroom)(headroom).UnmarshalText(text)
	}
	p.ask("Headroom", "a percentage, or default", read, func(r *answer.Request) { r.Headroom = headroom })
}

func (p panel) askClock() {
	var clock string
	read := func(text []byte) error {
		clock = string(text)
		if clock == "auto" {
			clock = ""
		}
		return answer.Request{Clock: clock}.CheckClock(p.session.plan().Profile)
	}
	var dates []string
	for _, days := range forecast.Of(p.session.plan().Profile, forecast.Assumptions{}).Days() {
		dates = append(dates, days.Clock)
	}
	p.ask("Clock", say.List(append(dates, "auto", forecast.NoClock)), read, func(r *answer.Request) { r.Clock = clock })
}

func (p panel) askKeep() {
	var days answer.Days
	read := func(text []byte) error {
		if string(text) == "all" {
			days = 0
			return nil
		}
		return days.UnmarshalText(text)
	}
	p.ask("Keep", "a number of days, or all", read, func(r *answer.Request) { r.Keep = int(days) })
}

func (p panel) askUntil() {
	var until answer.Date
	read := func(text []byte) error {
		if string(text) == "none" {
			until = answer.Date{}
			return nil
		}
		return until.UnmarshalText(text)
	}
	p.ask("Hold until", "a date such as 2028-01-31, or none", read, func(r *answer.Request) {
		r.Until = until.Day
		r.Loads = 0
	})
}

func (p panel) switchReading() {
	p.dial.set(p.dial.value()) // the point is to see what becomes of this number
	p.session.edit(func(r *answer.Request) { r.Reading = r.Settings().Reading.Other() })
}

func (p panel) switchWeighing() {
	p.session.edit(func(r *answer.Request) { r.NoWeigh = !r.NoWeigh })
	evidence := p.session.shown.Evidence
	switch {
	case p.session.request.NoWeigh || evidence.Profile.Widths.Known() || evidence.Free:
	case evidence.Live:
		p.shell.tell("Press M on the main screen to weigh the rows (scans).")
	default:
		p.shell.tell("This source has no widths; open the data itself to weigh it.")
	}
}
