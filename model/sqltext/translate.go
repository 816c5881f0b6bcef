package sqltext

import "strings"

// ForTile spells some SQL as Databricks does. It translates quotes, since "name" would be a string there,
// and all that skewscope itself writes for DuckDB: hashes and instants. Other functions are left as they are.
func (d Dialect) ForTile(text string) string {
	text = d.requote(text)
	for more := d == DuckDB; more; {
		text, more = translateFirst(text)
	}
	return text
}

// requote quotes names and strings as Databricks does.
func (d Dialect) requote(text string) string {
	var out strings.Builder
	for text != "" {
		lexeme, closed := d.next(text)
		if !closed {
			break
		}
		isDuckString := d == DuckDB && lexeme[0] == '\''
		for isDuckString && strings.HasPrefix(text[len(lexeme):], "'") { // a doubled quote is lexed as two strings
			more, _ := d.next(text[len(lexeme):])
			lexeme += more
		}
		text = text[len(lexeme):]
		switch {
		case d.isQuotedName(lexeme):
			lexeme = Databricks.Name(unquote(lexeme))
		case isDuckString:
			lexeme = Databricks.Text(strings.ReplaceAll(lexeme[1:len(lexeme)-1], "''", "'"))
		}
		out.WriteString(lexeme)
	}
	return out.String() + text
}

// Databricks' names for DuckDB's types and functions.
var (
	tileTypes     = map[string]string{"UBIGINT": "BIGINT", "TIMESTAMPTZ": "TIMESTAMP"}
	tileFunctions = map[string]string{"EPOCH_US": "unix_micros"}
)

// translateFirst replaces the first thing that only DuckDB has, in text that is quoted for Databricks.
func translateFirst(text string) (translated string, found bool) {
	p, err := Databricks.lex(text)
	if err != nil {
		return text, false
	}
	for i, t := range p {
		isCall := p.is(i+1, "(") && !p.is(i-1, ".")
		isType := p.is(i-1, ":") || p.is(i-1, "AS") && p.is(i+1, ")") || p.is(i+1, "'")
		switch {
		case isCall && t.text == "HASH":
			return p.translateHash(text, i), true
		case isCall && tileFunctions[t.text] != "":
			return p.replace(text, i, i, tileFunctions[t.text]), true
		case isType && tileTypes[t.text] != "":
			return p.replace(text, i, i, tileTypes[t.text]), true
		}
	}
	return text, false
}

// translateHash keeps the call at i from being negative, as DuckDB's never is.
// A suggested hash comes out just as it is suggested for Databricks.
func (p phrase) translateHash(text string, i int) string {
	end := p.after(i + 1)
	hash := "xxhash64" + text[p[i].end:p[end-1].end]
	isOperand := p.is(i-1, "*", "/", "%", "-") // and so is taken before the remainder is
	switch {
	case p.spells(i-2, "CAST (") && p.spells(end, "% CAST ( ? AS UBIGINT ) AS BIGINT )"):
		return p.replace(text, i-2, end+9, "pmod("+hash+", "+p[end+3].text+")")
	case p.spells(end, "% ?") && !isOperand && !p.is(end+2, ".", ":"):
		return p.replace(text, i, end+1, "pmod("+hash+", "+p[end+1].text+")")
	}
	return p.replace(text, i, end-1, "("+hash+" & 9223372036854775807)")
}

// spells reports whether the tokens from i on are those of a pattern, in which ? is any number.
func (p phrase) spells(i int, pattern string) bool {
	for n, want := range strings.Fields(pattern) {
		isNumber := p.isName(i+n) && plainNumber.MatchString(p[i+n].text)
		if !p.is(i+n, want) && (want != "?" || !isNumber) {
			return false
		}
	}
	return true
}

// replace puts other text in place of the tokens from first to last.
func (p phrase) replace(text string, first, last int, with string) string {
	return text[:p[first].start] + with + text[p[last].end:]
}
