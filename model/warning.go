package model

import (
	"fmt"
	"slices"

	"skewscope/model/say"
)

// Warning is a reason to doubt an answer, and what would settle it.
type Warning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Warn builds a warning from a format.
func Warn(code, format string, args ...any) Warning {
	return Warning{Code: code, Message: fmt.Sprintf(format, args...)}
}

// The codes of a scan's warnings that change how its profile is read.
const (
	WarnQueryWidens = "query_widens" // settled by a size from the user, or by weighing
	WarnRowsChanged = "rows_changed" // lets columns have totals of their own
	WarnRowFilter   = "row_filter"   // settled by the user's word that they see what Domo does
	WarnQueryFails  = "query_fails"  // stands for a query that was redacted
)

const staleSize = "stale_size"

// StaleSize is for statistics that can't be scaled by today's rows. A size from the user settles it.
func StaleSize() Warning {
	return Warn(staleSize, "The size is from table statistics that may be stale, and no row count says how stale. "+
		"Pass --size, or run ANALYZE TABLE … COMPUTE STATISTICS and scan again.")
}

// TinySize is for a size that must have lost its unit.
func TinySize(bytes int64) Warning {
	return Warn("tiny_size", "The size is only %s. Give it with its unit, as in 120GB.", say.N(bytes, "byte"))
}

// RoughWidths is for rows that were weighed as text. It withholds the verdict on a setting that might not fit for that.
func RoughWidths() Warning {
	return Warn("rough_widths", "An earlier skewscope weighed these rows as text, which understates wide ones. For exact figures, run skewscope sql again.")
}

// unsettled are the codes of what could hide a wrong verdict on any key.
var unsettled = []string{
	WarnRowFilter, WarnQueryWidens, staleSize, "tiny_size", "fixed_size", "table_size_unused",
	"header_gaps", "missing_files", "delta_files_differ", "delta_checksum",
	"count_guessed", "counts_as_data", "title_doubtful", "header_doubtful", "total_doubtful",
	"other_sheets", "quote_spans_rows", "single_quotes", "blank_end", "two_spellings", // only in older captures
}

// Withholds reports whether no setting may pass until the warning is settled.
func (w Warning) Withholds() bool { return slices.Contains(unsettled, w.Code) }

// Warned reports whether the profile carries a warning with that code.
func (p *Profile) Warned(code string) bool {
	return slices.ContainsFunc(p.Warnings, func(w Warning) bool { return w.Code == code })
}

// sampleFactor is how many times the source's own size a given one must be to suggest a sample.
const sampleFactor = 4

// Warnings lists what casts doubt on the whole plan.
func (p *Plan) Warnings() []Warning {
	var all []Warning
	size := p.Profile.Size
	if size.Own > 0 && size.Bytes/sampleFactor >= size.Own {
		all = append(all, Warn("sample", "Scaled up from %s: a sample can miss NULLs and heavy values.",
			say.Bytes(float64(size.Own))))
	}
	const tinyCap = 1 << 20 // as in a trial on a few rows
	if size.Origin == SizeFromUser && size.Bytes < max(p.Profile.Rows/100, 1024) && p.Settings.Cap > tinyCap {
		all = append(all, TinySize(size.Bytes))
	}
	if widths := p.Profile.Widths; widths.Uneven() && widths.Rough {
		all = append(all, RoughWidths())
	}
	if p.Profile.Source.Engine == DuckDB && slices.ContainsFunc(p.Profile.Columns, func(c Column) bool { return c.Expr != "" }) {
		all = append(all, Warn("derived_locally",
			"Expressions were measured in DuckDB. The tile runs Databricks SQL, whose functions, hash above all, can differ."))
	}
	share := p.Profile.Share
	widthCounted := size.Origin == SizeFromUser || share != nil && share.ByWidth > 0
	for _, w := range p.Profile.Warnings {
		settled := w.Code == WarnQueryWidens && widthCounted || w.Code == WarnRowFilter && p.Settings.SameAccess
		settled = settled || w.Code == staleSize && size.Given()
		if !settled {
			all = append(all, w)
		}
	}
	switch size.Origin {
	case SizeFromStatistics:
		all = append(all, StaleSize())
	case SizeFromQuery:
		all = append(all, share.warning())
	default:
	}
	var failed []string
	for i := range p.Candidates {
		if a := &p.Candidates[i]; a.Fitness == Failed {
			failed = append(failed, a.Name)
		}
	}
	if len(failed) > 0 {
		all = append(all, Warn("failed_columns", "Not ranked, because the scan failed: %s.", say.List(failed)))
	}
	return all
}

// Cautions lists what to know before using this key, at any loads.
func (a *Candidate) Cautions() []Warning {
	all := append(a.Quirks(), a.riskWarnings()...)
	if a.Fitness == Usable && a.grown.maxValues == 0 {
		room := float64(a.Settings.Cap)/a.TopBytes(1) - 1
		all = append(all, Warn("no_headroom", "No setting survives %s%% growth: the heaviest value alone has %s of room. The recommendation survives half of that.",
			say.Number(a.Settings.Headroom), say.Percent(room)))
	}
	return all
}

// Quirks lists what makes a column's values unreliable, whatever tool uses them.
func (c *Column) Quirks() []Warning {
	var all []Warning
	if c.NullWordRows > 0 && (c.Doubts == nil || !c.Doubts.NullWords) {
		all = append(all, Warn("null_text",
			"A word like NULL, NA, nan or None stands as text in %s. If a file means NULL by it, pass --null.", say.N(c.NullWordRows, "row")))
	}
	all = append(all, c.Doubts.warnings()...)
	if c.Kind == KindFloat && c.State == StateDone {
		all = append(all, Warn("float_key",
			"Floating-point keys are risky: a rounded value or NaN may not match its own rows."))
	}
	if c.Collated() {
		all = append(all, Warn("collated", "Its collation can make one value of several spellings, and the tile may sort them otherwise than by bytes."))
	}
	return all
}
