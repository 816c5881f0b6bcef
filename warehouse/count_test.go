//go:build cgo

package warehouse_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
)

// naive counts labels in a map, with "" for NULL.
func naive(like *model.Column, labels []string) model.Column {
	counts := make(map[string]int64)
	for _, label := range labels {
		counts[label]++
	}
	var values []model.Value
	for label, rows := range counts {
		if label != "" {
			values = append(values, model.Value{Label: label, Rows: rows})
		}
	}
	c := model.Tally(like.Name, like.Kind, values, counts[""])
	c.Type = like.Type
	for _, word := range model.NullWords() {
		c.NullWordRows += counts[word]
	}
	c.DoubtNullWords()
	c.NotNull = like.NotNull
	return c
}

func TestScanAgreesWithNaiveCount(t *testing.T) {
	spellings := []func(int) string{
		func(v int) string { return fmt.Sprint(v - 20) },
		func(v int) string { return fmt.Sprintf("%0*d", v%4, v/4) },
		func(v int) string { return fmt.Sprintf("%d.%02d", v/100, v%100) },
		func(v int) string { return fmt.Sprintf("%d-03-%02d", 1990+v/28, 1+v%28) },
		func(v int) string {
			return []string{"a", "B", "é", "東", "NA"}[v%5] + strings.Repeat("x", v/5%4) + fmt.Sprint(v / 20)[1:]
		},
	}
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 0))
		rows, columns := 1+r.IntN(1<<r.IntN(13)), make([][]string, len(spellings))
		for i, spell := range spellings {
			distinct, nullShare := 1+r.IntN(1<<r.IntN(11)), []float64{0, 0, 0.01, 0.6}[r.IntN(4)]
			for range rows {
				label := spell(r.IntN(1 + r.IntN(distinct)))
				if r.Float64() < nullShare {
					label = ""
				}
				columns[i] = append(columns[i], label)
			}
		}
		var content strings.Builder
		content.WriteString("k,n,c,lo,z\n") // the names that the statement uses itself
		for row := range rows {
			fmt.Fprintf(&content, "%s,%s,%s,%s,%s\n", columns[0][row], columns[1][row], columns[2][row], columns[3][row], columns[4][row])
		}
		s, _ := scanned(t, csv(t, content.String()), answer.Spec{})
		for i, got := range s.Profile().Columns {
			if want := naive(&got, columns[i]); !reflect.DeepEqual(got, want) {
				t.Errorf("seed %d:\n got %+v\nwant %+v", seed, got, want)
			}
		}
	}
}

func TestWhatIsCollectedAtEachLimit(t *testing.T) {
	const rows = model.MaxOrdered + 5
	limits := []int{model.MaxHeaviest, model.MaxLabelled, model.MaxOrdered}
	var list []string
	var labels [][]string
	for _, limit := range limits {
		for _, distinct := range []int{limit, limit + 1} {
			for _, nulls := range []int{0, 3} {
				list = append(list, fmt.Sprintf("CASE WHEN i >= %d THEN i %% %d END AS d%[2]d_%[1]d", nulls, distinct))
				column := make([]string, rows)
				for i := nulls; i < rows; i++ {
					column[i] = fmt.Sprint(i % distinct)
				}
				labels = append(labels, column)
			}
		}
	}
	s, engine := scanned(t, parquet(t, fmt.Sprintf("SELECT %s FROM range(%d) t(i)", strings.Join(list, ", "), rows)), answer.Spec{})
	for i, got := range s.Profile().Columns {
		got.Spread, got.Ranged = nil, nil // which are no counts
		if want := naive(&got, labels[i]); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %d in order and %d labels, want %d and %d", got.Name, len(got.Ordered), len(got.Labels), len(want.Ordered), len(want.Labels))
		}
	}
	if got := engine.scans.Load(); got > int64(len(list))+1 {
		t.Errorf("%d statements for %d columns", got, len(list))
	}
}

func TestEmptyTextAndNullWords(t *testing.T) {
	s, _ := scanned(t, parquet(t, `SELECT unnest(['', '', 'NA', 'null', 'null', 'x', NULL]) AS k`), answer.Spec{})
	c := s.Profile().Columns[0]
	if got := []int64{c.EmptyRows, c.NullWordRows, c.NullRows}; !slices.Equal(got, []int64{2, 3, 1}) {
		t.Errorf("got %v", got)
	}
}
