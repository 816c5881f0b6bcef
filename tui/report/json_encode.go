package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"time"
)

// unescapedControls are those that encoding/json leaves as they are.
var unescapedControls = regexp.MustCompile(`[\x{7F}-\x{9F}\x{61C}\x{200E}\x{200F}\x{202A}-\x{202E}\x{2066}-\x{2069}]`)

// writeJSON writes indented JSON that can't steer a terminal.
func writeJSON[T any](out io.Writer, value T) error {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // valid settings hold no NaN, and nothing else can fail
	safe := unescapedControls.ReplaceAllStringFunc(b.String(), func(c string) string { return fmt.Sprintf(`\u%04x`, []rune(c)[0]) })
	_, err := io.WriteString(out, safe)
	return err
}

func when[T any](known bool, v T) *T {
	if !known {
		return nil
	}
	return &v
}

func nonZero[T comparable](v T) *T {
	var zero T
	return when(v != zero, v)
}

// jsonDate is null for the zero time.
func jsonDate(t time.Time) *string { return when(!t.IsZero(), t.Format(time.DateOnly)) }

// list makes a nil slice encode as [].
func list[T any](items []T) []T { return append([]T{}, items...) }
