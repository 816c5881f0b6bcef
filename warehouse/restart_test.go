package warehouse_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/warehouse"
)

// versioned is a table of 100 bytes a version, whose old versions expire as it gains a new one.
type versioned struct {
	fake
	latest  int
	commits func(statement string) bool
}

func (v *versioned) pinned() string { return fmt.Sprint("t VERSION AS OF ", v.latest) }

func (v *versioned) Describe(context.Context) (warehouse.Table, error) {
	return warehouse.Table{
		Source: model.Source{Engine: model.DuckDB, From: "t", Snapshot: fmt.Sprint(v.latest)},
		Pinned: v.pinned(), Size: model.Size{Bytes: int64(100 * v.latest), Origin: model.SizeFromDetail},
	}, nil
}

func (v *versioned) Query(ctx context.Context, statement string) (warehouse.Result, error) {
	if strings.Contains(statement, v.pinned()) && v.commits(statement) {
		v.latest++
	}
	if !strings.Contains(statement, v.pinned()) {
		return warehouse.Result{}, &warehouse.SourceError{Err: warehouse.ErrExpired}
	}
	return v.fake.Query(ctx, statement)
}

func TestAnExpiredVersion(t *testing.T) {
	open := func(lastVersion int) (*versioned, *warehouse.Scanner, func() error) {
		table := &versioned{fake: fake{columns: []string{"a int", "b int"}}, latest: 1}
		table.commits = func(statement string) bool {
			return table.latest < lastVersion && strings.Contains(statement, `"b" AS stored_value`)
		}
		s, err := warehouse.Open(t.Context(), table, answer.Spec{})
		must(t, err)
		return table, s, func() error { return s.Persist(t.Context(), func() error { return s.Scan(t.Context()) }) }
	}
	t.Run("is left for the latest", func(t *testing.T) {
		table, s, scan := open(2)
		must(t, scan())
		table.wantAsked(t, "a", "a", "b")
		wantStates(t, s, "done done")
		if p := s.Profile(); p.Source.Snapshot != "2" || p.Size.Bytes != 200 {
			t.Errorf("read version %s, of %d bytes", p.Source.Snapshot, p.Size.Bytes)
		}
	})
	t.Run("but not for ever", func(t *testing.T) {
		_, _, scan := open(100)
		if err := scan(); !errors.Is(err, warehouse.ErrExpired) {
			t.Errorf("got %v", err)
		}
	})
	t.Run("nor for other columns", func(t *testing.T) {
		table, _, scan := open(2)
		table.columns = []string{"a int", "b string"}
		wantError(t, scan(), "columns changed")
	})
}
