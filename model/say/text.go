package say

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Safe replaces whatever could steer a terminal, or reorder a line, with a
// visible escape.
func Safe(s string) string {
	s = strings.ToValidUTF8(s, "\uFFFD")
	if !strings.ContainsFunc(s, steers) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if steers(r) {
			b.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// SafeLines is Safe for text whose line breaks are meant, such as SQL.
func SafeLines(s string) string {
	lines := strings.Split(strings.ReplaceAll(s, "\r\n", "\n"), "\n")
	for i, line := range lines {
		lines[i] = Safe(strings.ReplaceAll(line, "\t", "    "))
	}
	return strings.Join(lines, "\n")
}

func steers(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// List joins names for a sentence, and counts those past the fifth.
func List(names []string) string {
	const shown = 5
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", List(names[:shown]), len(names)-shown)
	}
	return Safe(strings.Join(names, ", "))
}

// Shorten cuts a long value for use in a sentence.
func Shorten(label string) string {
	const longest = 40
	if runes := []rune(label); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return label
}

// Value keeps a data value that is a word from reading as part of the sentence.
func Value(label string) string {
	label = Shorten(label)
	if strings.IndexFunc(label, unicode.IsLetter) == 0 {
		return `"` + label + `"`
	}
	return label
}

// Sentences joins those that are not empty.
func Sentences(texts ...string) string { return strings.Join(Filled(texts...), " ") }

// Filled leaves out the texts that are empty.
func Filled(texts ...string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// Capital starts text as a sentence, unless it starts with a name or a path.
func Capital(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if word == "" || strings.ContainsAny(word, "./_-") {
		return text
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// Verb agrees with the number of its subjects.
func Verb(subjects int64, plural string) string {
	if subjects == 1 {
		return plural + "s"
	}
	return plural
}
