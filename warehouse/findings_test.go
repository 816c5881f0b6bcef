//go:build cgo

package warehouse_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/warehouse"
)

func topic(kind model.TopicKind, column string, values ...string) model.Topic {
	return model.Topic{Kind: kind, Columns: []string{column}, Values: values}
}

// The source and a column's own labels are two ways to the same answer.
func TestAnswerAgreesWithLabels(t *testing.T) {
	typed := parquet(t, `SELECT i % 20 AS n, CAST(i / 8 AS DECIMAL(6, 2)) AS price, CAST(['-0.0', '0.0', 'NaN', '1.5'][1 + i % 4] AS DOUBLE) AS ratio,
  TIMESTAMP '2024-01-01' + to_hours(i * 5) AS seen, DATE '2024-01-01' + CAST(i % 7 AS INTEGER) AS day, i < 9 AS flag, unhex(hex(16 + i % 3)) AS raw,
  ['a/b', 'it''s', '', NULL, '東京 100%', 'a/b', 'a/b', 'a/b', repeat('x', 255) || 'a', repeat('x', 255) || 'b'][1 + i % 10] AS word FROM range(50) t(i)`)
	spelled := csv(t, "code,stamp\n01,2024-01-01T10:00:00Z\n1,2024-01-01T11:00:00Z\n9,2024-01-02T00:00:00Z\n010,\n")
	for path, questions := range map[string][]model.Topic{
		typed: {
			topic(model.AtOrBelow, "n", "9"), topic(model.AtOrBelow, "n", "9.75"), topic(model.AtOrBelow, "n", "-1"),
			topic(model.AtOrBelow, "price", "1.25"), topic(model.AtOrBelow, "price", "1.249"), topic(model.AtOrBelow, "price", "100000"),
			topic(model.AtOrBelow, "ratio", "1.5"), topic(model.AtOrBelow, "seen", "2024-01-02 01:00:00"),
			topic(model.AtOrBelow, "day", "2024-01-03"), topic(model.AtOrBelow, "word", "it's"),
			topic(model.AtOrBelow, "flag", "false"), topic(model.AtOrBelow, "raw", "11"),
			topic(model.Listed, "n", "10", "9", "9", "77"), topic(model.Listed, "word", "it's", "", "none"), topic(model.Listed, "ratio", "0.0"),
			topic(model.ByDay, "seen"), topic(model.ByFolder, "word"),
		},
		spelled: {
			topic(model.AtOrBelow, "code", "9"), topic(model.Listed, "code", "1", "010"),
			topic(model.AtOrBelow, "stamp", "2024-01-01T11:00:00Z"), topic(model.ByDay, "stamp"),
		},
	} {
		s, engine := scanned(t, path, answer.Spec{})
		labelled := s.Profile()
		for _, q := range questions {
			engine.scans.Store(0)
			if err := s.Measure(t.Context(), ask.Finding{Topic: q}, warehouse.Occasion{}); err != nil {
				t.Errorf("%v: %v", q, err)
				continue
			}
			got, want := s.Profile().Finding(q), labelled.Finding(q)
			if want.Days != nil {
				want.Days.Type, want.Days.Expr = got.Days.Type, got.Days.Expr
			}
			if !reflect.DeepEqual(got, want) || engine.scans.Load() > 1 {
				t.Errorf("in %d statements:\n got %+v %+v %+v\nwant %+v %+v %+v", engine.scans.Load(), got, got.Days, got.Folders, want, want.Days, want.Folders)
			}
		}
		must(t, s.Profile().Validate())
	}
}

