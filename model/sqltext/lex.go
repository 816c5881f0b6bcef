package sqltext

import (
	"errors"
	"regexp"
	"strings"
)

// token is a word in upper case, a mark, or "'" for anything quoted.
type token struct {
	text  string
	name  string // the text without its quotes
	start int    // its place in the statement
	end   int
	depth int // brackets around it

	isName bool // a word, a number or a quoted identifier
}

// lexemes match one token, comment or run of space at the start of a statement.
// An opening quote that is never closed falls through to the last branch.
var lexemes = [...]*regexp.Regexp{
	Databricks: regexp.MustCompile(`(?s)^(?:\s+|--(?:\\\n|[^\r\n])*|[rR]'[^']*'|[rR]"[^"]*"|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|` + "`(?:[^`]|``)*`" + `|[\pL\pM\pN_]+|.)`),
	DuckDB:     regexp.MustCompile(`(?s)^(?:\s+|--[^\r\n]*|[eE]'(?:[^'\\]|\\.|'')*'|'[^']*'|"(?:[^"]|"")*"|` + "`(?:[^`]|``)*`" + `|[\pL\pM\pN_][\pL\pM\pN_$]*|.)`),
}

var (
	dollarQuote  = regexp.MustCompile(`^\$(?:[\pL_][\pL\pN_]*)?\$`)
	word         = regexp.MustCompile(`^[\pL\pM\pN_][\pL\pM\pN_$]*$`)
	commentMarks = regexp.MustCompile(`/\*|\*/`)
	closers      = map[string]string{"(": ")", "[": "]", "{": "}"}

	errUnbalanced = errors.New("its parentheses don't balance")
)

// lex reads just enough SQL to tell code from strings and comments, and refuses
// text that could reach outside the parentheses it will be put in.
func (d Dialect) lex(text string) (phrase, error) {
	var tokens phrase
	var awaited []string // closing brackets, innermost last
	for at := 0; at < len(text); {
		lexeme, closed := d.next(text[at:])
		if !closed {
			return nil, errors.New("a quote or comment is never closed")
		}
		start := at
		at += len(lexeme)
		name, isName := d.nameIn(lexeme)
		switch {
		case strings.TrimSpace(lexeme) == "" || isComment(lexeme):
			continue
		case strings.ContainsAny(lexeme[len(lexeme)-1:], "'\"`$"):
			lexeme = "'"
		case lexeme == ")" || lexeme == "]" || lexeme == "}":
			if len(awaited) == 0 || awaited[len(awaited)-1] != lexeme {
				return nil, errUnbalanced
			}
			awaited = awaited[:len(awaited)-1]
		}
		tokens = append(tokens, token{text: strings.ToUpper(lexeme), name: name, start: start, end: at, depth: len(awaited), isName: isName})
		if closer, opens := closers[lexeme]; opens {
			awaited = append(awaited, closer)
		}
	}
	if len(awaited) > 0 {
		return nil, errUnbalanced
	}
	return tokens, nil
}

// nameIn unquotes a lexeme, in upper case, and says whether it could name something.
func (d Dialect) nameIn(lexeme string) (name string, isName bool) {
	name = strings.ToUpper(lexeme)
	if d.isQuotedName(name) {
		return unquote(name), true
	}
	return strings.Trim(name, `"`), word.MatchString(lexeme)
}

func (d Dialect) next(text string) (lexeme string, closed bool) {
	if strings.HasPrefix(text, "/*") { // comments nest in both dialects
		open := 0
		for _, mark := range commentMarks.FindAllStringIndex(text, -1) {
			if text[mark[0]] == '/' {
				open++
			} else if open--; open == 0 {
				return text[:mark[1]], true
			}
		}
		return "", false
	}
	if tag := dollarQuote.FindString(text); tag != "" && d == DuckDB {
		body, _, closed := strings.Cut(text[len(tag):], tag)
		return tag + body + tag, closed
	}
	lexeme = lexemes[d].FindString(text)
	return lexeme, lexeme != "'" && lexeme != `"` && lexeme != "`"
}

func isComment(lexeme string) bool {
	return strings.HasPrefix(lexeme, "--") || strings.HasPrefix(lexeme, "/*")
}
