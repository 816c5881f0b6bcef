package source

import (
	"cmp"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/say"
)

// highAbove is the bytes past which the screen asks before it reads them.
const highAbove = 100 * model.GB

// Cost is an estimate of the bytes that a warehouse is about to read. It is zero where reading costs no money, or the size is unknown.
type Cost struct{ Least, Most float64 }

// Cost is that of answering a request: with only some columns, if any are named.
func (s *Source) Cost(r answer.Request, only ...string) Cost {
	if s.billedBytes(r) == 0 { // so that a file is not judged just to be priced
		return Cost{}
	}
	a := answer.Of(r, s.Evidence())
	questions := slices.DeleteFunc(a.Missing(), s.isTried)
	p := a.Evidence.Profile
	if !p.Measured() && !r.NoWeigh && !p.Widths.Known() { // which is asked only after a count
		questions = append(questions, ask.Widths{})
	}
	return s.costOf(r, questions, only)
}

// CostOf is that of some measurements.
func (s *Source) CostOf(r answer.Request, questions ...ask.Question) Cost {
	return s.costOf(r, questions, nil)
}

// CostOfDeriving is that of counting a computed column, given as name=EXPR.
func (s *Source) CostOfDeriving(r answer.Request, definition string) Cost {
	return s.CostOf(r, ask.Column{Name: definition})
}

func (s *Source) costOf(r answer.Request, questions []ask.Question, only []string) Cost {
	bytes := s.billedBytes(r)
	if bytes == 0 {
		return Cost{}
	}
	least, most := s.Estimate(questions, only)
	return Cost{Least: least * bytes, Most: most * bytes}
}

// billedBytes is the table's size, or 0 where reading it costs no money.
func (s *Source) billedBytes(r answer.Request) float64 {
	e := s.Evidence()
	if !e.Live || e.Free {
		return 0
	}
	return float64(cmp.Or(e.TableBytes, r.TableSize, r.Size))
}

// announce tells whoever listens of a cost, who may refuse it.
func (s *Source) announce(cost Cost) error {
	if s.OnCost == nil || cost.Most == 0 {
		return nil
	}
	return s.OnCost(cost)
}

// SearchCost is that of searching some tables, of which a spec names one. How soon each search will stop is not known.
func SearchCost(spec answer.Spec, bytes int64) Cost {
	const passes = 3 // at worst over short columns: for ranges, counts and weights
	if !namesTable(spec) {
		return Cost{}
	}
	return Cost{Most: passes * float64(bytes)}
}

// High reports whether the screen should ask first.
func (c Cost) High() bool { return c.Most > float64(highAbove) }

// Clause follows the name of a step, and is empty if that costs nothing.
func (c Cost) Clause() string {
	if c.Most == 0 {
		return ""
	}
	return ", which reads " + c.String()
}

// String is "about 2 TB", or a range until the table's text has been seen.
func (c Cost) String() string {
	const near = 1.25
	switch {
	case c.Least == 0:
		return "up to about " + say.Bytes(c.Most)
	case c.Most <= near*c.Least:
		return "about " + say.Bytes(c.Most)
	}
	return fmt.Sprintf("about %s to %s", say.Bytes(c.Least), say.Bytes(c.Most))
}
