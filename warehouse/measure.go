package warehouse

import (
	"context"
	"fmt"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
)

// Occasion is what a measurement is made for. Most need nothing of it.
type Occasion struct {
	Request answer.Request
	Named   []string           // the only columns that the user wants read, if any
	Plan    func() *model.Plan // that computed keys are built for
	Along   ask.Pass           // what else to measure, if the rows' widths are read
}

// Measure makes one measurement, and adds it to the profile.
func (s *Scanner) Measure(ctx context.Context, q ask.Question, o Occasion) error {
	if err := s.countShare(ctx, o.Request.TableSize > 0); err != nil {
		return err
	}
	switch q := q.(type) {
	case ask.Ranges:
		return s.measureRanges(ctx, q.Of, o.Request.Size+o.Request.TableSize)
	case ask.Column:
		return s.scanOne(ctx, q)
	case ask.Columns:
		return s.Scan(ctx, o.Named...)
	case ask.Names:
		return s.nameValues(ctx, q.Key)
	case ask.Share:
		return s.measureShare(ctx, o.Along)
	case ask.Widths, ask.Weights, ask.Trend:
		return s.weigh(ctx, o.Along.With(q))
	case ask.Clocks:
		return s.countClocks(ctx, q.Named)
	case ask.History:
		return s.measureHistory(ctx, q.Key, q.Clock)
	case ask.Hash:
		return s.suggestHash(ctx, o.Plan(), q.HashGoal)
	case ask.Fixes:
		return s.suggestFixes(ctx, o.Plan(), o.Request.Key())
	case ask.Explanation:
		return s.Explain(ctx, Explaining{Of: q.Of, Clock: q.Clock, Among: o.Named, Weigh: q.Weigh})
	case ask.Finding:
		return s.find(ctx, q.Topic)
	}
	return fmt.Errorf("nothing measures %s", ask.Name(q))
}
