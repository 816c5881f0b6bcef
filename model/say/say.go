// Package say spells numbers and untrusted text the same way on every screen
// and in every report.
package say

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Count writes n with thousands separators.
func Count(n int64) string {
	s := strconv.FormatInt(n, 10)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// N writes a count with its noun: "1 batch", "1,200 batches".
func N[T int | int64](n T, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return Count(int64(n)) + " " + noun
}

// Short writes a count in at most five cells, for axes and narrow columns.
func Short(n float64) string {
	return scaled(n, 1000, []string{"", "k", "M", "B", "T", "P", "E"}, 0)
}

// Bytes writes a size in units of 2^10. It rounds down, so that a batch just
// under the cap never reads as the cap itself.
func Bytes(n float64) string { return bytesRaised(n, 0) }

// BytesBeside writes a size that is read beside a limit. One just over it rounds up, so that it doesn't read as the limit itself.
func BytesBeside[T int64 | float64](n float64, limit T) string {
	isOver := n >= float64(limit)+1 // less than a byte is an error of rounding
	if isOver && Bytes(n) == Bytes(float64(limit)) {
		return bytesRaised(n, 1)
	}
	return Bytes(n)
}

// BytesAgainst is BytesBeside for a sentence, which has room to say that a size is the limit itself, and so not under it.
func BytesAgainst[T int64 | float64](n float64, limit T) string {
	if over := n - float64(limit); over >= 0 && over < 1 {
		return "exactly " + Bytes(n)
	}
	return BytesBeside(n, limit)
}

func bytesRaised(n, raise float64) string {
	if n >= 1024 {
		n++ // "1.2GB" loses part of a byte when it is parsed, and should still read 1.2 GB
	}
	return scaled(n, 1024, []string{" B", " KB", " MB", " GB", " TB", " PB", " EB"}, raise)
}

// scaled rounds down to three digits, and then raises the last.
func scaled(n, step float64, units []string, raise float64) string {
	for n >= step && len(units) > 1 {
		n, units = n/step, units[1:]
	}
	precision := 100.0
	if n >= 100 {
		precision = 1
	} else if n >= 10 {
		precision = 10
	}
	return Number((math.Floor(n*precision+1e-9)+raise)/precision) + units[0]
}

// Number writes x in the fewest digits that identify it.
func Number(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// Percent writes a share. A little is never 0%, and nearly all is never 100%.
func Percent(share float64) string {
	switch p := share * 100; {
	case p > 0 && p < 0.1:
		return "<0.1%"
	case p >= 99.5 && p < 100:
		return ">99%"
	case p < 10:
		return Number(math.Round(p*10)/10) + "%"
	default:
		return Count(int64(math.Round(min(p, 1e15)))) + "%"
	}
}

// Age writes how long ago something happened.
func Age(d time.Duration) string {
	switch {
	case d < time.Minute:
		return "just now"
	case d < time.Hour:
		return N(int(d.Minutes()), "minute") + " ago"
	case d < 48*time.Hour:
		return N(int(d.Hours()), "hour") + " ago"
	default:
		return N(int(d.Hours()/24), "day") + " ago"
	}
}

// Times writes a ratio against some standard: "40% over", "3.5 times".
func Times(ratio float64) string {
	switch {
	case ratio < 1:
		return Percent(1-ratio) + " under"
	case ratio < 2:
		return Percent(ratio-1) + " over"
	case ratio < 10:
		return Number(math.Round(ratio*10)/10) + " times"
	}
	return Count(int64(math.Round(ratio))) + " times"
}
