package model

import (
	"slices"

	"skewscope/model/doubt"
	"skewscope/model/say"
)

// TinySize is for a size that must have lost its unit.
func TinySize(bytes int64) doubt.Warning {
	return doubt.Warn(doubt.TinySize, "The size is only %s. Give it with its unit, as in 120GB.", doubt.Count(bytes, "byte"))
}

// Warnings lists what is said against the whole plan, whether or not the user has settled it.
func (p *Plan) Warnings() doubt.List {
	return slices.Concat(p.givenSizeWarnings(), p.measuringWarnings(), p.Profile.Warnings, p.Profile.sizeWarnings(), p.failureWarnings())
}

// Steps lists what the user has said that settles doubts.
func (p *Plan) Steps() []doubt.Step {
	steps := p.Settings.steps()
	size := p.Profile.Size
	if size.Given() {
		steps = append(steps, doubt.Sized)
	}
	if p.Profile.Widths == nil {
		steps = append(steps, doubt.AsEven)
	}
	isWeighedQuery := p.Profile.Share != nil && p.Profile.Share.ByWidth > 0
	if size.Origin == SizeFromUser || isWeighedQuery {
		steps = append(steps, doubt.RowsSized)
	}
	return steps
}

func (s Settings) steps() []doubt.Step {
	if s.SameAccess {
		return []doubt.Step{doubt.SameAccess}
	}
	return nil
}

func (p *Plan) givenSizeWarnings() (all doubt.List) {
	const (
		sampleFactor = 4       // times the source's own size
		tinyCap      = 1 << 20 // as in a trial on a few rows
	)
	size := p.Profile.Size
	if size.Own > 0 && size.Bytes/sampleFactor >= size.Own {
		own := doubt.Words(say.Bytes(float64(size.Own)))
		all = append(all, doubt.Warn(doubt.Sample, "Scaled up from %s: a sample can miss NULLs and heavy values.", own))
	}
	isTiny := size.Bytes < max(p.Profile.Rows/100, 1024)
	if size.Origin == SizeFromUser && isTiny && p.Settings.Cap > tinyCap {
		all = append(all, TinySize(size.Bytes))
	}
	return all
}

func (p *Plan) measuringWarnings() (all doubt.List) {
	if widths := p.Profile.Widths; widths.Uneven() && widths.Rough {
		all = append(all, doubt.Warn(doubt.RoughWidths,
			"An earlier skewscope weighed these rows as text, which understates wide ones. Run skewscope sql again, and download its result."))
	}
	isComputed := func(c Column) bool { return c.Expr != "" }
	if p.Profile.Source.Engine == DuckDB && slices.ContainsFunc(p.Profile.Columns, isComputed) {
		all = append(all, doubt.Warn(doubt.DerivedLocally,
			"Expressions were measured in DuckDB. The tile runs Databricks SQL, whose functions, hash above all, can differ."))
	}
	return all
}

func (p *Profile) sizeWarnings() doubt.List {
	switch p.Size.Origin {
	case SizeFromStatistics:
		return doubt.List{StaleSize()}
	case SizeFromQuery:
		return doubt.List{p.Share.warning()}
	default:
		return nil
	}
}

// StaleSize is for statistics that can't be scaled by today's rows.
func StaleSize() doubt.Warning {
	return doubt.Warn(doubt.StaleSize, "The size is from table statistics that may be stale, and no row count says how stale. "+
		"Pass --size, or run ANALYZE TABLE … COMPUTE STATISTICS and scan again.")
}

func (p *Plan) failureWarnings() doubt.List {
	var failed []string
	for i := range p.Candidates {
		if a := &p.Candidates[i]; a.Fitness == Failed {
			failed = append(failed, a.Name)
		}
	}
	if len(failed) == 0 {
		return nil
	}
	return doubt.List{doubt.Warn(doubt.FailedColumns, "Not ranked, because the scan failed: %s.", doubt.Words(say.List(failed)))}
}
