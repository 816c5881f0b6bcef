package warehouse

import (
	"context"

	"skewscope/model"
)

// side is the chosen rows, or the rest.
type side struct {
	rows, weight, widest int64
	matching             []int64 // the rows that have each candidate's value
}

var sidesStatement = newStatement[sidesFields](`SELECT CASE WHEN {{.Chosen}} THEN true ELSE false END AS is_chosen, count(*) OVER () AS line_count,
  count(*) AS side_rows, CAST(sum({{.Width}}) AS BIGINT) AS side_weight, max({{.Width}}) AS widest
  {{- range $i, $test := .Tests}},
  count(CASE WHEN {{$test}} THEN 1 END) AS matching_{{$i}}{{end}}
FROM {{.From}} GROUP BY 1`)

type sidesFields struct {
	picked
	Width width
	Tests []string // that a row has each candidate's value
}

// countSides counts the chosen rows and the rest, and fills in how many of each have a candidate's value.
func (s *Scanner) countSides(ctx context.Context, e *model.Explanation, rows picked, candidates []model.Trait) error {
	fields := sidesFields{picked: rows}
	if e.Weighed && !s.Profile().Widths.Even() { // even rows need not be read
		fields.Width = s.width
	}
	for _, t := range candidates {
		matching, err := s.Matching(t.Match)
		if err != nil {
			return err
		}
		fields.Tests = append(fields.Tests, matching.Has)
	}
	r, err := s.fetch(ctx, sidesStatement.with(fields))
	if err != nil {
		return err
	}
	here, elsewhere := readSides(r, len(candidates))
	if r.err != nil {
		return r.err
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

func readSides(r *reading, candidates int) (here, elsewhere side) {
	elsewhere.matching = make([]int64, candidates) // there may be no other rows
	for _, l := range r.lines {
		read := side{rows: l.count("side_rows"), weight: l.count("side_weight"), widest: l.count("widest")}
		for i := range candidates {
			read.matching = append(read.matching, l.count(numbered("matching", i)))
		}
		if l.flag("is_chosen") {
			here = read
		} else {
			elsewhere = read
		}
	}
	return here, elsewhere
}
