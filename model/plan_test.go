package model_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/doubt"
)

// seedRapid makes property tests repeatable; -rapid.seed still overrides it.
func seedRapid() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

const tableRows = 6_000_000

func even(name string, kind model.Kind, values int64) model.Column {
	return model.Column{
		Name: name, Kind: kind, State: model.StateDone, Rows: tableRows,
		Histogram: model.Histogram{{Rows: tableRows / values, Values: values}},
	}
}

func table(columns ...model.Column) *model.Profile {
	return &model.Profile{Rows: tableRows, Size: given(90 * model.GB), Columns: columns}
}

func TestVerdictsWithoutASize(t *testing.T) {
	p := table(even("k", model.KindInteger, 600), column("n", 1, tableRows-1))
	p.Size = model.Size{}
	plan := model.Judge(p, model.DefaultSettings())
	if k, n := plan.Find("k"), plan.Find("n"); k.Fitness != model.SizeUnknown || n.Fitness != model.HasNulls || k.At(600).Fits {
		t.Errorf("verdicts %s and %s", k.Fitness, n.Fitness)
	}
}

func codes(warnings doubt.List) string {
	var all []string
	for _, w := range warnings {
		all = append(all, w.Code.String())
	}
	return strings.Join(all, " ")
}

func TestWarnings(t *testing.T) {
	p := table(even("id", model.KindInteger, tableRows), even("day", model.KindFloat, 50), model.Column{Name: "x", State: model.StateFailed})
	p.Size = model.Size{Bytes: model.GB, Origin: model.SizeFromQuery}
	p.Warnings = doubt.List{{Code: doubt.QueryWidens}}
	if got := codes(model.Judge(p, model.DefaultSettings()).Warnings()); got != "query_widens estimated_size failed_columns" {
		t.Errorf("at the estimated size: %s", got)
	}
	plan := model.Judge(p.WithSize(90*model.GB), model.DefaultSettings())
	if got := codes(plan.Warnings().After(plan.Steps()...)); got != "sample failed_columns" {
		t.Errorf("at a given size: %s", got)
	}
	if other, risky := plan.Find("id").OtherReading(28); !risky || !other.Fits || other.Batches != 214_286 {
		t.Errorf("id, under the other reading: %+v", other)
	}
	if other, risky := plan.Find("day").OtherReading(50); !risky || other.Fits {
		t.Errorf("day, under the other reading: %+v", other)
	}
	if got := codes(plan.Find("day").Cautions()); got != "float_key" {
		t.Errorf("day: %s", got)
	}
}

func TestValidateRefusesWhatDoesNotAddUp(t *testing.T) {
	for name, damage := range map[string]func(*model.Profile){
		"lost bin":        func(p *model.Profile) { p.Columns[0].Histogram = p.Columns[0].Histogram[1:] },
		"lost NULLs":      func(p *model.Profile) { p.Columns[0].NullRows = 0 },
		"lost label":      func(p *model.Profile) { p.Columns[0].Labels = p.Columns[0].Labels[1:] },
		"lost heavy":      func(p *model.Profile) { p.Columns[0].Heaviest = p.Columns[0].Heaviest[:1] },
		"changed heavy":   func(p *model.Profile) { p.Columns[0].Heaviest[0].Rows++ },
		"changed order":   func(p *model.Profile) { p.Columns[0].Ordered = []int64{4, 4, 1} },
		"overflowing bin": func(p *model.Profile) { p.Columns[0].Histogram[0].Values = 1 << 62 },
		"other total":     func(p *model.Profile) { p.Rows++ },
		"twin column":     func(p *model.Profile) { p.Columns = append(p.Columns, p.Columns[0]) },
		"unfinished":      func(p *model.Profile) { p.Columns[0].State = model.StateWaiting },
		"empty finding":   func(p *model.Profile) { p.Findings = []model.Finding{{}} },
	} {
		p := &model.Profile{Rows: 10, Columns: []model.Column{column("k", 1, 5, 3, 1)}}
		if err := p.Validate(); err != nil {
			t.Fatal(err)
		}
		if damage(p); p.Validate() == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestTheDefaultCollationIsNone(t *testing.T) {
	for name, want := range map[string]bool{
		"string": false, "string collate UTF8_BINARY": false, "STRING COLLATE SYSTEM.BUILTIN.UTF8_BINARY": false,
		"string collate UTF8_BINARY_RTRIM": true, "string collate UTF8_LCASE": true,
	} {
		if c := (model.Column{Type: name, Kind: model.KindOf(name)}); c.Collated() != want {
			t.Errorf("%s: want %t", name, want)
		}
	}
}

func TestKindOf(t *testing.T) {
	for kind, types := range map[model.Kind][]string{
		model.KindInteger:   {"int", "BIGINT", "UTINYINT", "HUGEINT", "INTEGER"},
		model.KindDecimal:   {"decimal(10,2)"},
		model.KindText:      {"string", "VARCHAR", "string collate UTF8_LCASE", "char(3)"},
		model.KindTimestamp: {"timestamp_ntz", "TIMESTAMP WITH TIME ZONE"},
		model.KindOther:     {"INTERVAL", "interval day to second", "TIME", "UUID"},
		model.KindNested:    {"array<int>", "INTEGER[]", "FLOAT[3]", "MAP(VARCHAR, INTEGER)", "variant", "STRUCT(a INTEGER)"},
	} {
		for _, name := range types {
			if got := model.KindOf(name); got != kind {
				t.Errorf("%s is %s, want %s", name, got, kind)
			}
		}
	}
}

func TestNumbersSortAsNumbers(t *testing.T) {
	want := []string{"-inf", "-2", "9", "10", "9007199254740992", "09007199254740993", "1e30", "NaN"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, model.KindFloat.Compare); !slices.Equal(got, want) {
		t.Errorf("sorted %v", got)
	}
}
