package answer

import (
	"fmt"

	"skewscope/model"
	"skewscope/model/say"
)

// Rival is a column that takes fewer loads than the best, and what counts against it.
type Rival struct {
	*Key
	Drawback string // a clause that starts with its verb
}

// Rival is the lasting column that takes the fewest batches. It is nil unless that is well under the best one's.
func (s *Study) Rival() *Rival {
	const worthAWord = 0.8
	best := s.Best()
	if best == nil {
		return nil
	}
	fewest := best
	for _, row := range s.Columns {
		if row.lasts() && row.OwnBatches() < fewest.OwnBatches() {
			fewest = row.Key
		}
	}
	if float64(fewest.OwnBatches()) > worthAWord*float64(best.OwnBatches()) {
		return nil
	}
	return &Rival{Key: fewest, Drawback: drawback(fewest, best)}
}

func drawback(rival, best *Key) string {
	reads, bestReads := rival.OwnReads(), best.OwnReads()
	switch {
	case rival.Risky:
		return rival.Caution()
	case bestReads.Known() && reads.Times >= slack*bestReads.Times:
		return "reads " + say.Times(reads.Times/bestReads.Times) + " as much"
	case rival.Distinct >= model.ManyValues:
		return fmt.Sprintf("has %s values for the tile to list", say.Short(float64(rival.Distinct)))
	}
	return "saves under half"
}

// Caution is what counts against a risky key, as a clause that starts with its verb.
func (k *Key) Caution() string {
	switch {
	case k.Kind == model.KindFloat:
		return "is floating-point"
	case k.IsMeasure():
		return "is an amount, not a code"
	case model.UpdatedInPlace(k.Name):
		return "may be updated in place"
	}
	return "is long text"
}

// OnlyChoice reports whether the best column has no competitor.
func (s *Study) OnlyChoice() bool { return len(s.Columns) == 1 || s.Columns[1].Fitness != model.Usable }

// CouldBeHalved reports whether any key could cost half as much as the answer's does at some loads.
func (a *Answer) CouldBeHalved(loads int64) bool {
	return slack*a.Plan.LeastCost(a.evenBatches) <= a.costAt(a.Key, loads)
}

// IsHalvedBy reports whether another answer costs half as much as this one's key at some loads, or less.
func (a *Answer) IsHalvedBy(other *Answer, loads int64) bool {
	return other.Key.Name != a.Key.Name && slack*other.costAt(other.Key, other.Loads) <= a.costAt(a.Key, loads)
}
