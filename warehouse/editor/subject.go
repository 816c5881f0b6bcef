package editor

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/forecast"
	"skewscope/model/sqltext"
)

// subject is what a statement counts, checked as far as can be without an engine.
type subject struct {
	table   []string
	query   sqltext.Query
	columns []model.Column
	clock   []model.Column // one column, or a year, a month and a day; or none
}

func subjectOf(spec answer.Spec, clock string) (s subject, err error) {
	s.table, err = sqltext.ParseTable(spec.Source)
	if err != nil {
		return s, err
	}
	schema := dialect.UnknownSchema()
	if spec.Query != "" {
		s.query, err = dialect.ParseQuery(spec.Query)
		if err != nil {
			return s, err
		}
		schema = s.query.Schema()
	}
	s.columns, err = columnsOf(spec, schema)
	if err != nil {
		return s, err
	}
	if err := checkNames(s.columns); err != nil {
		return s, err
	}
	s.clock, err = clockOf(clock, s.columns, schema)
	return s, err
}

// clockOf spells the clock as the columns do, and may find it among the computed ones.
func clockOf(clock string, columns []model.Column, schema sqltext.Schema) (parts []model.Column, err error) {
	if clock == "" || strings.EqualFold(clock, forecast.NoClock) {
		return nil, nil
	}
	for _, name := range clockParts(clock, columns) {
		if name == "" || strings.Contains(name, ",") && placeOf(name, columns) < 0 {
			return nil, fmt.Errorf("--clock: %q is neither a column nor three, such as year,month,day", clock)
		}
		if err := schema.RefuseVolatile(name); err != nil {
			return nil, fmt.Errorf("--clock: %w", err)
		}
		part := model.Column{Name: name}
		if i := placeOf(name, columns); i >= 0 {
			part = columns[i]
		}
		parts = append(parts, part)
	}
	return parts, nil
}

// clockParts splits year,month,day, unless one of the columns is called that.
func clockParts(clock string, columns []model.Column) []string {
	parts := strings.Split(clock, ",")
	if len(parts) != 3 || placeOf(clock, columns) >= 0 {
		parts = []string{clock}
	}
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	return parts
}

func placeOf(name string, columns []model.Column) int {
	return slices.IndexFunc(columns, func(c model.Column) bool { return strings.EqualFold(c.Name, name) })
}

func (s subject) clockName() string {
	var names []string
	for _, part := range s.clock {
		names = append(names, part.Name)
	}
	return strings.Join(names, ",")
}

func columnsOf(spec answer.Spec, schema sqltext.Schema) (columns []model.Column, err error) {
	for _, name := range spec.Columns {
		name = strings.TrimSpace(name)
		if err := schema.RefuseVolatile(name); err != nil {
			return nil, err
		}
		columns = append(columns, model.Column{Name: name})
	}
	for _, definition := range spec.Derive {
		name, expr, err := schema.ParseDerived(definition)
		if err != nil {
			return nil, err
		}
		columns = append(columns, model.Column{Name: name, Expr: expr})
	}
	return columns, nil
}

func checkNames(columns []model.Column) error {
	if len(columns) == 0 {
		return errors.New("name the columns to count, such as --columns order_date,store_id")
	}
	for i, c := range columns {
		if c.Name == "" || placeOf(c.Name, columns) < i {
			return fmt.Errorf("the column name %q is empty or given twice", c.Name)
		}
	}
	return nil
}

func (s subject) from() string {
	if s.query.Text != "" {
		return s.query.From()
	}
	return dialect.Name(s.table...)
}

// about is the first section of a line's packed text, by which the result says what it is of.
func (s subject) about(place int, c model.Column) string {
	lines := len(s.columns) + min(1, len(s.clock))
	fields := []string{fmt.Sprint(place), fmt.Sprint(lines), sqltext.FormatTable(s.table), s.from(), s.query.Text, c.Name, c.Expr}
	for i, field := range fields {
		fields[i] = strings.ReplaceAll(url.QueryEscape(field), "~", "%7E")
	}
	return strings.Join(fields, "!")
}
