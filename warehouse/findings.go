package warehouse

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"skewscope/model"
)

// column finds a column, whether or not it is a candidate: a clock need not be.
func (s *Scanner) column(name string) (*model.Column, error) {
	p := s.Profile()
	if c := cmp.Or(p.Column(name), (&model.Profile{Columns: s.schema}).Column(name)); c != nil {
		return c, nil
	}
	return nil, p.Missing(name)
}

// find measures a topic. A finding is weighed only if the rows are already known to be uneven.
func (s *Scanner) find(ctx context.Context, q model.Topic) (err error) {
	if len(q.Columns) == 0 || q.Kind == model.AtOrBelow && len(q.Values) != 1 {
		return fmt.Errorf("the %s question lacks a column or a value", q.Kind)
	}
	var columns []*model.Column
	for _, name := range q.Columns {
		c, err := s.clockColumn(name)
		if err != nil {
			return err
		}
		if q.Kind == model.ByDay && !c.Kind.MayHoldDays() {
			return fmt.Errorf("%s is %s, not a date or a timestamp", c.Name, c.Type)
		}
		columns = append(columns, c)
	}
	widths := s.Profile().Widths
	f := model.Finding{Topic: q}
	switch c := columns[0]; q.Kind {
	case model.AtOrBelow:
		f.Rows, err = s.atOrBelow(ctx, c, q.Values[0])
	case model.Listed:
		err = s.list(ctx, &f, c, widths.Uneven())
	case model.ByDay:
		return s.findDays(ctx, q, c)
	case model.ByFolder:
		f.Folders, err = s.folders(ctx, columns)
		if err == nil && widths.Uneven() {
			err = s.weighFolders(ctx, f.Folders, columns)
		}
	default:
		err = fmt.Errorf("there is no question %q", q.Kind)
	}
	if err == nil {
		s.update(func(p *model.Profile) { p.Record(f) })
	}
	return err
}

func (s *Scanner) atOrBelow(ctx context.Context, c *model.Column, label string) (int64, error) {
	k := s.keyOf(c)
	value, mark := k.Text(k.Expr), s.dialect.Text(label)
	if k.zoned {
		value, mark = k.Expr, s.dialect.Instant(label)
	} else if c.Kind != model.KindText && c.Kind != model.KindBinary {
		as := cmp.Or(k.readAs, c.Type)
		if c.Kind == model.KindInteger || c.Kind == model.KindDecimal {
			as = widened(as, label)
		}
		value, mark = fmt.Sprintf("CAST(%s AS %s)", k.Expr, as), fmt.Sprintf("CAST(%s AS %s)", mark, as)
	}
	return s.fetchCount(ctx, fmt.Sprintf("SELECT count(*) FROM %s WHERE %s <= %s", s.from, value, mark))
}

var decimalScale = regexp.MustCompile(`(\d+)\)$`)

// widened is a type that holds both a column's numbers and a mark. The mark may
// be from an older, finer type, and the column's own would round it.
func widened(typeName, mark string) string {
	scale := 0
	if m := decimalScale.FindStringSubmatch(typeName); m != nil {
		scale, _ = strconv.Atoi(m[1]) // the pattern admits only digits
	}
	_, fraction, _ := strings.Cut(mark, ".")
	return fmt.Sprintf("DECIMAL(38,%d)", max(scale, len(fraction)))
}

var listedStatement = newStatement[listedFields](`SELECT {{range $i, $label := .Labels}}{{if $i}},
  {{end}}count(CASE WHEN key_text = {{$label}} THEN 1 END) AS rows_{{$i}}, CAST(sum(CASE WHEN key_text = {{$label}} THEN width END) AS BIGINT) AS weight_{{$i}}{{end}}
FROM (SELECT {{.Key}} AS key_text, {{.Width}} AS width FROM {{.From}}) AS weighed_rows`)

type listedFields struct {
	Labels    []string // as SQL
	Key, From string
	Width     width
}

// list counts the values that a finding's question lists, and may weigh them in the same scan.
func (s *Scanner) list(ctx context.Context, f *model.Finding, c *model.Column, weigh bool) error {
	labels := f.Topic.Values
	if len(labels) == 0 {
		return nil
	}
	// In key order and once each, as an answer from the profile's own labels is.
	labels = slices.Compact(slices.SortedFunc(slices.Values(labels), func(a, b string) int {
		return cmp.Or(c.Kind.Compare(a, b), strings.Compare(a, b))
	}))
	fields := listedFields{Key: s.keyOf(c).comparable(), From: s.from}
	if weigh { // even rows need not be read
		fields.Width = s.width
	}
	for _, label := range labels {
		fields.Labels = append(fields.Labels, s.dialect.Text(label))
	}
	l, err := s.fetchLine(ctx, listedStatement.with(fields))
	if err != nil {
		return err
	}
	for i, label := range labels {
		v := model.WeighedValue{Value: model.Value{Label: label, Rows: l.count(numbered("rows", i))}, Weight: l.count(numbered("weight", i))}
		if v.Rows > 0 {
			f.List(v, weigh)
		}
	}
	return l.err
}
