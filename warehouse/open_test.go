//go:build cgo

package warehouse_test

import (
	"context"
	"os"
	"slices"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/warehouse"
)

const hundredRows = "SELECT i, i % 10 AS digit, 'x' || i AS word FROM range(100) t(i)"

func TestQuerySizeAndWarnings(t *testing.T) {
	path := parquet(t, hundredRows)
	info, err := os.Stat(path)
	must(t, err)
	for _, c := range []struct {
		query    string
		rows     int64
		warnings string
	}{
		{"SELECT * FROM source WHERE i < 25; -- a quarter", 25, "estimated_size"},
		{"SELECT digit, i + 1 AS next FROM source", 100, "query_widens estimated_size"},
		{"SELECT i FROM source, range(2)", 200, "query_widens estimated_size"},
		{"WITH g AS (SELECT i FROM source) SELECT * FROM g", 100, "query_cte estimated_size"},
		{"SELECT * FROM source WHERE false", 0, ""},
	} {
		s, _ := scanned(t, path, answer.Spec{Query: c.query})
		p := s.Profile()
		got := codes(model.Judge(p, model.DefaultSettings()).Warnings())
		if p.Rows != c.rows || p.Size.Bytes != model.CeilDiv(info.Size()*c.rows, 100) || got != c.warnings {
			t.Errorf("%s: %d rows in %d of %d bytes, with %q", c.query, p.Rows, p.Size.Bytes, info.Size(), got)
		}
	}
}

func TestOpenRefusals(t *testing.T) {
	path := parquet(t, hundredRows)
	for want, spec := range map[string]answer.Spec{
		"single SELECT":          {Query: "DROP VIEW source"},
		"--query: ":              {Query: "SELECT missing FROM source"},
		"already a column":       {Derive: []string{"DIGIT=i + 1"}},
		"the expression for x: ": {Derive: []string{"x=missing + 1"}},
		"two columns":            {Derive: []string{"x=COLUMNS(*)"}},
	} {
		_, err := warehouse.Open(t.Context(), engineFor(t, path), spec)
		wantError(t, err, want)
	}
}

func TestQueryKeepsHintsOnlyForTheSameColumn(t *testing.T) {
	path := csv(t, "code,name\n010,b\n9,a\n")
	for query, want := range map[string]model.Column{
		"SELECT code FROM source":           {Kind: model.KindInteger, Labels: []string{"9", "010"}},
		`SELECT name AS "code" FROM source`: {Kind: model.KindText, Labels: []string{"a", "b"}},
		"SELECT name code FROM source":      {Kind: model.KindText, Labels: []string{"a", "b"}},
	} {
		s, _ := scanned(t, path, answer.Spec{Query: query})
		if got := s.Profile().Columns[0]; got.Kind != want.Kind || !slices.Equal(got.Labels, want.Labels) {
			t.Errorf("%s: got %s %v", query, got.Kind, got.Labels)
		}
	}
}

func TestDerive(t *testing.T) {
	s, _ := scanned(t, parquet(t, hundredRows), answer.Spec{
		Columns: []string{"digit"}, Derive: []string{"third=i % 3", "bad=CAST(word AS INTEGER)", "pair=[i, i]"},
	})
	name, err := s.Derive(t.Context(), "constant = 1")
	must(t, err)
	wantStates(t, s, "done done failed unsupported done")
	p := s.Profile()
	if third, constant := p.Column("third").Ordered, p.Column(name).Ordered; !slices.Equal(third, []int64{34, 33, 33}) || !slices.Equal(constant, []int64{100}) {
		t.Errorf("got %v and %v", third, constant)
	}
	_, err = s.Derive(t.Context(), "word=1") // not scanned, but in the table
	wantError(t, err, "already a column")
}

// sizeless is an engine whose table has no size, as a view has none.
type sizeless struct{ warehouse.Engine }

func (e sizeless) Describe(ctx context.Context) (warehouse.Table, error) {
	table, err := e.Engine.Describe(ctx)
	table.Size = model.Size{}
	return table, err
}

func TestCountSource(t *testing.T) {
	const half = "SELECT * FROM source WHERE i % 2 = 0"
	path := parquet(t, hundredRows)
	shareOf := func(query string, count bool) *model.Share {
		s, err := warehouse.Open(t.Context(), sizeless{engineFor(t, path)}, answer.Spec{Query: query})
		must(t, err)
		var given answer.Request
		if count {
			given.TableSize = model.GB
		}
		must(t, s.Measure(t.Context(), ask.Columns{}, warehouse.Occasion{Request: given}))
		return s.Profile().Share
	}
	if got := shareOf(half, true); got == nil || got.ByRows != 0.5 {
		t.Errorf("the share is %+v", got)
	}
	if shareOf(half, false) != nil || shareOf("", true) != nil {
		t.Error("a source was counted for nothing")
	}
}

func TestTableBytesUnderAQuery(t *testing.T) {
	const content = "k\n1\n2\n"
	s, _ := scanned(t, csv(t, content), answer.Spec{Query: "SELECT * FROM source WHERE k = 1"})
	if got := s.TableBytes(); got != int64(len(content)) {
		t.Errorf("got %d", got)
	}
}
