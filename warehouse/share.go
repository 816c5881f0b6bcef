package warehouse

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync/atomic"

	"skewscope/model"
	"skewscope/model/ask"
)

// origin is the table under a query.
type origin struct {
	from    string
	columns []model.Column
	hints   map[string]Hint
	counted bool              // its rows have been set against the query's; guarded by Scanner.preparing
	passed  map[string]string // the source's name for each of the query's columns that is one of its own
}

// decoded is the widths of a whole table.
type decoded struct {
	total    atomic.Int64 // 0 until it is known
	byColumn atomic.Pointer[columnWidths]
}

// shareTotal tells a whole table's queries its widths.
func (s *Scanner) shareTotal(widths *model.Widths) {
	if s.origin.from == "" {
		s.decoded.total.Store(widths.Total)
	}
}

// countShare sets a query's rows against its source's, once, since it has no size until then.
// A source with no size is counted only for a user who gives one.
func (s *Scanner) countShare(ctx context.Context, sizeGiven bool) error {
	s.preparing.Lock()
	defer s.preparing.Unlock()
	canBeSized := sizeGiven || s.table.Size.Known()
	if s.origin.from == "" || s.origin.counted || !canBeSized || s.Profile().Share != nil {
		return nil
	}
	l, err := s.fetchLine(ctx, fmt.Sprintf("SELECT count(*) AS selected_rows, (SELECT count(*) FROM %s) AS source_rows FROM %s", s.origin.from, s.from))
	if err != nil {
		return ofSource(ctx, err) // each column's own statement will say what is wrong with the query
	}
	rows, sourceRows := l.count("selected_rows"), l.count("source_rows")
	if l.err != nil {
		return l.err
	}
	s.origin.counted = true
	s.update(func(p *model.Profile) {
		s.noteRows(p, rows)
		if sourceRows > 0 && rows > 0 {
			sourceBytes := s.table.sizeAt(sourceRows).Bytes
			p.Share = &model.Share{SourceBytes: sourceBytes, ByRows: float64(rows) / float64(sourceRows)}
			p.Size = p.Share.Size(sourceBytes)
		}
	})
	return nil
}

// sizeAt is the table's size now that it has so many rows. Only statistics can be out of date.
func (t Table) sizeAt(rows int64) model.Size {
	if t.SizeRows <= 0 {
		return t.Size
	}
	bytes := math.Ceil(float64(t.Size.Bytes) * float64(rows) / float64(t.SizeRows))
	return model.Size{Bytes: int64(min(max(bytes, 1), float64(model.MaxRows))), Origin: model.SizeFromScaling}
}

// TableBytes is the table's own size, which the profile of a query doesn't show. It is 0 if unknown.
func (s *Scanner) TableBytes() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.table.Size.Bytes
}

// measureShare sizes a query by the widths of what it selects. The pass that finds those does its other work too.
func (s *Scanner) measureShare(ctx context.Context, along ask.Pass) error {
	if s.Profile().Share == nil {
		return nil // the query or its source has no rows
	}
	whole, selected, err := s.shareWidths(ctx, along)
	if err != nil {
		return fmt.Errorf("the query's size could not be estimated, so pass --size: %w", err)
	}
	byWidth := selected.total / max(1, whole.total)
	byColumn, known := s.origin.shareByColumn(whole, selected)
	s.update(func(p *model.Profile) {
		share := *p.Share
		share.ByWidth = cmp.Or(max(byWidth, byColumn), share.ByRows)
		share.Rough = !known && s.origin.dropsColumns()
		p.Share = &share
		p.Size = share.Size(share.SourceBytes)
		s.noteDecoding(p)
	})
	return nil
}

// shareWidths goes column by column only where their stored bytes are known.
func (s *Scanner) shareWidths(ctx context.Context, along ask.Pass) (whole, selected columnWidths, err error) {
	whole, err = s.sourceWidths(ctx)
	if err != nil {
		return whole, selected, err
	}
	if s.origin.storedBytes() > 0 {
		selected, err = s.columnWidths(ctx, s.from, s.schema)
		return whole, selected, err
	}
	err = s.weigh(ctx, along)
	selected.total = float64(s.Profile().Widths.Total)
	return whole, selected, err
}

// sourceWidths reads the table only if neither it nor another of its queries has been weighed.
func (s *Scanner) sourceWidths(ctx context.Context) (columnWidths, error) {
	if known := s.decoded.byColumn.Load(); known != nil {
		return *known, nil
	}
	if total := s.decoded.total.Load(); total > 0 && s.origin.storedBytes() == 0 {
		return columnWidths{total: float64(total)}, nil
	}
	whole, err := s.columnWidths(ctx, s.origin.from, s.origin.columns)
	if err == nil {
		s.decoded.byColumn.Store(&whole)
	}
	return whole, err
}

// columnWidths is the decoded bytes of a table's columns.
type columnWidths struct {
	byName map[string]float64
	total  float64
}

var columnWidthsStatement = newStatement[columnWidthsFields](
	`SELECT {{range $i, $width := .Widths}}{{if $i}}, {{end}}CAST(sum({{$width}}) AS BIGINT) AS bytes_{{$i}}{{end}} FROM {{.From}}`)

type columnWidthsFields struct {
	Widths []width
	From   string
}

func (s *Scanner) columnWidths(ctx context.Context, from string, columns []model.Column) (columnWidths, error) {
	fields := columnWidthsFields{From: from}
	for _, c := range columns {
		fields.Widths = append(fields.Widths, s.dialect.widthOf(c))
	}
	l, err := s.fetchLine(ctx, columnWidthsStatement.with(fields))
	if err != nil {
		return columnWidths{}, err
	}
	widths := columnWidths{byName: make(map[string]float64)}
	for i, c := range columns {
		bytes := float64(l.count(numbered("bytes", i)))
		widths.byName[c.Name] = bytes
		widths.total += bytes
	}
	return widths, l.err
}

// storedBytes is 0 unless the engine knows each column's.
func (o *origin) storedBytes() (stored float64) {
	for _, hint := range o.hints {
		stored += float64(hint.Stored)
	}
	return stored
}

// shareByColumn gives each column that the query passes on its own stored bytes,
// since a wide one may compress well. Any other counts as an average byte does, which is only a guess.
func (o *origin) shareByColumn(whole, selected columnWidths) (share float64, known bool) {
	stored := o.storedBytes()
	if stored == 0 {
		return 0, false
	}
	known = true
	for _, name := range slices.Sorted(maps.Keys(selected.byName)) { // in one order, so that the sum is the same each time
		bytes := selected.byName[name]
		if source, ok := o.passed[name]; ok {
			share += float64(o.hints[source].Stored) / stored * bytes / max(1, whole.byName[source])
		} else {
			share += bytes / max(1, whole.total)
			known = false
		}
	}
	return share, known
}

func (o *origin) dropsColumns() bool { return len(o.passed) < len(o.columns) }
