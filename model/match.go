package model

import (
	"strings"
	"unicode/utf8"

	"skewscope/model/say"
)

// Match picks the rows in which a column has one value, or is NULL, or has any value of one batch.
type Match struct {
	Column string `json:"column"`
	Label  string `json:"label,omitempty"`
	Null   bool   `json:"null,omitempty"`
	Batch  Batch  `json:"batch,omitzero"`
}

// IsBatch reports whether the rows are a batch's, and not one value's.
func (m Match) IsBatch() bool { return m.Batch != Batch{} }

// Name is the value as a list shows it.
func (m Match) Name() string {
	if m.IsBatch() {
		return m.Batch.Name()
	}
	if m.Null {
		return "NULL"
	}
	if m.Label == "NULL" {
		return `"NULL"`
	}
	return quoteBlank(m.Label)
}

// Whole reports whether the label is all of its value, and so can pick that value's rows and no others.
func (m Match) Whole() bool { return utf8.RuneCountInString(m.Label) < MaxLabel }

// Leading lists the rows of a column that are known by name: its NULLs, then its heaviest values by rows and by weight.
func (c *Column) Leading() (all []Match) {
	if c.NullRows > 0 {
		all = append(all, Match{Column: c.Name, Null: true})
	}
	listed := make(map[string]bool)
	add := func(v Value) {
		if !listed[v.Label] {
			listed[v.Label] = true
			all = append(all, Match{Column: c.Name, Label: v.Label})
		}
	}
	for _, v := range c.Heaviest {
		add(v)
	}
	if c.Weights != nil {
		for _, v := range c.Weights.Heaviest {
			add(v.Value)
		}
	}
	return all
}

// Named puts some values of one column into a few words: "NULL dep_time", "carrier UA".
func Named(values ...Match) string {
	column := values[0].Column
	if values[0].IsBatch() {
		return values[0].Name() + " of " + column
	}
	if len(values) == 1 && values[0].Null {
		return "NULL " + column
	}
	var names []string
	for _, m := range values {
		names = append(names, say.Shorten(m.Name()))
	}
	return column + " " + strings.Join(names, ", ")
}
