package model

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// literalKey is a weighed key as plain lists of bytes, the heaviest first.
type literalKey struct{ byRows, byWeight []float64 }

// randomWeighed makes the values that are heavy by rows other than those that are heavy by weight.
func randomWeighed(random *rand.Rand, size int64) (Column, literalKey) {
	values := make([]WeighedValue, 2+random.IntN(120))
	var rows, weight int64
	for i := range values {
		v := &values[i]
		v.Value = Value{Label: fmt.Sprint(i), Rows: 1 + random.Int64N(1<<random.IntN(9))}
		v.Weight = (8 + v.Rows/(1+random.Int64N(8))) * (1 + random.Int64N(1<<random.IntN(5)))
		rows += v.Rows
		weight += v.Weight
	}
	var literal literalKey
	for _, v := range values {
		literal.byRows = append(literal.byRows, float64(size)*float64(v.Rows)/float64(rows))
		literal.byWeight = append(literal.byWeight, float64(size)*float64(v.Weight)/float64(weight))
	}
	for _, list := range [][]float64{literal.byRows, literal.byWeight} {
		slices.Sort(list)
		slices.Reverse(list)
	}
	return TallyWeighed("k", KindInteger, values, 0, weight), literal
}

// worst tries every number of values that the key may have at some growth.
func (k literalKey) worst(loads int64, growth float64) (bytes float64) {
	distinct := float64(len(k.byRows))
	for grown := distinct; grown <= math.Ceil(growth*distinct-1e-9); grown++ {
		inBatch := math.Ceil(grown/float64(loads)) * distinct / grown
		for _, list := range [][]float64{k.byRows, k.byWeight} {
			var top float64
			for i, value := range list {
				top += value * min(1, max(0, inBatch-float64(i)))
			}
			bytes = max(bytes, growth*top)
		}
	}
	return bytes
}

// fewestLoads is 0 if none keep the worst case under a limit.
func (k literalKey) fewestLoads(growth, limit float64) int64 {
	for loads := int64(1); loads <= 2*int64(len(k.byRows)); loads++ {
		if k.worst(loads, growth) < limit {
			return loads
		}
	}
	return 0
}

func TestAWeighedKeyAgainstBruteForce(t *testing.T) {
	const binning = 1.012 // the most that bins overstate
	random := rand.New(rand.NewPCG(28, 1))
	settings := DefaultSettings()
	limit := float64(settings.Cap)
	for trial := range 400 {
		size := (5 + random.Int64N(40)) * GB
		column, literal := randomWeighed(random, size)
		key := Assess(&column, Size{Bytes: size, Origin: SizeFromUser}, settings)
		for growth, loads := range map[float64]int64{1: key.MinLoads, 1.2: key.Roomy} {
			least, most := literal.fewestLoads(growth, limit), literal.fewestLoads(growth, limit/binning)
			if most > 0 && (loads < least || loads > most) || least == 0 && growth == 1 && loads > 0 {
				t.Errorf("trial %d: %d loads survive %g times the table, want %d to %d", trial, loads, growth, least, most)
			}
		}
		batching := key.At(1 + random.Int64N(2*key.Distinct))
		growth := 1 + random.Float64()
		if got, want := key.GrownBytes(batching, growth), literal.worst(batching.Loads, growth); got < want*0.999 || got > want*binning {
			t.Errorf("trial %d: the worst case at %g times the table is %g, want %g", trial, growth, got, want)
		}
		if room := key.Room(batching); batching.Fits && literal.worst(batching.Loads, 1+0.99*room) >= limit {
			t.Errorf("trial %d: it breaks within its room of %g", trial, room)
		}
	}
}
