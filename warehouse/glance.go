package warehouse

import (
	"context"
	"strings"

	"skewscope/model"
)

// A glance reads a table's first rows, to plan what else to read. No count rests on it.
const (
	glancedRows   = 4000    // tell 100,000 values from a million, by how many come twice
	fewestGlanced = 500     // still can, if none comes twice
	glancedCells  = 200_000 // bound the result of a wide table
	glancedChars  = 40      // of each value
)

// glanceStatement gives each value's bytes and its start. Its LIMIT is outermost, so that an engine stops at the first file.
var glanceStatement = newStatement[glanceFields](`SELECT {{range $i, $c := .Columns}}{{if $i}},
  {{end}}CAST({{.Bytes}} AS STRING) || ' ' || substr({{.Text}}, 1, {{$.Chars}}) AS cell_{{$i}}{{end}}
FROM {{.From}} LIMIT {{.Rows}}`)

type glanceFields struct {
	Columns     []glancedColumn
	From        string
	Rows, Chars int
}

type glancedColumn struct {
	Bytes, Text string
	column      model.Column
}

// glimpse is what a table's first rows suggest of one column.
type glimpse struct {
	many   bool     // it has too many values to fetch
	long   bool     // it is a payload, and not a code or an id
	width  float64  // its mean decoded bytes
	starts []string // of its first values
}

// glimpseOf is the zero value for a column that was not glanced at.
func (s *Scanner) glimpseOf(c *model.Column) glimpse {
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.Expr != "" {
		return glimpse{}
	}
	return s.glimpses[c.Name]
}

// isPayload reports whether a column costs too much to read for anything but its width.
func (s *Scanner) isPayload(c *model.Column) bool { return !s.holdsGroups && s.glimpseOf(c).long }

// setPayloadsAside keeps a warehouse from reading long text that nobody has asked about. Only the source's own failure is an error.
func (s *Scanner) setPayloadsAside(ctx context.Context) error {
	if s.holdsGroups {
		return nil
	}
	return ofSource(ctx, s.glance(ctx))
}

// glance does nothing after it has once succeeded.
func (s *Scanner) glance(ctx context.Context) error {
	s.preparing.Lock()
	defer s.preparing.Unlock()
	if s.glimpses != nil {
		return nil
	}
	glimpses, err := s.fetchGlimpses(ctx)
	if err != nil {
		return err
	}
	s.update(func(p *model.Profile) {
		s.glimpses = glimpses
		for i := range p.Columns {
			c := &p.Columns[i]
			if !s.holdsGroups && c.State == model.StateWaiting && c.Expr == "" && glimpses[c.Name].long {
				c.SetAsideAsLong()
			}
		}
	})
	return nil
}

func (s *Scanner) fetchGlimpses(ctx context.Context) (map[string]glimpse, error) {
	glimpses := make(map[string]glimpse)
	fields := s.glanceFields()
	if len(fields.Columns) == 0 {
		return glimpses, nil
	}
	r, err := s.fetch(ctx, glanceStatement.with(fields))
	if err != nil {
		return nil, err
	}
	for i, c := range fields.Columns {
		seen := readGlimpse(r, numbered("cell", i))
		seen.many = seen.many && len(r.lines) == fields.Rows
		seen.long = seen.long && model.FixedWidth(c.column.Type) == 0
		glimpses[c.column.Name] = seen
	}
	return glimpses, r.err
}

// glanceFields leaves out the columns whose type says enough.
func (s *Scanner) glanceFields() glanceFields {
	const narrow = 2 // bytes that can't tell many values apart
	fields := glanceFields{From: s.from, Chars: glancedChars}
	for _, c := range s.schema {
		if width := model.FixedWidth(c.Type); c.Kind == model.KindDate || width > 0 && width <= narrow {
			continue
		}
		k := s.keyOf(&c)
		text := k.Text(s.dialect.hashable(k.Expr, c))
		fields.Columns = append(fields.Columns, glancedColumn{Bytes: s.dialect.length(text, "STRING"), Text: text, column: c})
	}
	fields.Rows = min(glancedRows, max(fewestGlanced, glancedCells/max(1, len(fields.Columns))))
	return fields
}

func readGlimpse(r *reading, name string) (seen glimpse) {
	const kept = 200
	times := make(map[string]int)
	var bytes, filled float64
	for _, l := range r.lines {
		if !l.has(name) {
			continue
		}
		length, start, _ := strings.Cut(l.text(name), " ")
		bytes += float64(l.number(length))
		filled++
		times[l.text(name)]++
		if len(seen.starts) < kept {
			seen.starts = append(seen.starts, start)
		}
	}
	seen.many = estimateValues(times) > model.MaxOrdered
	seen.long = bytes > model.LongText*filled
	seen.width = bytes / float64(max(1, len(r.lines)))
	return seen
}

// estimateValues is Chao's estimate of all the values, from how many times each was seen.
func estimateValues(times map[string]int) int {
	var once, twice int
	for _, n := range times {
		switch n {
		case 1:
			once++
		case 2:
			twice++
		}
	}
	return len(times) + once*(once-1)/(2*(twice+1))
}
