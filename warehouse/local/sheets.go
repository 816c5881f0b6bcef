package local

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"skewscope/fixtures/sheet"
	"skewscope/model/answer"
	"skewscope/model/doubt"
	"skewscope/model/say"
	"skewscope/warehouse"
)

// part is a sheet whose rows are in a working copy.
type part struct {
	*sheet.Sheet
	index  int // of its file
	path   string
	places []int // of its columns in "raw"
}

func (e *Engine) loadSheets(ctx context.Context, t *warehouse.Table) error {
	t.Untyped = !e.spec.Rules().Settled()
	format := e.spec.Text
	if format.LastLine > 0 && len(e.set.files) > 1 {
		return errors.New("--last-line would cut every file at one line; open one file, or leave the flag out")
	}
	parts, err := e.loadParts(ctx, t, format)
	hasBackslashes := slices.ContainsFunc(parts, func(p *part) bool { return p.Backslashed })
	if _, isMisread := errors.AsType[misread](err); isMisread && hasBackslashes && format.Escape == 0 { // as Spark writes quotes
		format.Escape = '\\'
		parts, err = e.loadParts(ctx, t, format)
	}
	for _, p := range parts {
		for _, w := range p.Warnings {
			if !t.Warnings.Has(w.Code) {
				t.Warnings = append(t.Warnings, w)
			}
		}
	}
	return err
}

// misread is a failure to tokenize the rows, which another dialect may mend.
type misread struct{ error }

func (m misread) Unwrap() error { return m.error }

// loadParts makes "source". It returns the parts even if DuckDB refuses one.
func (e *Engine) loadParts(ctx context.Context, t *warehouse.Table, format answer.TextFormat) ([]*part, error) {
	defer e.removeCopies()
	parts, err := e.copyParts(ctx, format)
	if err != nil {
		return nil, err
	}
	columns := e.placeColumns(parts)
	if err := sheet.CheckWidth(len(columns)); err != nil {
		return nil, err
	}
	if e.loadPlainParts(ctx, t, parts) {
		return parts, nil
	}
	if err := e.insertParts(ctx, parts, len(columns)); err != nil {
		return parts, misread{err}
	}
	e.removeCopies()
	for _, p := range parts {
		if err := e.dropTotals(ctx, p); err != nil {
			return nil, err
		}
	}
	noteLacking(t, parts, columns)
	return parts, e.typeRaw(ctx, t, columns)
}

// loadPlainParts tries one pass, if the parts are alike and each line may be a row.
func (e *Engine) loadPlainParts(ctx context.Context, t *warehouse.Table, parts []*part) bool {
	var lines int64
	for _, p := range parts {
		lines += p.Lines
		if !p.isLike(parts[0]) || p.Lead != nil || p.Summaries != nil || p.BlankAtEnd > 0 || p.CheckRows(p.Lines) != nil {
			return false
		}
	}
	columns := e.placeColumns(parts)
	rows, ok := e.typeAtOnce(ctx, t, columns, "("+selection(parts)+")")
	if !ok || rows != lines {
		return false
	}
	noteTypes(t, columns)
	return true
}

func noteLacking(t *warehouse.Table, parts []*part, columns []*rawColumn) {
	files := make([]int, len(columns))
	for _, p := range parts {
		for _, place := range p.places {
			files[place]++
		}
	}
	var partial []string
	for place, c := range columns {
		if files[place] < len(parts) && !c.spare {
			partial = append(partial, c.name)
		}
	}
	if len(partial) > 0 {
		t.Warnings = append(t.Warnings, doubt.Warn(doubt.ColumnsDiffer, "Some files lack %s, so their rows were counted as NULL there.", doubt.Words(someNames(partial))))
	}
}

func (e *Engine) copyParts(ctx context.Context, format answer.TextFormat) (parts []*part, err error) {
	var headers []header
	for i := range e.set.files {
		p, err := e.copyPart(ctx, i, format)
		othersRemain := len(parts) > 0 || i+1 < len(e.set.files)
		if errors.Is(err, sheet.ErrEmpty) && othersRemain { // writers compress an empty partition too
			continue
		} else if err != nil {
			return nil, e.inFile(i, err)
		}
		parts = append(parts, p)
		headers = append(headers, header{e.set.files[i].name, p.named()})
	}
	if err := checkOneTable(headers, sharesAll); err != nil {
		return nil, fmt.Errorf("%w, or pass --no-header if they have no column names", err)
	}
	return parts, checkNoLookup(headers)
}

func (e *Engine) copyPart(ctx context.Context, index int, format answer.TextFormat) (*part, error) {
	path := e.set.files[index].path
	e.textUse = e.textUse.With(path)
	s, err := sheet.Open(path, format)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	s.IsPart = len(e.set.files) > 1
	p := &part{Sheet: s, index: index}
	p.path, err = e.workingCopy(ctx, s.CopyRows)
	if err != nil || s.BlankAtEnd == 0 {
		return p, err
	}
	if !e.spec.Rules().Settled() && format.LastLine == 0 {
		return nil, fmt.Errorf("it has one column and ends with %s, which is also how NULLs are written; pass --null= if they are NULLs, or else remove them",
			say.N(s.BlankAtEnd, "blank line"))
	}
	return p, nil
}

// named lists the columns that have a name.
func (p *part) named() (names []string) {
	for x, name := range p.Header {
		if !p.Spare[x] {
			names = append(names, name)
		}
	}
	return names
}

// placeColumns matches the parts' columns by name.
func (e *Engine) placeColumns(parts []*part) (columns []*rawColumn) {
	places := make(map[string]int)
	for _, p := range parts {
		p.places = nil
		for x, name := range p.Header {
			place, known := places[strings.ToLower(name)]
			if !known {
				place = len(columns)
				places[strings.ToLower(name)] = place
				columns = append(columns, &rawColumn{name: name, text: e.withoutMarkers(rawField(place)), spare: true, Column: e.newColumn()})
			}
			columns[place].spare = columns[place].spare && p.Spare[x]
			p.places = append(p.places, place)
		}
	}
	return columns
}
