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
