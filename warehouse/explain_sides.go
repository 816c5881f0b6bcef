package warehouse

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"skewscope/model"
)

// side is the chosen rows, or the rest.
type side struct {
	rows, weight, widest int64
	matching             []int64 // the rows that have each candidate's value
}

// countSides counts the chosen rows and the rest, and fills in how many of each have a candidate's value.
func (s *Scanner) countSides(ctx context.Context, e *model.Explanation, chosen string, candidates []model.Trait) error {
	rowWidth := width{} // even rows need not be read
	if e.Weighed && !s.Profile().Widths.Even() {
		rowWidth = s.width
	}
	list := []string{
		fmt.Sprintf("CASE WHEN %s THEN 1 ELSE 0 END", chosen), "count(*) OVER ()",
		"count(*)", fmt.Sprintf("CAST(sum(%s) AS BIGINT)", rowWidth), fmt.Sprintf("max(%s)", rowWidth),
	}
	for _, t := range candidates {
		matching, err := s.Matching(t.Match)
		if err != nil {
			return err
		}
		list = append(list, fmt.Sprintf("count(CASE WHEN %s THEN 1 END)", matching.Has))
	}
	for i := range list {
		list[i] += fmt.Sprintf(" AS n%d", i)
	}
	result, err := s.query(ctx, fmt.Sprintf("SELECT %s FROM %s GROUP BY 1", strings.Join(list, ", "), s.from))
	if err != nil {
		return err
	}
	here, elsewhere, err := readSides(result, len(candidates))
	if err != nil {
		return err
	}
	if here.rows == 0 { // they were there a statement ago
		return errNoSuchRows(e.Of)
	}
	e.Rows = here.rows
	e.Others = elsewhere.rows
	widths := model.Widths{State: model.StateDone, Rows: e.Rows + e.Others, Total: here.weight + elsewhere.weight, Max: max(here.widest, elsewhere.widest)}
	if widths.Uneven() {
		e.Weight = here.weight
		e.OthersWeight = elsewhere.weight
	}
	for i := range candidates {
		candidates[i].Rows = here.matching[i]
		candidates[i].Elsewhere = elsewhere.matching[i]
	}
	return nil
}

func readSides(result Result, candidates int) (here, elsewhere side, err error) {
	const figures = 5
	elsewhere.matching = make([]int64, candidates) // there may be no other rows
	for _, row := range result.Rows {
		cells, err := row.counts(0, figures+candidates)
		if err != nil || cells[1] != int64(len(result.Rows)) {
			return here, elsewhere, cmp.Or(err, errCut)
		}
		read := side{rows: cells[2], weight: cells[3], widest: cells[4], matching: cells[figures:]}
		if isChosen := cells[0] == 1; isChosen {
			here = read
		} else {
			elsewhere = read
		}
	}
	return here, elsewhere, nil
}
