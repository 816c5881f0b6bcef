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
		err = s.byDay(ctx, &f, c)
	case model.ByFolder:
		f.Folders, err = s.folders(ctx, columns)
		if err == nil && widths.Uneven() {
			err = s.weighFolders(ctx, f.Folders, columns)
		}
	default:
		err = fmt.Errorf("there is no question %q", q.Kind)
	}
	if err == nil {
		s.update(func(p *model.Profile) {
			p.Findings = append(slices.DeleteFunc(p.Findings, func(old model.Finding) bool { return old.Topic.Equal(q) }), f)
		})
	}
	return err
}

func (s *Scanner) atOrBelow(ctx context.Context, c *model.Column, label string) (int64, error) {
	k := s.keyOf(c)
	value, mark := k.text(k.expr), s.dialect.Text(label)
	if k.zoned {
		value, mark = k.expr, s.dialect.Instant(label)
	} else if c.Kind != model.KindText && c.Kind != model.KindBinary {
		as := cmp.Or(k.readAs, c.Type)
		if c.Kind == model.KindInteger || c.Kind == model.KindDecimal {
			as = widened(as, label)
		}
		value, mark = fmt.Sprintf("CAST(%s AS %s)", k.expr, as), fmt.Sprintf("CAST(%s AS %s)", mark, as)
	}
	result, err := s.query(ctx, fmt.Sprintf("SELECT count(*) FROM %s WHERE %s <= %s", s.from, value, mark))
	if err != nil {
		return 0, err
	}
	counts, err := result.counts(1)
	if err != nil {
		return 0, err
	}
	return counts[0], nil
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
	k := s.keyOf(c)
	rowWidth := width{} // even rows need not be read
	if weigh {
		rowWidth = s.width
	}
	sums := make([]string, len(labels))
	for i, label := range labels {
		sums[i] = fmt.Sprintf("count(CASE WHEN v = %s THEN 1 END) AS n%d, CAST(coalesce(sum(CASE WHEN v = %[1]s THEN w END), 0) AS BIGINT) AS w%[2]d",
			s.dialect.Text(label), i)
	}
	result, err := s.query(ctx, fmt.Sprintf("SELECT %s FROM (SELECT %s AS v, %s AS w FROM %s) AS t",
		strings.Join(sums, ", "), k.comparable(), rowWidth, s.from))
	if err != nil {
		return err
	}
	cells, err := result.counts(2 * len(labels))
	if err != nil {
		return err
	}
	for i, label := range labels {
		v := model.WeighedValue{Value: model.Value{Label: label, Rows: cells[2*i]}, Weight: cells[2*i+1]}
		if v.Rows > 0 {
			f.List(v, weigh)
		}
	}
	return nil
}
