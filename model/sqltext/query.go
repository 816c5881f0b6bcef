package sqltext

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"skewscope/model/doubt"
)

// Query is the user's own SELECT, checked. The zero value stands for no query.
type Query struct {
	Text  string // without a final semicolon
	Joins bool

	dialect Dialect
	tokens  phrase
	cte     bool
	aliases []string // in upper case
}

// beforeColumn matches the tokens after which a name is read, and not defined.
var beforeColumn = regexp.MustCompile(`^(?:SELECT|DISTINCT|ALL|WHERE|HAVING|BY|ON|AND|OR|NOT|CASE|WHEN|THEN|ELSE|[-+*/%|<>=,.(])$`)

// ParseQuery accepts one SELECT that only reads.
func (d Dialect) ParseQuery(text string) (Query, error) {
	refuse := func(why string) (Query, error) {
		return Query{}, fmt.Errorf("--query takes a single SELECT, but %s", why)
	}
	tokens, err := d.lex(text)
	if err != nil {
		return refuse(err.Error())
	}
	for len(tokens) > 0 && tokens[len(tokens)-1].text == ";" {
		tokens = tokens[:len(tokens)-1]
	}
	first := slices.IndexFunc(tokens, func(t token) bool { return t.text != "(" })
	if first < 0 || tokens[first].text != "SELECT" && tokens[first].text != "WITH" {
		return refuse("this starts with something else")
	}
	q := Query{Text: strings.TrimSpace(text[:tokens[len(tokens)-1].end]), dialect: d, tokens: tokens}
	inFrom := make(map[int]bool) // by depth
	for i, t := range tokens {
		if i > 0 && !beforeColumn.MatchString(tokens[i-1].text) {
			q.aliases = append(q.aliases, t.name)
		}
		switch t.text {
		case ";":
			return refuse("this holds more than one statement")
		case "INSERT", "UPDATE", "DELETE", "MERGE", "COPY":
			// These are also column names; only after a CTE, or inside one, are they commands.
			if before := tokens[i-1].text; q.cte && (before == ")" || before == "(" && i > 1 && tokens[i-2].text == "AS") {
				return refuse("this one writes")
			}
		case "WITH":
			q.cte = q.cte || i == 0 || tokens[i-1].text == "("
		case "JOIN", "LATERAL":
			q.Joins = true
		case ",":
			q.Joins = q.Joins || inFrom[t.depth]
		case "FROM", "SELECT", "WHERE", "GROUP", "ORDER", "WINDOW":
			inFrom[t.depth] = t.text == "FROM"
		case "(", "[", "{":
			inFrom[t.depth+1] = false
		}
	}
	return q, nil
}

// From is the query as an item of a FROM.
func (q Query) From() string { return "(\n" + q.Text + "\n) AS q" }

// AtVersion is a Delta table as an item of a FROM, at one version.
func AtVersion(from, version string) string { return from + " VERSION AS OF " + version }

// MayRedefine reports whether a name may no longer mean the source's column.
func (q Query) MayRedefine(name string) bool {
	return slices.Contains(q.aliases, strings.ToUpper(name))
}

// Warnings say what in the query would trouble the tile.
func (q Query) Warnings() (warnings doubt.List) {
	if q.cte {
		warnings = append(warnings, doubt.Warn(doubt.QueryCTE, cteFault))
	}
	if q.tokens.usesChance() {
		warnings = append(warnings, doubt.Warn(doubt.Volatile,
			"The query uses a sample, or random or generated values. Each load runs it again, so it can lose and repeat rows."))
	}
	if q.tokens.dependsOnOrder() {
		warnings = append(warnings, doubt.Warn(doubt.UnstableOrder,
			"The query keeps rows by their place, so each load can see different ones. Choose them with WHERE, or with QUALIFY row_number()."))
	}
	return warnings
}