func TestWeighedAnswersAgreeWithLabels(t *testing.T) {
	path := parquet(t, `SELECT TIMESTAMP '2024-01-01' + to_hours(i * 5) AS seen, ['a/b', 'a/b', '', NULL, 'wide'][1 + i % 5] AS word,
  repeat('x', CASE WHEN i % 5 = 4 THEN 200 + i ELSE 1 END) AS payload FROM range(50) t(i)`)
	weighed, _ := scanned(t, path, answer.Spec{})
	must(t, weighed.Measure(t.Context(), ask.Widths{}, warehouse.Occasion{}))
	for _, q := range []model.Topic{topic(model.Listed, "word", "wide", "", "none"), topic(model.ByDay, "seen"), topic(model.ByFolder, "word")} {
		must(t, weighed.Measure(t.Context(), ask.Weights{Key: q.Columns[0]}, warehouse.Occasion{}))
		want := weighed.Profile().Finding(q)
		s, _ := scanned(t, path, answer.Spec{})
		must(t, s.Measure(t.Context(), ask.Finding{Topic: q}, warehouse.Occasion{}))
		if p := s.Profile(); p.Widths.State != model.StateWaiting || p.Finding(q).Weighed() {
			t.Errorf("%v was weighed before anyone asked for the widths", q)
		}
		must(t, s.Measure(t.Context(), ask.Widths{}, warehouse.Occasion{}))
		must(t, s.Measure(t.Context(), ask.Finding{Topic: q}, warehouse.Occasion{}))
		got := s.Profile().Finding(q)
		if want.Days != nil {
			want.Days.Type = got.Days.Type
			want.Days.Expr = got.Days.Expr
		}
		if !got.Weighed() || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v %+v %+v\nwant %+v %+v %+v", got, got.Days, got.Folders, want, want.Days, want.Folders)
		}
		if s.Profile().AsEven().Finding(q).Weighed() {
			t.Errorf("%v keeps its weights when rows are taken as even", q)
		}
		must(t, s.Profile().Validate())
	}
}

func TestFoldersOfTwoColumnsAreWeighed(t *testing.T) {
	s, _ := scanned(t, parquet(t, `FROM (VALUES (1, 'a'), (1, 'a'), (2, repeat('x', 20)), (2, 'a')) t(a, b)`), answer.Spec{})
	q := model.Topic{Kind: model.ByFolder, Columns: []string{"a", "b"}}
	must(t, s.Measure(t.Context(), ask.Widths{}, warehouse.Occasion{}))
	must(t, s.Measure(t.Context(), ask.Finding{Topic: q}, warehouse.Occasion{}))
	got := s.Profile().Finding(q).Folders
	want := model.WeightBinsOf([]int64{2, 1, 1}, []int64{10, 24, 5})
	if !slices.Equal(got.Weights, want) || !slices.Equal(got.Weightiest, []string{"2", strings.Repeat("x", 20)}) {
		t.Errorf("got %+v", got)
	}
}

func TestFoldersOfTwoColumns(t *testing.T) {
	s, _ := scanned(t, parquet(t, `FROM (VALUES (1, 'a:b'), (1, 'a:b'), (1, 'a:b'), (22, ''), (22, NULL), (1, 'c')) t(a, b)`), answer.Spec{})
	q := model.Topic{Kind: model.ByFolder, Columns: []string{"b", "a"}}
	must(t, s.Measure(t.Context(), ask.Finding{Topic: q}, warehouse.Occasion{}))
	must(t, s.Measure(t.Context(), ask.Finding{Topic: q}, warehouse.Occasion{}))
	want := &model.Folders{
		Histogram: model.HistogramOf([]int64{3, 2, 1}), Biggest: []string{"a:b", "1"},
		ValueChars: []int64{3, 2}, PathChars: int64(len(model.NullFolder + "22")), Merged: 1,
	}
	if p := s.Profile(); len(p.Findings) != 1 || !reflect.DeepEqual(p.Findings[0].Folders, want) {
		t.Errorf("got %d findings, the first %+v", len(p.Findings), p.Findings[0].Folders)
	}
}

func TestBadQuestions(t *testing.T) {
	s, _ := scanned(t, parquet(t, "SELECT 1 AS n"), answer.Spec{})
	questions := []model.Topic{{Kind: model.ByFolder}, topic(model.AtOrBelow, "n"), topic(model.AtOrBelow, "n", "x"), topic(model.ByDay, "m"), topic("other", "n")}
	if i := slices.IndexFunc(questions, func(q model.Topic) bool {
		return s.Measure(t.Context(), ask.Finding{Topic: q}, warehouse.Occasion{}) == nil
	}); i >= 0 || s.Profile().Findings != nil {
		t.Errorf("answered question %d: %v", i, s.Profile().Findings)
	}
}
