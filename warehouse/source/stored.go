package source

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"skewscope/fixtures"
	"skewscope/fixtures/sheet"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/doubt"
	"skewscope/model/say"
	"skewscope/warehouse/editor"
)

// load reads a source that holds only statistics. Anything else is refused as not being a capture.
func load(spec answer.Spec, n named) (*model.Profile, error) {
	switch n.kind {
	case demo:
		return fixtures.LoadDemo(n.name)
	case result:
		return editor.Load(n.name, spec.Text)
	case counts:
		return loadCounts(spec, n)
	default:
		return fixtures.Load(n.name)
	}
}

// loadCounts says so when it was not told that a file is a table of counts.
func loadCounts(spec answer.Spec, n named) (*model.Profile, error) {
	if n.name == "" {
		return fixtures.LoadCounts(spec)
	}
	spec.Counts = []string{n.name}
	p, err := fixtures.LoadCounts(spec)
	if err != nil {
		return nil, fmt.Errorf("%w; it was read as with --counts, so if its lines are rows, %s", err, readAsRows)
	}
	p.Warnings = append(p.Warnings, doubt.Warn(doubt.ReadAsCounts, "Read as a table of counts. If its lines are rows, %s.", doubt.Words(readAsRows)))
	return p, nil
}

const readAsRows = "pass --query 'SELECT * FROM source'"

// LoadEarlier reads a capture to compare with.
func LoadEarlier(spec answer.Spec, name string) (*model.Profile, error) {
	return load(spec, classify(spec, name))
}

func openReplay(spec answer.Spec, n named) (Data, error) {
	p, err := load(spec, n)
	if err != nil {
		return nil, err
	}
	if spec.Query != "" || len(spec.Derive) > 0 {
		return nil, errors.New("--query and --derive need the data, and this source holds only statistics; open the table or its files")
	}
	if n.kind != counts {
		if err := checkMarkers(p, spec, n.kind); err != nil {
			return nil, err
		}
	}
	r := &replay{warnings: ignored(spec, n.kind, sheetsRead(spec, n))}
	r.profile.Store(p)
	return r, nil
}

func sheetsRead(spec answer.Spec, n named) (used sheet.Use) {
	if n.kind == result || n.kind == counts && n.name != "" {
		return used.With(n.name)
	}
	for _, path := range spec.Counts {
		used = used.With(path)
	}
	return used
}

// checkMarkers refuses statistics that counted as a value what the user says is NULL.
func checkMarkers(p *model.Profile, spec answer.Spec, source kind) error {
	for i := range p.Columns {
		c := &p.Columns[i]
		isNamed := func(name string) bool { return p.Column(strings.TrimSpace(name)) == c }
		if len(spec.Columns) > 0 && !slices.ContainsFunc(spec.Columns, isNamed) {
			continue
		}
		for _, marker := range spec.Nulls {
			if holds(c, marker) {
				return fmt.Errorf("--null can't change %s, and this one counts %q as a value of %s; scan the data again with --null",
					source, marker, say.Safe(c.Name))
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
