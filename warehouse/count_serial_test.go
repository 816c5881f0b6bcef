//go:build cgo

package warehouse_test

import (
	"context"
	"reflect"
	"strings"
	"testing"

	"skewscope/model/answer"
	"skewscope/warehouse"
)

// groupWatcher is a real engine that notes whether a key's values were grouped.
type groupWatcher struct {
	*metered
	grouped bool
}

func (w *groupWatcher) Query(ctx context.Context, statement string) (warehouse.Result, error) {
	if strings.Contains(statement, "GROUP BY stored_value") {
		w.grouped = true
	}
	return w.metered.Query(ctx, statement)
}

func TestASerialIDIsCountedWithoutGrouping(t *testing.T) {
	for id, isSerial := range map[string]bool{
		"i":                                true,
		"CAST(3 * i - 1000000 AS INTEGER)": true,
		"CAST(i AS UBIGINT)":               true,
		"least(i, 699998)":                 false, // only its last value comes twice
		"nullif(i, 699999)":                false,
		"i // 2":                           false,
		"1000 * i":                         false,
	} {
		t.Run(id, func(t *testing.T) {
			path := parquet(t, "SELECT "+id+" AS id FROM range(700000) t(i)")
			engine := &groupWatcher{metered: engineFor(t, path)}
			s, err := warehouse.Open(t.Context(), engine, answer.Spec{})
			must(t, err)
			must(t, s.Scan(t.Context()))
			if engine.grouped == isSerial {
				t.Errorf("grouped: %t", engine.grouped)
			}

			computed, _ := scanned(t, path, answer.Spec{Derive: []string{"copy=id"}})
			got, want := s.Profile().Column("id"), computed.Profile().Column("copy")
			sameCounts := got.Rows == want.Rows && got.NullRows == want.NullRows && reflect.DeepEqual(got.Histogram, want.Histogram)
			sameNames := reflect.DeepEqual(got.Heaviest, want.Heaviest) && *got.Least == *want.Least && *got.Greatest == *want.Greatest
			if !sameCounts || !sameNames {
				t.Errorf("got %+v\nwant %+v", got, want)
			}
		})
	}
}
