package model

import (
	"fmt"
	"regexp"
)

// Definition is a computed column as name=EXPR. It leaves off the parentheses
// that the expression was given, so that it comes out the same when read again.
func (c *Column) Definition() string {
	expr := c.Expr
	if len(expr) >= 2 && expr[0] == '(' {
		expr = expr[1 : len(expr)-1]
	}
	return c.Name + "=" + expr
}

var awkward = regexp.MustCompile(`[^\pL\pN_]+`)

// FreeName is a name for a computed key that is like the one wished for, easy to pick in the tile, and not yet in use.
func (p *Profile) FreeName(wish string) string {
	name := awkward.ReplaceAllString(wish, "_")
	free := name
	for n := 2; p.Spelt(free) != "" || p.Suggestion(free) != nil; n++ {
		free = fmt.Sprintf("%s_%d", name, n)
	}
	return free
}
