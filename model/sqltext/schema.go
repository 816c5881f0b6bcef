package sqltext

import (
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
)

// Schema is the columns that a key can be made from, as far as they are known.
type Schema struct {
	dialect Dialect
	columns relation
}

// SchemaOf is that of a table with these columns.
func (d Dialect) SchemaOf(columns []model.Column) Schema { return Schema{d, relationOf(columns)} }

// UnknownSchema is that of a table whose columns we haven't been told.
func (d Dialect) UnknownSchema() Schema { return Schema{d, unknownTable()} }

// Schema is what a query selects, going by its text alone.
func (q Query) Schema() Schema {
	t := tracer{dialect: q.dialect}
	return Schema{q.dialect, t.query(q.tokens, scope{})}
}

// ParseDerived reads name=EXPR, and refuses what could never be a key. The expression comes back in parentheses.
func (s Schema) ParseDerived(definition string) (name, expr string, err error) {
	name, expr, err = s.dialect.splitDerived(definition)
	if err != nil {
		return "", "", err
	}
	tokens, err := s.dialect.lex(expr)
	if err != nil {
		return "", "", err
	}
	t := tracer{dialect: s.dialect}
	if t.expression(tokens, scope{columns: s.columns}).volatile() || tokens.usesChance() || tokens.hasEmptyWindow() {
		return "", "", errChanges(name)
	}
	return name, expr, nil
}

func (d Dialect) splitDerived(definition string) (name, expr string, err error) {
	name, expr, _ = strings.Cut(definition, "=")
	tokens, err := d.lex(expr)
	switch name = strings.TrimSpace(name); {
	case err != nil:
		return "", "", fmt.Errorf("the expression for %s can't be used: %w", name, err)
	case name == "" || len(tokens) == 0:
		return "", "", fmt.Errorf("%q is not name=EXPR; try bucket=order_id %% 1000", definition)
	case slices.ContainsFunc(tokens, func(t token) bool { return t.text == ";" || t.text == "," && t.depth == 0 }):
		return "", "", fmt.Errorf("%s must be a single expression", name)
	}
	return name, "(" + strings.TrimSpace(expr[:tokens[len(tokens)-1].end]) + ")", nil
}

// RefuseVolatile fails for a column that is built on the clock or on chance.
func (s Schema) RefuseVolatile(name string) error {
	volatile := s.columns.find(name).volatile()
	// An engine names a column that has no alias after its expression.
	spelled, err := s.dialect.lex(name)
	if err == nil && slices.ContainsFunc(s.columns, lineage.volatile) && s.columns.index(strings.ToUpper(name)) < 0 {
		volatile = volatile || spelled.anywhere(spelled.callsClock) || spelled.usesChance()
	}
	if volatile {
		return errChanges(name)
	}
	return nil
}

func errChanges(name string) error {
	return fmt.Errorf("%s would change from one load to the next, and so lose and repeat rows; hash some columns instead", name)
}

// NamesIn lists, in upper case, all that could be a column in an expression. Malformed SQL has none.
func (d Dialect) NamesIn(expr string) (names []string) {
	tokens, err := d.lex(expr)
	if err != nil {
		return nil
	}
	for i, t := range tokens {
		if t.isName && !tokens.isCall(i) {
			names = append(names, t.name)
		}
	}
	return names
}
