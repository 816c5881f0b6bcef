package warehouse

import (
	"context"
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
	if err := s.setPayloadsAside(ctx); err != nil {
		return "", err
	}
	s.preparing.Lock()
	defer s.preparing.Unlock()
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
	if err != nil && len(keys) > 1 && ofSource(ctx, err) == nil {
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
	isLeftOut := func(c model.Column) bool { return s.computed[c.Name] || c.Stability.Changes() || s.isPayload(&c) }
	own := slices.DeleteFunc(slices.Clone(s.schema), isLeftOut)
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

// checksumStatement sums hashes, so the order of rows doesn't matter. The pass is written
// into it so that a warehouse can't answer the second from its cache.
var checksumStatement = newStatement[checksumFields](`SELECT {{.Pass}} AS pass_number, count(*) AS checked_rows,
  {{.Sum "own_hash"}} AS checksum_own, {{.Sum .Together}} AS checksum_together
  {{- range $i, $key := .Keys}},
  {{$.Sum (printf "own_hash, key_%d" $i)}} AS checksum_{{$i}}{{end}}
FROM (SELECT {{.Own}} AS own_hash{{range $i, $key := .Keys}}, {{$key}} AS key_{{$i}}{{end}} FROM {{.From}}) AS hashed`)

type checksumFields struct {
	Pass      int
	Own, From string
	Keys      []string
	dialect   dialect
}

// Sum can't overflow: a hash has at most 20 digits, which leaves 18 for the rows.
func (f checksumFields) Sum(values string) string {
	return "CAST(sum(CAST(" + f.dialect.hashOf(values) + " AS DECIMAL(38, 0))) AS STRING)"
}

// Together lists the row's own hash and every key.
func (f checksumFields) Together() string {
	names := []string{"own_hash"}
	for i := range f.Keys {
		names = append(names, numbered("key", i))
	}
	return strings.Join(names, ", ")
}

func (s *Scanner) checksum(ctx context.Context, keys, own []model.Column, pass int) (checksums, error) {
	d := s.dialect
	row := []string{"0"}
	for _, c := range own {
		row = append(row, d.hashable(d.Name(c.Name), c))
	}
	fields := checksumFields{Pass: pass, Own: d.hashOf(row...), From: s.from, dialect: d}
	for _, c := range keys {
		fields.Keys = append(fields.Keys, d.hashable(s.keyOf(&c).Expr, c))
	}
	l, err := s.fetchLine(ctx, checksumStatement.with(fields))
	if err != nil {
		return checksums{}, err
	}
	seen := checksums{rows: l.text("checked_rows"), own: l.text("checksum_own"), together: l.text("checksum_together")}
	for i := range keys {
		seen.keys = append(seen.keys, l.text(numbered("checksum", i)))
	}
	return seen, l.err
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
