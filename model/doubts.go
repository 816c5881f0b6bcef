package model

import (
	"cmp"
)

// Doubts are the ways in which a column's counts may not be what the tile would find. Each withholds its verdict.
type Doubts struct {
	Types       []StoredType `json:"types,omitempty"`        // set if the files disagree, and no one type holds them all exactly
	LongDecimal bool         `json:"long_decimal,omitempty"` // it has over 38 digits, and was read as floating point
	Nanoseconds bool         `json:"nanoseconds,omitempty"`  // some time is finer than a microsecond
	NullWords   bool         `json:"null_words,omitempty"`   // a file with no types has a word such as NA among its text
	Masked      bool         `json:"masked,omitempty"`       // a column mask may show Domo other values
	Collation   bool         `json:"collation,omitempty"`    // it has one, and was compared byte for byte
	TimeZone    bool         `json:"time_zone,omitempty"`    // it is computed from an instant, by the session's time zone
}

// MadeFrom adds the doubts that pass from a column to whatever is computed from it. Either may be nil.
func (d *Doubts) MadeFrom(input *Doubts) *Doubts {
	if input == nil || !input.Masked && !input.Collation && !input.TimeZone {
		return d
	}
	var all Doubts
	if d != nil {
		all = *d
	}
	all.Masked = all.Masked || input.Masked
	all.Collation = all.Collation || input.Collation
	all.TimeZone = all.TimeZone || input.TimeZone
	return &all
}

// StoredType is a type that a column has in some files, and one of those files.
type StoredType struct {
	Type string `json:"type"`
	File string `json:"file,omitempty"`
}

// DoubtNullWords withholds the verdict on a counted column, if it has a word for NULL among its text.
func (c *Column) DoubtNullWords() {
	if c.NullWordRows == 0 {
		return
	}
	doubts := *cmp.Or(c.Doubts, new(Doubts))
	doubts.NullWords = true
	c.Doubts = &doubts
}
