package answer

import (
	"regexp"
	"strings"

	"skewscope/model"
	"skewscope/model/sqltext"
)

// firstField matches the start of a struct's type as either engine spells it, STRUCT(id BIGINT) or struct<id:bigint>, up to the field's own.
var firstField = regexp.MustCompile("^(?i:struct)[(<](\"(?:[^\"]|\"\")+\"|`(?:[^`]|``)+`|[^ :]+)[ :]+")

var plainName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// reachInto is the argument of a --derive that takes a field from a nested column, as a shell needs it.
// It is the first field where the type names one.
func reachInto(c *model.Column, d sqltext.Dialect) string {
	expr := c.Name
	if !plainName.MatchString(expr) {
		expr = d.Name(expr)
	}
	rest := c.Type
	for m := firstField.FindStringSubmatch(rest); m != nil; m = firstField.FindStringSubmatch(rest) {
		expr += "." + m[1]
		rest = rest[len(m[0]):]
	}
	switch {
	case c.Type == "JSON" && plainName.MatchString(expr):
		return `"k=` + expr + `->>'FIELD'"`
	case c.Type == "JSON":
		expr += "->>'FIELD'"
	case rest == c.Type:
		expr += ".FIELD"
	}
	if plainName.MatchString(strings.ReplaceAll(expr, ".", "")) {
		return "k=" + expr
	}
	return "'k=" + strings.ReplaceAll(expr, "'", `'\''`) + "'"
}
