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
)

// Warned reports whether the profile carries a warning with that code.
func (p *Profile) Warned(code string) bool {
	return slices.ContainsFunc(p.Warnings, func(w Warning) bool { return w.Code == code })
}

const (
	sampleFactor = 4    // a given size this many times the source's own suggests a sample
	manyBatches  = 1000 // each batch is a query of its own
)

// Warnings lists what casts doubt on the whole plan.
func (p *Plan) Warnings() []Warning {
	var all []Warning
	size := p.Profile.Size
	if size.Own > 0 && size.Bytes/sampleFactor >= size.Own {
		all = append(all, Warn("sample", "Scaled up from %s: a sample can miss NULLs and heavy values.",
			say.Bytes(float64(size.Own))))
	}
	if size.Origin == SizeFromUser && size.Bytes < max(p.Profile.Rows/10, 1024) {
		all = append(all, Warn("tiny_size", "The size is only %s. Is its unit missing, as in 120GB?", say.N(size.Bytes, "byte")))
	}
	if widths := p.Profile.Widths; widths.Uneven() && widths.Rough {
		all = append(all, Warn("rough_widths", "Rows were weighed as text, which can understate wide rows by a tenth or so; leave that much margin."))
	}
	if p.Profile.Source.Engine == DuckDB && slices.ContainsFunc(p.Profile.Columns, func(c Column) bool { return c.Expr != "" }) {
		all = append(all, Warn("derived_locally",
			"Expressions were measured in DuckDB. The tile runs Databricks SQL, whose functions, hash above all, can differ."))
	}
	share := p.Profile.Share
	widthCounted := size.Origin == SizeFromUser || share != nil && share.ByWidth > 0
	for _, w := range p.Profile.Warnings {
		if w.Code != WarnQueryWidens || !widthCounted {
			all = append(all, w)
		}
	}
	switch size.Origin {
	case SizeFromStatistics:
		all = append(all, Warn("stale_size", "The size is from table statistics, which may be stale; --size overrides it."))
	case SizeFromQuery:
		all = append(all, share.warning(size))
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

// Warnings lists what to know before using this column at its recommended loads.
func (a *Candidate) Warnings() []Warning {
	all := a.Cautions()
	if a.Fitness != Usable {
		return all
	}
	if a.Unweighed {
		return append(all, Warn("unweighed", "It has not been weighed, so these figures are by rows alone, and it may need more loads."))
	}
	if line, risky := a.OtherReading(a.Recommended); risky && !a.Settings.Settled {
		all = append(all, Warn("other_reading", "%s `skewscope probe` can tell which Domo means.", line))
	}
	return all
}

// Cautions is the part of Warnings that holds at any loads.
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
	if c.NullWordRows > 0 {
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

// OtherReading says in one line what the reading not chosen would make of
// loads, and whether that is over the cap or too many batches.
func (a *Candidate) OtherReading(loads int64) (line string, risky bool) {
	s := a.Under(a.Settings.Reading.Other(), loads)
	meaning := "values per batch"
	if s.Reading == ReadBatches {
		meaning = "batches"
	}
	outcome := "fits too"
	switch {
	case !a.now.survives(s.Reading, loads):
		outcome, risky = "over the cap", true
	case s.Batches > manyBatches && !a.FitsWhole():
		outcome, risky = "very many", true
	case !a.At(loads).Fits:
		outcome = "fits"
	}
	return fmt.Sprintf("If loads mean %s: %s, up to %s; %s.", meaning,
		say.N(s.Batches, "batch"), say.Bytes(s.WorstBytes), outcome), risky
}
