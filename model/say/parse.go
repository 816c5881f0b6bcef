package say

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// maxCount is model.MaxRows, which this package can't import.
const maxCount = 1 << 60

var (
	groupedCount = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|\d{1,3}(?:['’_\pZ]\d{3})+)(?:\.00?)?$`)
	dottedCount  = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,00?)?$`)
	notDigit     = regexp.MustCompile(`\D`)
)

// ParseCount reads a whole number, with or without thousands separators.
func ParseCount(text string) (int64, error) {
	for _, pattern := range []*regexp.Regexp{groupedCount, dottedCount} {
		match := pattern.FindStringSubmatch(strings.TrimSpace(text))
		if match == nil {
			continue
		}
		n, err := strconv.ParseInt(notDigit.ReplaceAllString(match[1], ""), 10, 64)
		if err == nil && n <= maxCount {
			return n, nil
		}
	}
	return 0, fmt.Errorf("%.40q is not a whole number", text)
}
