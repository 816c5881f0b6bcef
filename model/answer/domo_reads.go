package answer

import (
	"slices"

	"skewscope/model"
)

// A key that the files don't follow reads the whole table once a batch. That is the
// warehouse's bill, and the timeouts that the tile exists to avoid, so it is worth more loads to escape.
const (
	readsSaved = 4 // a key that reads this many times less beats another,
	loadsSpent = 4 // if it takes at most this many times the loads
)

// Reads is what the setting's loads read together. It is unknown where there are none, and for a tool that has no batches.
func (s *Setting) Reads() model.Reads {
	if s.Key == nil || s.Loads == 0 {
		return model.Reads{}
	}
	return s.Key.Reads(s.Batching.Loads)
}

// OwnReads is what the key reads at its own loads. It is unknown if none can fit.
func (k *Key) OwnReads() model.Reads { return k.Reads(k.Loads()) }

// ClusterBy is the column to cluster the table by, if that would cut what the setting reads to a quarter. Else it is empty.
func (s *Setting) ClusterBy() string {
	key := s.Key
	switch {
	case s.Reads().Times < readsSaved || key.FollowsLayout() || key.Role != "" || key.Fitness != model.Usable:
		return ""
	case key.Suggestion != nil && key.Suggestion.Kind == model.Day:
		return key.Suggestion.Inputs[0]
	case key.Expr != "":
		return ""
	}
	return key.Name
}

// price is what a lasting key costs at its own loads.
type price struct {
	row   *Row
	loads int64
	reads float64 // 0 if unknown
}

func priceOf(row *Row) price { return price{row, row.Cost(), row.OwnReads().Times} }

// beats never lets a saving bring in a caution, since that could cost rows.
func (p price) beats(other price) bool {
	readsFarLess := p.reads > 0 && p.reads*readsSaved <= other.reads
	return readsFarLess && p.loads <= other.loads*loadsSpent && (!p.row.Risky || other.row.Risky)
}

// rankByReads moves each lasting key ahead of those that it beats. Those come first in the rows.
// It also lists the keys that would each have been the best in turn, until another beat them.
func rankByReads(rows []Row) (ranked []Row, beaten []*Key) {
	var prices []price
	for i := 0; i < len(rows) && rows[i].lasts(); i++ {
		prices = append(prices, priceOf(&rows[i]))
	}
	ranked = make([]Row, 0, len(rows))
	// Beating is not transitive, so it can't be a sort's comparison. Each key in turn lets past just those that beat it.
	var place func(waiting []price)
	place = func(waiting []price) {
		least := leastReads(waiting)
		for len(waiting) > 0 {
			next := waiting[0]
			var winners []price
			waiting = waiting[1:]
			if next.reads >= least*readsSaved {
				winners, waiting = partWinners(waiting, next)
			}
			if len(winners) > 0 && len(ranked) == 0 {
				beaten = append(beaten, next.row.Key)
			}
			if len(winners) > 0 {
				place(winners)
				least = leastReads(waiting)
			}
			ranked = append(ranked, *next.row)
		}
	}
	place(prices)
	return append(ranked, rows[len(prices):]...), beaten
}

// leastReads spares a wide table the comparing of every pair.
func leastReads(prices []price) float64 {
	least := float64(model.MaxRows)
	for _, p := range prices {
		if p.reads > 0 {
			least = min(least, p.reads)
		}
	}
	return least
}

// partWinners keeps both parts in order.
func partWinners(prices []price, against price) (winners, rest []price) {
	wins := func(p price) bool { return p.beats(against) }
	for _, p := range prices {
		if wins(p) {
			winners = append(winners, p)
		}
	}
	if winners == nil {
		return nil, prices
	}
	return winners, slices.DeleteFunc(prices, wins)
}
