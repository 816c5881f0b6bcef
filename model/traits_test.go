package model

import (
	"math/rand/v2"
	"reflect"
	"testing"
)

func trait(column, label string, rows, elsewhere int64) Trait {
	return Trait{Match: Match{Column: column, Label: label}, Rows: rows, Elsewhere: elsewhere}
}

func TestTraitsGoByTheGap(t *testing.T) {
	e := &Explanation{Rows: 1000, Others: 10_000}
	common := trait("country", "US", 900, 7100)
	exact := trait("app", "ios", 300, 1000)
	first, second, third := trait("plan", "a", 400, 0), trait("plan", "b", 350, 0), trait("plan", "c", 250, 0)
	got := e.TraitsAmong([]Trait{common, exact, third, second, first}, 3)
	if want := []Trait{first, second, exact}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOneRowHasNoTraits(t *testing.T) {
	e := &Explanation{Rows: 1, Others: 1_000_000_000}
	if got := e.TraitsAmong([]Trait{trait("id", "7", 1, 0), trait("city", "Oslo", 1, 50)}, 2); got != nil {
		t.Errorf("got %v", got)
	}
}

func TestRandomRowsSeldomHaveTraits(t *testing.T) {
	const tables, columns, others = 400, 30, 100_000
	random := rand.New(rand.NewPCG(1, 2))
	flukes := 0
	for range tables {
		e := &Explanation{Rows: 2 + random.Int64N(40), Others: others}
		var candidates []Trait
		for range columns {
			counts := make([]int64, 2+random.IntN(20))
			for range e.Rows {
				counts[random.IntN(len(counts))]++
			}
			for _, rows := range counts {
				candidates = append(candidates, trait("c", "v", rows, others/int64(len(counts))))
			}
		}
		if len(e.TraitsAmong(candidates, columns)) > 0 {
			flukes++
		}
	}
	if flukes > tables/100 {
		t.Errorf("%d of %d tables of noise have traits", flukes, tables)
	}
}

func TestDiscreetKeepsOnlyExplanationsThatItMayName(t *testing.T) {
	p := &Profile{Rows: 103, Columns: []Column{
		Tally("tenant", KindText, []Value{{"big", 60}, {"mid", 20}, {"ann", 3}}, 20),
		Tally("city", KindText, []Value{{"Oslo", 96}, {"Nuuk", 7}}, 0),
	}}
	noCity := Trait{Match: Match{Column: "city", Null: true}, Rows: 5}
	big, nulls := Match{Column: "tenant", Label: "big"}, Match{Column: "tenant", Null: true}
	p.Remember(Explanation{Of: big, Rows: 60, Traits: []Trait{trait("city", "Oslo", 55, 41), trait("city", "Nuuk", 15, 0), trait("unscanned", "x", 60, 0)}})
	p.Remember(Explanation{Of: nulls, Rows: 20, Traits: []Trait{trait("city", "Oslo", 9, 0), noCity}})
	p.Remember(Explanation{Of: Match{Column: "tenant", Label: "ann"}, Rows: 3})
	p.Histories = []History{{Key: "tenant", Values: []ValueHistory{{Null: true}, {Label: "big"}, {Label: "ann"}}}}

	q := p.Discreet(func(*Column) Need { return NeedsNoValues })
	want := []Explanation{
		{Of: big, Rows: 60, Traits: []Trait{trait("city", "Oslo", 55, 41)}, Withheld: 2},
		{Of: nulls, Rows: 20, Traits: []Trait{noCity}, Withheld: 1},
	}
	if !reflect.DeepEqual(q.Explanations, want) {
		t.Errorf("got %+v, want %+v", q.Explanations, want)
	}
	if got := q.Histories[0].Values; len(got) != 2 || got[1].Label != "big" {
		t.Errorf("the history keeps %+v", got)
	}
	if len(p.Explanations) != 3 || len(p.Explanations[0].Traits) != 3 || len(p.Histories[0].Values) != 3 {
		t.Errorf("the original was changed: %+v", p)
	}
}
