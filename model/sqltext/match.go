package sqltext

import (
	"fmt"
	"regexp"
	"strings"

	"skewscope/model"
	"skewscope/model/say"
)

// Conditions divide a table's rows in two. Every row meets exactly one of them, whether or not it is NULL.
type Conditions struct{ Has, Lacks string }

// Matching writes the conditions that a column has one of some values, and that it has none of them.
func (d Dialect) Matching(c *model.Column, matches ...model.Match) (Conditions, error) {
	value := c.Expr
	if value == "" {
		value = d.Name(c.Name)
	}
	withNull := false
	var literals []string
	for _, m := range matches {
		if m.Null {
			withNull = true
			continue
		}
		literal, err := d.literal(c, m)
		if err != nil {
			return Conditions{}, err
		}
		literals = append(literals, literal)
	}
	null := Conditions{Has: value + " IS NULL", Lacks: value + " IS NOT NULL"}
	if len(literals) == 0 {
		return null, nil
	}
	listed := among(operand(c, value), literals)
	if withNull {
		return Conditions{Has: "(" + null.Has + " OR " + listed.Has + ")", Lacks: null.Lacks + " AND " + listed.Lacks}, nil
	}
	return Conditions{Has: listed.Has, Lacks: "(" + null.Has + " OR " + listed.Lacks + ")"}, nil
}

// among is met either way only by values that are not NULL.
func among(value string, literals []string) Conditions {
	if len(literals) == 1 {
		return Conditions{Has: value + " = " + literals[0], Lacks: value + " <> " + literals[0]}
	}
	list := "(" + strings.Join(literals, ", ") + ")"
	return Conditions{Has: value + " IN " + list, Lacks: value + " NOT IN " + list}
}

// operand leaves a value as it is where the engine can read its label, so that files can still be skipped.
func operand(c *model.Column, value string) string {
	switch model.KindOf(c.Type) {
	case model.KindBinary:
		return "hex(" + value + ")"
	case model.KindOther:
		return "CAST(" + value + " AS STRING)"
	default:
		return value
	}
}

var (
	plainNumber = regexp.MustCompile(`^[-+]?\d+(\.\d+)?([eE][-+]?\d+)?$`)
	calendarDay = regexp.MustCompile(`^([-+]?\d{4,}-\d\d-\d\d( \(BC\))?|-?infinity)`)
	singleFloat = regexp.MustCompile(`(?i)^(float|real)$`)
)

// literal goes by the column's type and not its kind, since text may sort as numbers.
func (d Dialect) literal(c *model.Column, m model.Match) (string, error) {
	kind := model.KindOf(c.Type)
	isExact := kind == model.KindInteger || kind == model.KindDecimal
	isTruth := strings.EqualFold(m.Label, "true") || strings.EqualFold(m.Label, "false")
	switch {
	case !m.Whole():
		return "", fmt.Errorf("a value of %d characters or more can't be picked out by its text", model.MaxLabel)
	case isExact && plainNumber.MatchString(m.Label), kind == model.KindBoolean && isTruth:
		return m.Label, nil
	case isExact, kind == model.KindBoolean, kind == model.KindNested:
		return "", fmt.Errorf("%s is %s, so %q is no value of it", say.Safe(c.Name), c.Type, m.Label)
	case kind == model.KindDate && calendarDay.FindString(m.Label) != m.Label, kind.Temporal() && !calendarDay.MatchString(m.Label):
		return "", fmt.Errorf("%s is %s, so %q is no value of it; write a date as 2026-01-31", say.Safe(c.Name), c.Type, m.Label)
	case d.IsInstant(c.Type):
		return d.Instant(m.Label), nil
	case singleFloat.MatchString(c.Type): // as a double, 0.1 would be another number
		return "CAST(" + d.Text(m.Label) + " AS FLOAT)", nil
	case kind == model.KindFloat:
		return "CAST(" + d.Text(m.Label) + " AS DOUBLE)", nil
	}
	return d.Text(m.Label), nil
}
