package warehouse

import (
	"context"
	"fmt"
	"slices"

	"skewscope/model"
)

// checkWidthsWith finds the rows' widths, and where it can a key's weights in the same scan.
func (s *Scanner) checkWidthsWith(ctx context.Context, key *model.Column) error {
	done, err := s.weighAtOnce(ctx, key)
	if done || err != nil {
		return err
	}
	return s.checkWidths(ctx)
}

// weighAtOnce suits a counted column whose values all have labels. It reports false, having changed nothing, for any other.
func (s *Scanner) weighAtOnce(ctx context.Context, c *model.Column) (done bool, err error) {
	name := c.Name
	if !s.width.varies() || c.Expr != "" || !c.Labelled() || c.NullRows > 0 || c.Rows == 0 {
		return false, nil
	}
	k := s.keyOf(c)
	groups := k.groupsWith(s.from, fmt.Sprintf(", CAST(sum(%s) AS BIGINT) AS w, max(%[1]s) AS widest", s.width))
	result, err := s.query(ctx, fmt.Sprintf("SELECT n, w, widest, %s FROM (%s) AS g", k.label("k"), groups))
	if err != nil {
		return false, fmt.Errorf("%s could not be weighed, so pass --no-weigh to take rows as even: %w", name, err)
	}
	values, widths, err := readWidest(result)
	if err != nil {
		return false, err
	}
	weighed := model.TallyWeighed(c.Name, c.Kind, values, 0, widths.Total)
	linesUp := slices.Equal(weighed.Labels, c.Labels) && slices.Equal(weighed.Ordered, c.Ordered)
	if !linesUp { // the result was cut, the table has changed, or only the engine can sort these values
		return false, nil
	}
	s.update(func(p *model.Profile) {
		s.noteWidths(p, widths)
		if listed := p.Column(name); listed != nil && widths.Uneven() {
			listed.Weights = weighed.Weights
		}
	})
	return true, nil
}

func readWidest(result Result) (values []model.WeighedValue, widths *model.Widths, err error) {
	const figures = 3
	widths = &model.Widths{State: model.StateDone}
	for _, row := range result.Rows {
		cells, err := row.counts(0, figures)
		if err != nil {
			return nil, nil, err
		}
		values = append(values, model.WeighedValue{Value: valueOf(row[len(row)-1], cells[0]), Weight: cells[1]})
		widths.Rows += cells[0]
		widths.Total += cells[1]
		widths.Max = max(widths.Max, cells[2])
	}
	return values, widths, nil
}
