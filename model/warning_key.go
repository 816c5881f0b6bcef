package model

import (
	"slices"
	"strings"

	"skewscope/model/doubt"
	"skewscope/model/say"
)

// Cautions lists what to know before using this key in the tile, at any loads.
func (a *Candidate) Cautions() doubt.List {
	all := append(a.Quirks(), a.risks()...)
	if a.Fitness == Usable && a.grown.maxValues == 0 {
		room := float64(a.Settings.Cap)/a.TopBytes(1) - 1
		all = append(all, doubt.Warn(doubt.NoHeadroom,
			"No setting survives %s%% growth: the heaviest value alone has %s of room. The recommendation survives half of that.",
			doubt.Words(say.Number(a.Settings.Headroom)), doubt.Words(say.Percent(room))))
	}
	return all
}

// Quirks lists what makes a key's values unreliable, whatever tool uses them, less what the user has settled.
func (a *Candidate) Quirks() doubt.List {
	var all doubt.List
	isFiller := strings.Contains(a.Expr, "'(null)'") // a computed key's own word for NULL
	isDoubted := a.Doubts != nil && a.Doubts.NullWords
	if a.NullWordRows > 0 && !isDoubted && !isFiller {
		all = append(all, doubt.Warn(doubt.TextLikeNull,
			"A word like NULL, NA, nan or None stands as text in %s. If a file means NULL by it, pass --null.", doubt.Count(a.NullWordRows, "row")))
	}
	all = append(all, a.Doubts.warnings()...)
	if a.Stability == Unproven {
		all = append(all, doubt.Warn(doubt.Unproven,
			"It differed between two statements, and so did other columns. Scan again when the table is not being written to."))
	}
	if a.Kind == KindFloat && a.Measured() {
		all = append(all, doubt.Warn(doubt.FloatKey, "Floating-point keys are risky: a rounded value or NaN may not match its own rows."))
	}
	if a.Collated() {
		all = append(all, doubt.Warn(doubt.Collated,
			"Its collation can make one value of several spellings, and the tile may sort them otherwise than by bytes."))
	}
	return all.After(a.Settings.steps()...)
}

// Doubt is why a key's counts can't be trusted, and what would settle it. It is nil if they can.
func (a *Candidate) Doubt() *doubt.Warning { return a.Quirks().First(doubt.Withholds) }

// risks hold for a partition key, though not for another tool's cursor.
func (c *Column) risks() (all doubt.List) {
	if c.IsMeasure() {
		all = append(all, doubt.Warn(doubt.Measure,
			"It is an amount, not a code: one popular price or a run of zeros can soon outweigh the rest, and a correction moves a row between batches."))
	}
	if c.HoldsLongText() {
		all = append(all, doubt.Warn(doubt.LongText, "Its values are long text, which the tile has to list and compare."))
	}
	if UpdatedInPlace(c.Name) {
		all = append(all, doubt.Warn(doubt.UpdatedInPlace, "By its name it is updated in place, which can move a row between batches during a load."))
	}
	return all
}

func (d *Doubts) warnings() (all doubt.List) {
	if d == nil {
		return nil
	}
	if len(d.Types) > 0 {
		all = append(all, d.typesWarning())
	}
	if d.NullWords {
		all = append(all, doubt.Warn(doubt.NullText,
			"It has a word like NULL, NA, nan or None, which may be a value or a NULL. Pass that word to --null, or --null= if only an empty field is NULL."))
	}
	if d.LongDecimal {
		all = append(all, doubt.Warn(doubt.LongDecimal,
			"Its numbers have too many digits to read exactly, and were read as floating point, so values that share their first 15 digits may count as one. Export it as text."))
	}
	if d.Nanoseconds {
		all = append(all, doubt.Warn(doubt.Nanoseconds,
			"Its times have nanoseconds, and Databricks keeps microseconds, so values counted apart here may be one there. To count them so, cast it to TIMESTAMP with --derive."))
	}
	if d.Collation {
		all = append(all, doubt.Warn(doubt.DeltaCollation,
			"Its text is compared byte for byte here, and Databricks may merge more values by its collation. Open the table as catalog.schema.table."))
	}
	if d.TimeZone {
		all = append(all, doubt.Warn(doubt.TimeZone,
			"Its values go by the session's time zone, and Domo's may be another. Take the day that --suggest gives, or compute it from unix_micros (epoch_us, in a file)."))
	}
	if d.Masked {
		all = append(all, doubt.Warn(doubt.Masked,
			"It has a column mask, so Domo may see other values than you do. If you have Domo's access, pass --same-access."))
	}
	return all
}

func (d *Doubts) typesWarning() doubt.Warning {
	var types []string
	for _, stored := range d.Types {
		types = append(types, strings.Join(say.Filled(stored.Type, stored.File), " in "))
	}
	part := doubt.Words("(" + say.List(types) + ")")
	if slices.ContainsFunc(d.Types, func(t StoredType) bool { return t.File != "" }) {
		part = doubt.Cited("(" + say.List(types) + ")")
	}
	return doubt.Warn(doubt.MixedTypes,
		"Its type differs between files %s, which can split or merge values, as with 1 and 1.0. Export them with one type.", part)
}
