package infer

import (
	"fmt"
	"regexp"
)

// figurePattern is digits with the marks of an amount or a time of day, and at most a currency or a short unit.
const figurePattern = ` *[-+(]?(?:[A-Z]{0,2}\p{Sc} ?|[A-Z]{3} )?-?[.,]?\d[-\d.,:/'’\p{Zs}]*` +
	`(?:[eE][-+]?\d+|[%\p{Sc}]|[AaPp][Mm]| [A-Za-z]{1,3})?\)? *`

var figure = regexp.MustCompile(`^` + figurePattern + `$`)

// figures stay as they are spelt, since 1,500 may be either of two numbers. A gap among them is still NULL.
type figures struct{ plain }

func (figures) test(value, _ string) string {
	return fmt.Sprintf("regexp_full_match(%s, %s)", value, dialect.Text(figurePattern))
}
