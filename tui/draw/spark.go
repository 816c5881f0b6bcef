package draw

import (
	"math"
	"slices"
	"strings"
)

// Spark is a chart of one line. Its bars stop short of the top, so that those of a list don't run together.
func Spark(values []int64) string {
	const tallest = 5 // eighths
	most := float64(slices.Max(values))
	var line strings.Builder
	for _, v := range values {
		if v <= 0 {
			line.WriteRune(' ')
			continue
		}
		level := max(1, int(math.Round(float64(v)/most*tallest)))
		line.WriteRune(eighths[level-1])
	}
	return line.String()
}
