package sqltext

import (
	"regexp"
	"strings"
)

// Words is what a statement spells out, in order and without quotes.
type Words struct {
	Names    []string // identifiers, keywords and numbers
	Literals []string // strings
	Whole    bool     // false if the rest was in doubt, and left unread
}

// escapedEnd finds a backslash where a string or a comment could end.
var escapedEnd = regexp.MustCompile(`\\(?:['"\n]|$)`)

// Words tells names from strings, for a caller that must never take a string for a name.
// It stops where engines or their settings could differ on which is which.
func (d Dialect) Words(text string) (w Words) {
	for text != "" {
		lexeme, closed := d.next(text)
		if !closed || d.doubtful(lexeme) {
			return w
		}
		text = text[len(lexeme):]
		switch {
		case isComment(lexeme):
		case d.isQuotedName(lexeme):
			w.Names = append(w.Names, unquote(lexeme))
		case isString(lexeme):
			w.Literals = append(w.Literals, stringBody(lexeme))
		case word.MatchString(lexeme):
			w.Names = append(w.Names, lexeme)
		}
	}
	w.Whole = true
	return w
}

// doubtful reports whether a lexeme may really end elsewhere than it seems to.
func (d Dialect) doubtful(lexeme string) bool {
	switch {
	case escapedEnd.MatchString(lexeme):
		return true
	case isComment(lexeme):
		return strings.HasPrefix(lexeme, "/*") && strings.Contains(lexeme[2:], "/*")
	case isString(lexeme) || d.isQuotedName(lexeme):
		return false
	}
	return strings.ContainsAny(lexeme, "$`") // each quotes in one dialect only
}

func isString(lexeme string) bool {
	return strings.HasSuffix(lexeme, "'") || strings.HasSuffix(lexeme, `"`)
}

// stringBody drops a string's quotes, and any letter before them.
func stringBody(lexeme string) string {
	quote := lexeme[len(lexeme)-1:]
	_, body, _ := strings.Cut(lexeme, quote)
	return strings.ReplaceAll(body, quote, "")
}
