package warehouse

import (
	"context"

	"skewscope/model"
)

// sampleStatement has its LIMIT outermost and no order, so that an engine can stop at the first rows that match.
var sampleStatement = newStatement[sampleFields](`SELECT {{range $i, $cell := .Cells}}{{if $i}}, {{end}}{{$cell}} AS cell_{{$i}}{{end}}
FROM {{.From}} WHERE {{.Chosen}} LIMIT {{.Rows}}`)

type sampleFields struct {
	picked
	Cells []string
	Rows  int
}

// Sample fetches up to so many of some rows that have some traits. It leaves the profile as it is.
func (s *Scanner) Sample(ctx context.Context, rows int, of model.Match, traits ...model.Match) (*model.Sample, error) {
	chosen, err := s.pick(of)
	if err != nil {
		return nil, err
	}
	for _, trait := range traits {
		matching, err := s.Matching(trait)
		if err != nil {
			return nil, err
		}
		chosen.Chosen += " AND " + matching.Has
	}
	sample := new(model.Sample)
	fields := sampleFields{picked: chosen, Rows: rows}
	for _, c := range s.schema {
		sample.Columns = append(sample.Columns, c.Name)
		fields.Cells = append(fields.Cells, s.cellOf(c))
	}
	r, err := s.fetch(ctx, sampleStatement.with(fields))
	if err != nil {
		return nil, err
	}
	if len(r.lines) == 0 {
		return nil, errNoSuchRows(of)
	}
	for _, l := range r.lines {
		sample.Rows = append(sample.Rows, readCells(l, sample.Columns))
	}
	return sample, r.err
}

// cellOf spells a column as its labels are spelt. A shape has no text but its bytes.
func (s *Scanner) cellOf(c model.Column) string {
	k := s.keyOf(&c)
	k.kind = model.KindOf(c.Type)
	if s.dialect.isShape(c.Type) {
		k.kind = model.KindBinary
		k.Expr = s.dialect.hashable(k.Expr, c)
	}
	return k.Spelling(k.Expr)
}

func readCells(l line, columns []string) (cells []model.Match) {
	for i, column := range columns {
		name := numbered("cell", i)
		cells = append(cells, model.Match{Column: column, Label: l.text(name), Null: !l.has(name)})
	}
	return cells
}
