// Package scantest holds what the tests of both engines do with a scanner.
package scantest

import (
	"testing"

	"skewscope/model"
	"skewscope/model/ask"
	"skewscope/warehouse"
)

// Suggest measures every computed key for a plan.
func Suggest(t *testing.T, s *warehouse.Scanner, plan *model.Plan) {
	t.Helper()
	for _, q := range []ask.Question{ask.Hash{}, ask.Fixes{}} {
		if err := s.Measure(t.Context(), q, warehouse.Occasion{Plan: func() *model.Plan { return plan }}); err != nil {
			t.Fatal(err)
		}
	}
}
