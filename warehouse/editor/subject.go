package editor

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/sqltext"
)

// subject is what a statement counts, checked as far as can be without an engine.
type subject struct {
	table   []string
	query   sqltext.Query
	columns []model.Column
}

func subjectOf(spec answer.Spec) (s subject, err error) {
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
	return s, checkNames(s.columns)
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
		repeats := slices.ContainsFunc(columns[:i], func(o model.Column) bool { return strings.EqualFold(o.Name, c.Name) })
		if c.Name == "" || repeats {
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

// about is the first section of a column's packed text, by which the result says what it is of.
func (s subject) about(column int) string {
	c := s.columns[column]
	fields := []string{fmt.Sprint(column + 1), fmt.Sprint(len(s.columns)), sqltext.FormatTable(s.table), s.from(), s.query.Text, c.Name, c.Expr}
	for i, field := range fields {
		fields[i] = strings.ReplaceAll(url.QueryEscape(field), "~", "%7E")
	}
	return strings.Join(fields, "!")
}
