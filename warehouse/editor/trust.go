package editor

import (
	"strings"

	"skewscope/model"
	"skewscope/model/sqltext"
)

// tiesSQL counts the ties in the windows that a key is built on, and in those that may choose the rows.
func (s subject) tiesSQL(ties sqltext.Ties, key *model.Column) string {
	return "concat(" + sumSQL(ties.Of(key, s.from())) + ", '!', " + sumSQL(ties.Rows) + ")"
}

func sumSQL(counts []sqltext.TieCount) string {
	terms := []string{"0"}
	for _, count := range counts {
		terms = append(terms, "("+string(count)+")")
	}
	return strings.Join(terms, " + ")
}

// trust reads whether a key is the same on every load: those ties, and the columns that are instants.
func (u *unpacker) trust(r *resultRow, section string) {
	fields := u.split(section, "!", 3)
	if u.number(fields[0]) > 0 {
		r.column.Stability = model.Tied
	}
	r.rowsTied = u.number(fields[1]) > 0
	for name := range strings.SplitSeq(u.text(fields[2]), ",") {
		r.instants = append(r.instants, model.Column{Name: name, Type: "timestamp"})
	}
}
