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

// SizeUnder is the table's size as the tile would load it by some key. The tile's SELECT adds a computed key to every row.
func (p *Profile) SizeUnder(key *Column) Size {
	switch {
	case key.Expr == "" || !p.Widths.Known():
		return p.Size
	case !key.addsVaryingBytes():
		return p.SizeWith(float64(FixedWidth(key.Type)))
	case p.Unweighed(key) || key.Rows == 0:
		return p.Size
	}
	loadedWidth := float64(key.Weights.Total) / float64(key.Rows)
	return p.SizeWith(loadedWidth - p.Widths.Mean())
}

// SizeWith is the table's size with so many more decoded bytes in each row. It is unchanged if rows are not weighed.
func (p *Profile) SizeWith(addedWidth float64) Size {
	if !p.Widths.Known() || p.Widths.Total == 0 || addedWidth <= 0 {
		return p.Size
	}
	return p.Size.times(1 + addedWidth/p.Widths.Mean())
}

// addsVaryingBytes reports whether a key is computed, and only weighing can tell what it adds to a row.
func (c *Column) addsVaryingBytes() bool { return c.Expr != "" && FixedWidth(c.Type) == 0 }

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
