package warehouse

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
)

// unchecked reports whether c is a computed key that may yet prove to change between loads.
func (s *Scanner) unchecked(c *model.Column) bool {
	return c.Stability == "" && (c.Expr != "" || s.computed[c.Name])
}

// checkAndMeasure checks a computed key before it counts it, so that an unstable one never shows as fitting.
func (s *Scanner) checkAndMeasure(ctx context.Context, c model.Column) (model.Column, error) {
	tied, err := s.isTied(ctx, &c)
	if err != nil {
		return c, err
	}
	if tied {
		c.Stability = model.Tied
	}
	stability, err := s.stability(ctx, c)
	if err != nil {
		return c, err
	}
	c.Stability = stability
	return s.measure(ctx, c)
}

// stability checks a computed key, and with it all those that are waiting.
func (s *Scanner) stability(ctx context.Context, c model.Column) (model.Stability, error) {
	if !s.unchecked(&c) {
		return c.Stability, nil
	}
	s.checking.Lock()
	defer s.checking.Unlock()
	p := s.Profile()
	listed := p.Column(c.Name)
	if listed != nil && listed.Stability != "" {
		return listed.Stability, nil
	}
	keys := []model.Column{c}
	for i := range p.Columns {
		other := &p.Columns[i]
		if other.Name != c.Name && other.Pending() && s.unchecked(other) {
			keys = append(keys, *other)
		}
	}
	found, err := s.compare(ctx, keys)
	_, sourceFailed := errors.AsType[*SourceError](err)
	if err != nil && len(keys) > 1 && !sourceFailed && ctx.Err() == nil {
		// An expression that fails must fail its own column only.
		keys = keys[:1]
		found, err = s.compare(ctx, keys)
	}
	if err != nil {
		return "", err
	}
	s.update(func(p *model.Profile) {
		for i, k := range keys {
			listed := p.Column(k.Name)
			if listed != nil && listed.Stability == "" { // it may meanwhile have proved to be tied
				listed.Stability = found[i]
			}
		}
	})
	return found[0], nil
}

// checksums are what one statement saw.
type checksums struct {
	rows     string
	own      string   // the source's own columns
	together string   // those and all the keys
	keys     []string // those and each key
}

// compare runs the checksums twice.
func (s *Scanner) compare(ctx context.Context, keys []model.Column) ([]model.Stability, error) {
	own := slices.DeleteFunc(slices.Clone(s.schema), func(c model.Column) bool { return s.computed[c.Name] || c.Stability.Changes() })
	first, err := s.checksum(ctx, keys, own, 1)
	if err != nil {
		return nil, err
	}
	second, err := s.checksum(ctx, keys, own, 2)
	if err != nil {
		return nil, err
	}
	differing := 0
	for i := range keys {
		if first.keys[i] != second.keys[i] {
			differing++
		}
	}
	// With none of the source's own columns, the other keys are all the rest of the row.
	allKeysMoved := len(own) == 0 && len(keys) > 1 && differing == len(keys)
	restMoved := first.rows != second.rows || first.own != second.own || allKeysMoved
	// Some key's values changed rows, and nothing says which key.
	reshuffled := differing == 0 && first.together != second.together
	found := make([]model.Stability, len(keys))
	for i := range keys {
		differs := first.keys[i] != second.keys[i]
		switch {
		case reshuffled || differs && restMoved:
			found[i] = model.Unproven
		case differs:
			found[i] = model.Differed
		default:
			found[i] = model.Stable
		}
	}
	return found, nil
}

// checksum sums hashes, so the order of rows doesn't matter. The pass is written
// into the statement so that a warehouse can't answer the second from its cache.
func (s *Scanner) checksum(ctx context.Context, keys, own []model.Column, pass int) (checksums, error) {
	d := s.dialect
	row := []string{"0"}
	for _, c := range own {
		row = append(row, d.hashable(d.Name(c.Name), c))
	}
	values := []string{d.hashOf(row...) + " AS skewscope_row"}
	names := []string{"skewscope_row"}
	var sums []string
	for i, c := range keys {
		name := fmt.Sprintf("skewscope_%d", i)
		values = append(values, d.hashable(s.keyOf(&c).expr, c)+" AS "+name)
		names = append(names, name)
		sums = append(sums, d.sumOfHashes("skewscope_row", name))
	}
	list := slices.Concat([]string{fmt.Sprint(pass), "count(*)", d.sumOfHashes("skewscope_row"), d.sumOfHashes(names...)}, sums)
	for i := range list {
		list[i] += fmt.Sprintf(" AS checksum_%d", i)
	}
	result, err := s.query(ctx, fmt.Sprintf("SELECT %s FROM (SELECT %s FROM %s) AS hashed", strings.Join(list, ", "), strings.Join(values, ", "), s.from))
	if err != nil {
		return checksums{}, err
	}
	if len(result.Rows) != 1 || len(result.Rows[0]) != len(list) {
		return checksums{}, errCut
	}
	cells := result.Rows[0]
	seen := checksums{rows: cells[1].String, own: cells[2].String, together: cells[3].String}
	for _, cell := range cells[4:] {
		seen.keys = append(seen.keys, cell.String)
	}
	return seen, nil
}

// hashable writes as text what an engine may refuse to hash, such as a map or a variant.
func (d dialect) hashable(value string, c model.Column) string {
	switch {
	case d.isShape(c.Type):
		return "st_asbinary(" + value + ")"
	case d.nestsShapes(c.Type): // as text, it differs on every read
		return "isnull(" + value + ")"
	case c.Kind == model.KindNested || c.Kind == model.KindOther:
		return "CAST(" + value + " AS STRING)"
	}
	return value
}

func (d dialect) hashOf(values ...string) string {
	if d.isDuckDB() { // it only mixes its arguments lightly, and a sum could cancel that
		return "hash(hash(" + strings.Join(values, ", ") + "))"
	}
	return "xxhash64(" + strings.Join(values, ", ") + ")"
}

// sumOfHashes can't overflow: a hash has at most 20 digits, which leaves 18 for the rows.
func (d dialect) sumOfHashes(values ...string) string {
	return "CAST(sum(CAST(" + d.hashOf(values...) + " AS DECIMAL(38, 0))) AS STRING)"
}
