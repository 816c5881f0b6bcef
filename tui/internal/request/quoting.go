package request

import (
	"errors"
	"unicode/utf8"

	spec "skewscope/model/answer"
)

const noQuote = "none"

// ParseQuote reads the character that quotes a field.
func ParseQuote(text string) (rune, error) {
	if text == noQuote {
		return spec.NoQuote, nil
	}
	if !isMark(text) {
		return 0, errors.New("it must be one ASCII character, or the word none")
	}
	return rune(text[0]), nil
}

// QuoteText is what ParseQuote reads.
func QuoteText(quote rune) string {
	if quote == spec.NoQuote {
		return noQuote
	}
	return string(quote)
}

// ParseEscape reads the character that makes the next one plain text.
func ParseEscape(text string) (rune, error) {
	if !isMark(text) {
		return 0, errors.New(`it must be one ASCII character, such as '\'`)
	}
	return rune(text[0]), nil
}

func isMark(text string) bool { return len(text) == 1 && text[0] >= ' ' && text[0] < utf8.RuneSelf }
