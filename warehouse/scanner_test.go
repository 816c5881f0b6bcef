package warehouse_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/doubt"
	"skewscope/warehouse"
)

func TestScanPublishesNewProfiles(t *testing.T) {
	s := (&fake{columns: []string{"a int", "list array<int>"}}).open(t)
	before := s.Profile()
	must(t, s.Scan(t.Context()))
	wantStates(t, s, "done unsupported")
	want := model.Tally("a", model.KindInteger, []model.Value{{Label: "5", Rows: 1}, {Label: "7", Rows: 7}}, 2)
	want.Type = "int"
	if got := s.Profile().Columns[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
	if c := before.Columns[0]; c.State != model.StateWaiting || before.Rows != 0 {
		t.Errorf("a published profile changed: %+v", before)
	}
}

func TestPromisingColumnsGoFirst(t *testing.T) {
	f := &fake{
		columns: []string{"gaps date", "ratio double", "wide string", "narrow int", "day date", "region string", "chosen boolean", "later double"},
		table: warehouse.Table{Hints: map[string]warehouse.Hint{
			"gaps": {Nulls: true}, "wide": {Bytes: 900}, "narrow": {Bytes: 9}, "region": {Role: model.RolePartition},
		}},
	}
	s := f.open(t)
	s.Prefer("CHOSEN")
	f.count = func(_ context.Context, column string) (warehouse.Result, error) {
		if column == "day" {
			s.Prefer("later")
		}
		return counted(10), nil
	}
	must(t, s.Scan(t.Context()))
	f.wantAsked(t, "chosen", "region", "day", "later", "narrow", "wide", "ratio", "gaps")
}

func TestFailedColumnIsRetriedAlone(t *testing.T) {
	for name, failure := range map[string]error{"statement": errors.New("broke"), "source": &warehouse.SourceError{Err: errors.New("broke")}} {
		t.Run(name, func(t *testing.T) {
			f := &fake{count: func(_ context.Context, column string) (warehouse.Result, error) {
				if column == "b" {
					return warehouse.Result{}, failure
				}
				return counted(10), nil
			}}
			s := f.open(t)
			if err := s.Scan(t.Context()); (err != nil) != (name == "source") {
				t.Errorf("got %v", err)
			}
			wantStates(t, s, "done failed done")
			if got := s.Profile().Column("b").Failure; got != "broke" {
				t.Errorf("the failure is %q", got)
			}
			f.count = nil
			must(t, s.Scan(t.Context()))
			wantStates(t, s, "done done done")
			f.wantAsked(t, "a", "b", "c", "b")
		})
	}
}

func TestCancelKeepsWhatIsDone(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	f := &fake{count: func(ctx context.Context, column string) (warehouse.Result, error) {
		if column == "b" {
			cancel()
		}
		return counted(10), ctx.Err()
	}}
	s := f.open(t)
	if err := s.Scan(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantStates(t, s, "done waiting waiting")
	must(t, s.Scan(t.Context()))
	f.wantAsked(t, "a", "b", "b", "c")
}

func TestStatementsInFlight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		s := (&fake{table: warehouse.Table{InFlight: 2}, count: func(context.Context, string) (warehouse.Result, error) {
			<-release
			return counted(10), nil
		}}).open(t)
		done := make(chan error)
		go func() { done <- s.Scan(t.Context()) }()
		synctest.Wait()
		wantStates(t, s, "scanning scanning waiting")
		must(t, s.Pick([]string{"B", "c"})) // drops one in flight
		close(release)
		must(t, <-done)
		wantStates(t, s, "done done")
	})
}

// Whichever lines go missing, the column is either right or failed.
func TestCutResultIsNeverAnAnswer(t *testing.T) {
	whole := counted(10).Rows
	scan := func(rows []warehouse.Row) model.Column {
		s := (&fake{columns: []string{"a int"}, count: func(context.Context, string) (warehouse.Result, error) {
			return warehouse.Result{Names: counted(10).Names, Rows: rows}, nil
		}}).open(t)
		must(t, s.Scan(t.Context()))
		return s.Profile().Columns[0]
	}
	want := scan(whole)
	for lost := range 1 << len(whole) {
		var kept []warehouse.Row
		for i, row := range whole {
			if lost>>i&1 == 0 {
				kept = append(kept, row)
			}
		}
		if got := scan(kept); got.State != model.StateFailed && !reflect.DeepEqual(got, want) {
			t.Errorf("without lines %08b: %+v", lost, got)
		}
	}
	for _, bad := range []warehouse.Row{whole[0], whole[0][:7], lines("bin 1e3 1 9 10 0 0 9 false false").Rows[0]} {
		if got := scan(append(slices.Clone(whole), bad)); got.State != model.StateFailed {
			t.Errorf("with the extra line %v: %+v", bad, got)
		}
	}
}

func TestChangingTotalsWarnOnce(t *testing.T) {
	rows := 10
	s := (&fake{count: func(context.Context, string) (warehouse.Result, error) {
		rows++
		return counted(rows), nil
	}}).open(t)
	must(t, s.Scan(t.Context()))
	p := s.Profile()
	must(t, p.Validate())
	if len(p.Warnings) != 1 || !p.Warnings.Has(doubt.RowsChanged) || p.Column("c").Rows != 13 {
		t.Errorf("got %v, and %d rows in c", p.Warnings, p.Column("c").Rows)
	}
}

func TestPick(t *testing.T) {
	f := &fake{columns: []string{"a int", "b int", "c int"}}
	s, err := warehouse.Open(t.Context(), f, answer.Spec{})
	must(t, err)
	wantError(t, s.Pick([]string{"d"}), `no column "d"; there are a, b, c`)
	must(t, s.Pick([]string{"C", " a"}))
	must(t, s.Scan(t.Context()))
	f.wantAsked(t, "a", "c")
	if got := s.Profile().Unscanned; !slices.Equal(got, []string{"b"}) {
		t.Errorf("unscanned: %v", got)
	}
}

func TestAFailedOpenClosesTheEngine(t *testing.T) {
	f := &fake{columns: []string{"a int"}}
	_, err := warehouse.Open(t.Context(), f, answer.Spec{Derive: []string{"x"}})
	wantError(t, err, "is not name=EXPR")
	if !f.closed {
		t.Error("the engine was left open")
	}
}
