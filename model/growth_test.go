package model_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"skewscope/model"
)

func equalValues(values int, gb int64, s model.Settings) model.Candidate {
	return model.Assess(new(column("k", 0, slices.Repeat([]int64{1000}, values)...)), given(gb*model.GB), s)
}

func TestGrowthWorkedCases(t *testing.T) {
	for _, want := range []struct {
		values               int
		gb                   int64
		minimum, recommended int64
	}{
		{100, 210, 100, 120},
		{100, 130, 34, 59},
		{100, 350, 100, 108},
		{317, 500, 159, 191},
	} {
		a := equalValues(want.values, want.gb, model.DefaultSettings())
		if a.MinLoads != want.minimum || a.Roomy != want.recommended {
			t.Errorf("got %d and %d, want %+v", a.MinLoads, a.Roomy, want)
		}
	}
}

func TestOneMoreValueCanUseAllTheRoom(t *testing.T) {
	a := equalValues(100, 210, model.DefaultSettings())
	if full, spare := a.Room(a.At(100)), a.Room(a.At(120)); full != 0 || math.Abs(spare-0.2) > 1e-9 {
		t.Errorf("room is %g at 100 loads and %g at 120, want 0 and 0.2", full, spare)
	}
	grown := model.DefaultSettings()
	grown.Growth = 1.1
	a = equalValues(100, 210, grown)
	if batching := a.At(109); batching.Fits || batching.WorstBytes < float64(grown.Cap) || a.MinLoads != 110 {
		t.Errorf("at a growth of 1.1 the minimum is %d, and 109 loads give %+v", a.MinLoads, batching)
	}
}

func TestNewValuesOnlyAddBatchesUnderTheValuesReading(t *testing.T) {
	s := model.DefaultSettings()
	s.Reading = model.ReadValues
	a := equalValues(100, 210, s)
	if room := a.Room(a.At(a.Roomy)); a.Roomy != 1 || math.Abs(room-(4/2.1-1)) > 1e-9 {
		t.Errorf("recommended %d, with room %g", a.Roomy, room)
	}
}

func TestAHashGainsNoValues(t *testing.T) {
	p := table(even("k", model.KindInteger, 2))
	p.Size = given(100 * model.GB)
	p.Suggestions = []model.Suggestion{{Kind: model.Hash, Loads: 40, Key: even("load_key", model.KindInteger, 1600)}}
	hash := model.Judge(p, model.DefaultSettings()).Find("load_key")
	if room := hash.Room(hash.At(40)); math.Abs(room-0.6) > 1e-9 {
		t.Errorf("room is %g, want 0.6", room)
	}
}

// dealtWorst sorts values, and deals the heaviest into one batch.
func dealtWorst(sizes []float64, loads int64) (worst float64) {
	sorted := slices.Sorted(slices.Values(sizes))
	m := model.CeilDiv(int64(len(sorted)), loads)
	for _, size := range sorted[len(sorted)-int(m):] {
		worst += size
	}
	return worst
}

// The rule assumes that new values are like the old ones, and that old ones get heavier alike.
// So a table here is whole cycles of one pattern, and it grows by going on with that.
func TestARecommendedSettingLastsThroughItsRoom(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 0))
	judged := 0
	for range 300 {
		pattern := make([]int64, 1+random.IntN(7))
		for i := range pattern {
			pattern[i] = 1000 + random.Int64N(int64(1+random.IntN(3000)))
		}
		counts := slices.Repeat(pattern, 8+random.IntN(60))
		size := (5 + random.Int64N(400)) * model.GB
		a := model.Assess(new(column("k", 0, counts...)), given(size), model.DefaultSettings())
		if a.Fitness != model.Usable {
			continue
		}
		judged++
		room := a.Room(a.At(a.Roomy))
		for _, mix := range []struct{ arrives, heavier float64 }{{1, 1}, {0, 1.004}, {1, 1.002}, {0.3, 1.001}} {
			var sizes []float64
			for _, rows := range counts {
				sizes = append(sizes, a.Scale.Bytes(rows))
			}
			heaviness := 1.0
			for growth := 1.0; growth < (1+room)*(1-1e-9); {
				if worst := dealtWorst(sizes, a.Roomy); worst >= float64(a.Settings.Cap) {
					t.Fatalf("%d cycles of %v at %d loads broke at a growth of %.3f, within a room of %.3f",
						len(counts)/len(pattern), pattern, a.Roomy, growth, room)
				}
				if random.Float64() < mix.arrives {
					sizes = append(sizes, sizes[len(sizes)%len(pattern)])
				}
				for i := range sizes {
					sizes[i] *= mix.heavier
				}
				heaviness *= mix.heavier
				growth = heaviness * float64(len(sizes)) / float64(len(counts))
			}
		}
	}
	if judged < 150 {
		t.Errorf("only %d tables had a setting", judged)
	}
}

func TestUpdatedInPlace(t *testing.T) {
	for name, want := range map[string]bool{
		"updated_at": true, "LastModifiedDate": true, "lastupdated": true, "UPD_TS": true, "last_seen": true, "date modified": true,
		"exchange_rate": false, "model": false, "credited_at": false, "last_name": false, "created_at": false,
	} {
		if got := model.UpdatedInPlace(name); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
