package sqltext

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

var (
	namePart  = regexp.MustCompile("^\\s*(?:`((?:[^`]|``)+)`\\s*|([^`.\\s][^`.]*))")
	plainName = regexp.MustCompile(`^\w+$`)
)

// ParseTable splits catalog.schema.table, or a shorter name, into its parts.
// A part with a dot or a backtick in it goes in backticks.
func ParseTable(name string) ([]string, error) {
	var parts []string
	for rest := name; len(parts) < 3 && utf8.ValidString(name); {
		m := namePart.FindStringSubmatch(rest)
		if m == nil {
			break
		}
		part := strings.ReplaceAll(m[1], "``", "`") + strings.TrimSpace(m[2])
		if part == "" {
			break
		}
		parts = append(parts, part)
		if rest = rest[len(m[0]):]; rest == "" {
			return parts, nil
		}
		var more bool
		if rest, more = strings.CutPrefix(rest, "."); !more {
			break
		}
	}
	return nil, fmt.Errorf("%q is not a table name; write catalog.schema.table, with backticks around a part that holds a dot", name)
}

// FormatTable is the inverse of ParseTable, with backticks only where they are needed.
func FormatTable(parts []string) string {
	out := make([]string, len(parts))
	for i, part := range parts {
		out[i] = part
		if !plainName.MatchString(part) {
			out[i] = Databricks.Quote(part)
		}
	}
	return strings.Join(out, ".")
}
