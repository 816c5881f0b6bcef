package source

import (
	"errors"
	"fmt"
	"slices"

	"skewscope/fixtures"
	"skewscope/fixtures/sheet"
	"skewscope/model"
	spec "skewscope/model/answer"
	"skewscope/tui/internal/measure"
	"skewscope/warehouse/editor"
)

// load reads a source that holds only statistics. Anything else is refused as not being a capture.
func (o Options) load(n named) (*model.Profile, error) {
	switch n.kind {
	case Demo:
		return fixtures.LoadDemo(n.name)
	case Result:
		return editor.Load(n.name, o.Sheet)
	case Counts:
		return fixtures.LoadCounts(spec.Spec{Counts: o.Counts, Text: o.Sheet, Nulls: o.Nulls, Rows: o.Rows})
	default:
		return fixtures.Load(n.name)
	}
}

// LoadEarlier reads a capture to compare with.
func (o Options) LoadEarlier(name string) (*model.Profile, error) { return o.load(o.classify(name)) }

func (o *Opener) openReplay(n named) (measure.Source, error) {
	p, err := o.opts.load(n)
	if err != nil {
		return nil, err
	}
	r := newReplay(p)
	if o.wasOffered(n.name) { // it was scanned with these very options
		return r, nil
	}
	scan := o.opts.Scan
	if scan.Query != "" || len(scan.Derive) > 0 {
		return nil, errors.New("--query and --derive need the data, and this source holds only statistics; open the table or its files")
	}
	if len(scan.Columns) > 0 {
		if err := r.Pick(scan.Columns); err != nil {
			return nil, err
		}
	}
	if n.kind != Counts {
		if err := checkMarkers(r.profile.Load(), o.opts.Nulls, n.kind); err != nil {
			return nil, err
		}
	}
	r.warnings = o.opts.ignored(n.kind, o.opts.sheetsRead(n))
	return r, nil
}

func (o *Opener) wasOffered(path string) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return path == o.offered
}

func (o Options) sheetsRead(n named) (used sheet.Use) {
	if n.kind == Result {
		return used.With(n.name)
	}
	if n.kind == Counts {
		for _, path := range o.Counts {
			used = used.With(path)
		}
	}
	return used
}

// checkMarkers refuses statistics that counted as a value what the user says is NULL.
func checkMarkers(p *model.Profile, markers []string, kind Kind) error {
	for _, marker := range markers {
		for i := range p.Columns {
			c := &p.Columns[i]
			if holds(c, marker) {
				return fmt.Errorf("--null can't change %s, and this one counts %q as a value of %s; scan the data again with --null", kind, marker, c.Name)
			}
		}
	}
	return nil
}

// holds reports whether a column's statistics show a value.
func holds(c *model.Column, label string) bool {
	named := slices.Clone(c.Heaviest)
	for _, end := range []*model.Value{c.Least, c.Greatest} {
		if end != nil {
			named = append(named, *end)
		}
	}
	isNamed := slices.Contains(c.Labels, label) || slices.ContainsFunc(named, func(v model.Value) bool { return v.Label == label })
	isEmpty := label == "" && c.EmptyRows > 0
	mayBeWord := !c.Labelled() && c.NullWordRows > 0 && slices.Contains(model.NullWords(), label)
	return isNamed || isEmpty || mayBeWord
}
