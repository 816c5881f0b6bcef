package local

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"
	"testing"
)

// FuzzRecords holds the quick splitter to what encoding/json makes of the same object.
func FuzzRecords(f *testing.F) {
	f.Add(`[{"a": 1, "b\"": {"c": ["}", "\\"]}}, {}]`)
	f.Add("{ \"a\" :\n null }{\"\\u0061\":\":,\"}")
	f.Fuzz(func(t *testing.T, content string) {
		_ = readRecords(strings.NewReader(strings.ToValidUTF8(content, "")), func(object []byte) error { // a refusal is fine
			var want map[string]json.RawMessage
			if err := json.Unmarshal(object, &want); err != nil {
				t.Fatalf("passed on %q: %v", object, err)
			}
			got := make(map[string][]byte)
			for name, value := range members(object) {
				got[unquote(name)] = value
			}
			if !maps.EqualFunc(got, want, func(a []byte, b json.RawMessage) bool { return bytes.Equal(a, b) }) {
				t.Errorf("%q was split into %q", object, got)
			}
			return nil
		})
	})
}
