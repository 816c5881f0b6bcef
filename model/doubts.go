package model

import (
	"cmp"

	"skewscope/model/say"
)

// Doubts are the ways in which a column's counts may not be what the tile would find. Each withholds its verdict.
type Doubts struct {
	Types       []StoredType `json:"types,omitempty"`        // set if the files disagree, and no one type holds them all exactly
	LongDecimal bool         `json:"long_decimal,omitempty"` // it has over 38 digits, and was read as floating point
	Nanoseconds bool         `json:"nanoseconds,omitempty"`  // some time is finer than a microsecond
	NullWords   bool         `json:"null_words,omitempty"`   // a file with no types has a word such as NA among its text
	Masked      bool         `json:"masked,omitempty"`       // a column mask may show Domo other values
	Collation   bool         `json:"collation,omitempty"`    // it has one, and was compared byte for byte
}

// MadeFrom adds the doubts that pass from a column to whatever is computed from it. Either may be nil.
func (d *Doubts) MadeFrom(input *Doubts) *Doubts {
	if input == nil || !input.Masked && !input.Collation {
		return d
	}
	var all Doubts
	if d != nil {
		all = *d
	}
	all.Masked = all.Masked || input.Masked
	all.Collation = all.Collation || input.Collation
	return &all
}

// StoredType is a type that a column has in some files, and one of those files.
type StoredType struct {
	Type string `json:"type"`
	File string `json:"file,omitempty"`
}

func (d *Doubts) warnings() []Warning {
	if d == nil {
		return nil
	}
	var all []Warning
	if len(d.Types) > 0 {
		all = append(all, Warn("mixed_types",
			"Its type differs between files (%s), which can split or merge values, as with 1 and 1.0. Export them with one type.",
			d.listTypes()))
	}
	if d.NullWords {
		all = append(all, Warn("null_text",
			"It has a word like NULL, NA, nan or None, which may be a value or a NULL. Pass that word to --null, or --null= if only an empty field is NULL."))
	}
	if d.LongDecimal {
		all = append(all, Warn("long_decimal",
			"Its numbers have too many digits to read exactly, and were read as floating point, so values that share their first 15 digits may count as one. Export it as text."))
	}
	if d.Nanoseconds {
		all = append(all, Warn("nanoseconds",
			"Its times have nanoseconds, and Databricks keeps microseconds, so values counted apart here may be one there. To count them so, cast it to TIMESTAMP with --derive."))
	}
	if d.Collation {
		all = append(all, Warn("delta_collation",
			"Its text is compared byte for byte here, and Databricks may merge more values by its collation. Open the table as catalog.schema.table."))
	}
	return all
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

// Doubt is why a key's counts can't be trusted, and what would settle it. It is nil if they can.
func (a *Candidate) Doubt() *Warning {
	all := a.Doubts.warnings()
	if a.masked() {
		all = append(all, Warn("masked", "It has a column mask, so Domo may see other values than you do. If you have Domo's access, pass --same-access."))
	}
	if a.Stability == Unproven {
		all = append(all, Warn("unproven", "It differed between two statements, and so did other columns. Scan again when the table is not being written to."))
	}
	if len(all) == 0 {
		return nil
	}
	return &all[0]
}

func (a *Candidate) masked() bool {
	return a.Doubts != nil && a.Doubts.Masked && !a.Settings.SameAccess
}

func (d *Doubts) listTypes() string {
	var list []string
	for _, stored := range d.Types {
		text := stored.Type
		if stored.File != "" {
			text += " in " + stored.File
		}
		list = append(list, text)
	}
	return say.List(list)
}
