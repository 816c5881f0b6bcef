package discreet

import (
	"regexp"

	"skewscope/model"
)

// column copies a column's figures, and the values that its rule allows.
func (f *filter) column(c *model.Column) model.Column {
	rule := f.ruleOf(c.Name)
	kept := Figures(c)
	kept.Expr = c.Expr
	lost := false
	names := func(v model.Value) bool {
		lost = lost || !rule.names(v)
		return rule.names(v)
	}
	kept.Heaviest = leading(c.Heaviest, names)
	if namesEvery(c, names) {
		kept.Labels = c.Labels
	}
	needsEnds := f.needs.of(c) == Ends
	if c.Least != nil && (needsEnds || names(*c.Least)) {
		kept.Least = c.Least
	}
	if c.Greatest != nil && (needsEnds || names(*c.Greatest)) {
		kept.Greatest = c.Greatest
	}
	if c.Weights != nil {
		kept.Weights.Heaviest = leading(c.Weights.Heaviest, func(v model.WeighedValue) bool { return names(v.Value) })
	}
	for _, t := range c.Trends {
		kept.Trends = append(kept.Trends, trend(t, names))
	}
	kept.Withheld = c.Withheld
	if lost {
		kept.Withheld = withheld(c)
	}
	return kept
}

// Figures is a column with none of its values, and no text but its name and type.
func Figures(c *model.Column) model.Column {
	kept := model.Column{
		Name: c.Name, Type: plainType(c), Kind: c.Kind, Role: c.Role, State: c.State,
		NotNull: c.NotNull, Stability: c.Stability, Spread: c.Spread, Ranged: c.Ranged, Doubts: doubts(c.Doubts),
		Rows: c.Rows, NullRows: c.NullRows, Histogram: c.Histogram, Ordered: c.Ordered,
		EmptyRows: c.EmptyRows, NullWordRows: c.NullWordRows,
	}
	if w := c.Weights; w != nil {
		kept.Weights = &model.Weights{Total: w.Total, Bins: w.Bins, Ordered: w.Ordered, WithKey: w.WithKey}
	}
	if c.Failure != "" { // an engine's error can hold a value or a path anywhere
		kept.Failure = Withheld
	}
	return kept
}

// withheld keeps what a column's values showed, before they lose their names.
func withheld(c *model.Column) *model.Withheld {
	return &model.Withheld{Amounts: c.IsMeasure(), LongText: c.HoldsLongText()}
}

var typeWord = regexp.MustCompile(`^[A-Za-z_]*`)

// plainType drops a type's members: an ENUM lists values, and so can a STRUCT made from JSON keys.
func plainType(c *model.Column) string {
	if c.Kind == model.KindOther || c.Kind == model.KindNested {
		return typeWord.FindString(c.Type)
	}
	return c.Type
}

func doubts(d *model.Doubts) *model.Doubts {
	if d == nil {
		return nil
	}
	kept := &model.Doubts{
		LongDecimal: d.LongDecimal, Nanoseconds: d.Nanoseconds, NullWords: d.NullWords, Masked: d.Masked, Collation: d.Collation, TimeZone: d.TimeZone,
	}
	for _, stored := range d.Types {
		column := model.Column{Type: stored.Type, Kind: model.KindOf(stored.Type)}
		kept.Types = append(kept.Types, model.StoredType{Type: plainType(&column)})
	}
	return kept
}

func namesEvery(c *model.Column, names func(model.Value) bool) bool {
	for i, label := range c.Labels {
		if !names(model.Value{Label: label, Rows: c.Ordered[i]}) {
			return false
		}
	}
	return true
}

// trend keeps every riser's figures, so that the forecast is the same.
func trend(t model.Trend, names func(model.Value) bool) model.Trend {
	kept := model.Trend{Clock: t.Clock, Life: t.Life, Turns: t.Turns}
	for _, r := range t.Risers {
		riser := model.Riser{Unnamed: true, Age: r.Age, Idle: r.Idle, Bulk: r.Bulk, Weeks: r.Weeks, Weights: r.Weights}
		riser.Rows = r.Rows
		riser.Weight = r.Weight
		if !r.Unnamed && names(r.Value) {
			riser.Label = r.Label
			riser.Unnamed = false
		}
		kept.Risers = append(kept.Risers, riser)
	}
	return kept
}
