package doubt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"skewscope/model/say"
)

// Warning is one thing that is said against an answer.
type Warning struct {
	Code    Code     `json:"code"`
	Message string   `json:"message"`
	Quotes  []string `json:"-"` // the parts of the message that are the user's data
}

// pattern is a message with a %s for each part. Other packages can give only a constant for it, so data can't slip in.
type pattern string

// Part fills one place in a message, and says whether it is data.
type Part struct {
	text   string
	isData bool
}

// Words are our own, or the names of columns and flags. They may be passed on.
func Words(text string) Part { return Part{text: text} }

// Count is a number with its noun.
func Count[T int | int64](n T, noun string) Part { return Words(say.N(n, noun)) }

// Value is a cell's text or a file's name. It is shown in quotes, and is never passed on.
func Value(text string) Part { return Part{text: strconv.Quote(text), isData: true} }

// Cited is longer text that may hold values, such as an engine's error. It is never passed on either.
func Cited(text string) Part { return Part{text: text, isData: true} }

// Warn makes a warning.
func Warn(code Code, message pattern, parts ...Part) Warning {
	w := Warning{Code: code}
	texts := make([]any, len(parts))
	for i, part := range parts {
		texts[i] = part.text
		if part.isData {
			w.Quotes = append(w.Quotes, part.text)
		}
	}
	w.Message = fmt.Sprintf(string(message), texts...)
	return w
}

// List is some warnings, in the order to show them.
type List []Warning

// Has reports whether one has that code.
func (l List) Has(code Code) bool {
	return slices.ContainsFunc(l, func(w Warning) bool { return w.Code == code })
}

// First is the first with some effect, or nil.
func (l List) First(effect Effect) *Warning {
	i := slices.IndexFunc(l, func(w Warning) bool { return w.Code.effect == effect })
	if i < 0 {
		return nil
	}
	return &l[i]
}

// Without leaves out those of some scope.
func (l List) Without(scope Scope) List {
	return slices.DeleteFunc(slices.Clone(l), func(w Warning) bool { return w.Code.scope == scope })
}

// After leaves out those that some steps settle.
func (l List) After(taken ...Step) List {
	isSettled := func(w Warning) bool { return w.Code.settledBy != NoFlag && slices.Contains(taken, w.Code.settledBy) }
	return slices.DeleteFunc(slices.Clone(l), isSettled)
}

// Unquoted is the same warnings without the user's data. A warning can't show that a value has rows enough to be named.
func (l List) Unquoted() (kept List) {
	for _, w := range l {
		message := w.Message
		for _, quote := range w.Quotes {
			message = strings.ReplaceAll(message, quote, "(withheld)")
		}
		kept = append(kept, Warning{Code: w.Code, Message: message})
	}
	return kept
}
