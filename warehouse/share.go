package warehouse

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"skewscope/model"
)

// origin is the table under a query.
type origin struct {
	from    string
	columns []model.Column
	hints   map[string]Hint
	passed  map[string]string // the source's name for each of the query's columns that is one of its own
}

// countSource makes the totals count a query's source even if that has no size, for a user who gives one.
func (s *Scanner) countSource() { s.findShare.Store(s.origin.from != "") }

// TableBytes is the table's own size, which the profile of a query doesn't show. It is 0 if unknown.
func (s *Scanner) TableBytes() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.table.Size.Bytes
}

// measureShare sizes a query by the widths of what it selects.
func (s *Scanner) measureShare(ctx context.Context) error {
	if s.Profile().Share == nil {
		return nil // the query or its source has no rows
	}
	whole, err := s.columnWidths(ctx, s.origin.from, s.origin.columns)
	if err != nil {
		return fmt.Errorf("the query's size could not be estimated, so pass --size: %w", err)
	}
	selected, err := s.columnWidths(ctx, s.from, s.schema)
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

// columnWidths is the decoded bytes of a table's columns.
type columnWidths struct {
	byName map[string]float64
	total  float64
}

func (s *Scanner) columnWidths(ctx context.Context, from string, columns []model.Column) (columnWidths, error) {
	sums := make([]string, len(columns))
	for i, c := range columns {
		sums[i] = fmt.Sprintf("CAST(sum(%s) AS BIGINT) AS w%d", s.dialect.widthOf(c), i)
	}
	result, err := s.query(ctx, fmt.Sprintf("SELECT %s FROM %s", strings.Join(sums, ", "), from))
	if err != nil {
		return columnWidths{}, err
	}
	cells, err := result.counts(len(columns))
	widths := columnWidths{byName: make(map[string]float64)}
	for i, bytes := range cells {
		widths.byName[columns[i].Name] = float64(bytes)
		widths.total += float64(bytes)
	}
	return widths, err
}

// shareByColumn gives each column that the query passes on its own stored bytes,
// since a wide one may compress well. Any other counts as an average byte does, which is only a guess.
func (o origin) shareByColumn(whole, selected columnWidths) (share float64, known bool) {
	var stored float64
	for _, hint := range o.hints {
		stored += float64(hint.Stored)
	}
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

func (o origin) dropsColumns() bool { return len(o.passed) < len(o.columns) }
