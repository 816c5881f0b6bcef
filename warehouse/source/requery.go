package source

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/sqltext"
)

var errNeedsData = errors.New("needs the data, and this is a replay of statistics")

// Rows is a choice of a table's rows.
type Rows struct {
	Select string // in the source's dialect; empty for the whole table
	Crumb  string // how they differ from the source's own, in a few words
}

// Divide gives the source's rows that have one of some values of a key, and all its other rows.
func (s *Source) Divide(values ...model.Match) (with, without Rows, err error) {
	data, err := s.changeable()
	if err != nil {
		return with, without, err
	}
	conditions, err := data.Matching(values...)
	if err != nil {
		return with, without, err
	}
	source := data.Profile().Source
	with = Rows{Select: sqltext.Where(source, conditions.Has), Crumb: "only " + model.Named(values...)}
	without = Rows{Select: sqltext.Where(source, conditions.Lacks), Crumb: "without " + model.Named(values...)}
	return with, without, nil
}

// CanChangeRows says why the source's rows can't be changed, or returns nil.
func (s *Source) CanChangeRows() error {
	_, err := s.changeable()
	return err
}

func (s *Source) changeable() (*live, error) {
	data, isLive := s.Data.(*live)
	if !isLive {
		return nil, fmt.Errorf("changing the rows %w", errNeedsData)
	}
	return data, nil
}

// Requery opens other rows of the same table, and says what to ask of them in place of some request.
// Rows that were opened before come back with all that was measured of them.
func (s *Source) Requery(ctx context.Context, rows Rows, r answer.Request) (*Source, answer.Request, error) {
	data, err := s.changeable()
	if err != nil {
		return nil, r, err
	}
	other, err := s.requeried(ctx, data, rows)
	if err != nil {
		return nil, r, err
	}
	r, err = s.carriedOver(ctx, r)
	p := other.Evidence().Profile
	if p.Column(r.Key()) == nil {
		r.Keys = nil
	}
	if r.CheckClock(p) != nil {
		r.Clock = ""
	}
	return other, r, err
}

func (s *Source) requeried(ctx context.Context, data *live, rows Rows) (*Source, error) {
	s.mu.Lock()
	other := s.others[rows]
	s.mu.Unlock()
	if other != nil {
		other.retryFailed()
		return other, nil
	}
	scanner, err := data.Requery(ctx, rows.Select)
	if err != nil {
		return nil, err
	}
	trail := append(slices.Clip(data.trail), rows.Crumb)
	spec := s.Spec
	spec.Query = rows.Select
	spec.Columns = nil // the scanner has kept that choice
	spec.Continue = ""
	narrowed := &live{Scanner: scanner, warnings: data.warnings, named: data.named, trail: trail, free: data.free, close: scanner.Close}
	if data.keeper != nil && rows.Crumb == partCrumb { // rows that were clicked on may be one person's
		narrowed.keeper = data.keeper
		narrowed.keeper.resume(ctx, scanner)
	}
	other = New(narrowed, spec)
	other.OnCost = s.OnCost
	s.mu.Lock()
	defer s.mu.Unlock()
	s.others[rows] = other
	return other, nil
}

// carriedOver is a request about other rows. A size that was given for these becomes that of the table under them.
func (s *Source) carriedOver(ctx context.Context, r answer.Request) (answer.Request, error) {
	r.Loads = 0
	r.Earlier = nil
	r.Suggest = false
	r.Deployed = false
	if r.Size == 0 {
		return r, nil
	}
	p := s.Evidence().Profile
	if p.Share != nil && p.Share.ByWidth == 0 && !r.NoWeigh {
		if err := s.Take(ctx, ask.Share{}, answer.Of(r, s.Evidence())); err != nil {
			return r, err
		}
	}
	sized := answer.Of(r, s.Evidence()).Plan.Profile
	r.Size = 0
	r.SizeRows = 0
	switch {
	case sized.Source.Query == "":
		r.TableSize = sized.Size.Bytes
	case sized.Share != nil:
		r.TableSize = int64(min(math.Ceil(float64(sized.Size.Bytes)/sized.Share.Fraction()), float64(model.MaxRows)))
	}
	return r, nil
}

// retryFailed lets whatever failed or was stopped be measured again.
func (s *Source) retryFailed() {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.tried, func(_ string, err error) bool { return err != nil })
}

// OfSelect is the spec of the tile's SELECT, whose source is the table that it starts from.
func OfSelect(spec answer.Spec, text string) (answer.Spec, error) {
	query, err := sqltext.Databricks.ParseQuery(text)
	if err != nil {
		return spec, err
	}
	if fault := query.Fault(); fault != "" {
		return spec, errors.New(fault)
	}
	table := query.Table()
	spec.Source = sqltext.FormatTable(table)
	spec.Query = query.Text
	if table == nil || !namesTable(spec) || spec.Source == "source" {
		return spec, errors.New("its FROM must name a Databricks table; for a file, open that first and press E")
	}
	return spec, nil
}
