package answer

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/docker/go-units"

	"skewscope/model"
	"skewscope/model/say"
)

// These types read the parts of a [Spec] and a [Request] from text, so that a flag,
// a field of the watch file and a prompt on screen all take the same spellings.

// Size is bytes, written as 120GB or 1.5 TB. GB and GiB both mean 2^30.
type Size int64

// thousands matches a size whose every comma is followed by three digits. Any other may be a decimal comma.
var thousands = regexp.MustCompile(`^\d+(,\d{3})+([^\d,][^,]*)?$`)

// UnmarshalText refuses a size of nothing.
func (s *Size) UnmarshalText(raw []byte) error {
	text := strings.TrimSpace(string(raw))
	if thousands.MatchString(text) {
		text = strings.ReplaceAll(text, ",", "")
	}
	n, err := units.RAMInBytes(text)
	if err != nil || n <= 0 || n > model.MaxRows {
		return fmt.Errorf("%q is not a size; write 120GB, 1.5TB or plain bytes", text)
	}
	if isBare := strings.Trim(text, "0123456789.") == ""; isBare && n < leastBareSize {
		return fmt.Errorf("%s would be bytes; write its unit, as in %[1]sGB", text)
	}
	*s = Size(n)
	return nil
}

// leastBareSize is the bytes under which a number is taken to have lost its unit.
const leastBareSize = 1024

// MarshalText is exact, in the biggest unit up to GB that allows that.
func (s Size) MarshalText() ([]byte, error) {
	n := int64(s)
	for _, unit := range []string{"B", "KB", "MB"} {
		if n%units.KiB != 0 {
			return fmt.Appendf(nil, "%d%s", n, unit), nil
		}
		n /= units.KiB
	}
	return fmt.Appendf(nil, "%dGB", n), nil
}

// Count is a whole number above zero.
type Count int64

// UnmarshalText takes thousands separators.
func (c *Count) UnmarshalText(text []byte) error {
	n, err := say.ParseCount(string(text))
	*c = Count(n)
	if err == nil && n == 0 {
		return errors.New("it must be 1 or more")
	}
	return err
}

// Days is the length of a rolling window.
type Days int

// UnmarshalText takes a whole number.
func (d *Days) UnmarshalText(text []byte) error {
	n, err := say.ParseCount(string(text))
	if err != nil || n < 1 || n > model.MaxKeep {
		return fmt.Errorf("%q is not a number of days, such as 90", text)
	}
	*d = Days(n)
	return nil
}

// Filled is text that can't be blank, as it would be from an unset shell variable.
type Filled string

// UnmarshalText keeps the text as it is.
func (f *Filled) UnmarshalText(text []byte) error {
	*f = Filled(text)
	if len(bytes.TrimSpace(text)) == 0 {
		return errors.New("it is empty")
	}
	return nil
}

// Date is a day to hold until.
type Date struct{ Day time.Time }

// UnmarshalText takes 2028-01-31.
func (d *Date) UnmarshalText(text []byte) (err error) {
	d.Day, err = time.Parse(time.DateOnly, strings.TrimSpace(string(text)))
	if err != nil || d.Day.Unix() <= 0 || d.Day.After(time.Now().AddDate(model.MaxYearsAhead, 0, 0)) {
		return fmt.Errorf("%q is not a date within %d years; write it as 2028-01-31", text, model.MaxYearsAhead)
	}
	return nil
}

// Growth is how many times as big to judge a table.
type Growth float64

// UnmarshalText takes 1.5 or 1.5x.
func (g *Growth) UnmarshalText(text []byte) error {
	n, err := strconv.ParseFloat(strings.Trim(string(text), "x× "), 64)
	*g = Growth(n)
	if inRange := n >= model.MinGrowth && n <= model.MaxGrowth; err != nil || !inRange {
		return errors.New("growth must be a factor from 0.001 to 1000000, such as 1.5")
	}
	return nil
}

// Headroom is the percent of growth that a recommendation must survive.
type Headroom float64

// UnmarshalText takes 20 or 20%.
func (h *Headroom) UnmarshalText(text []byte) error {
	n, err := strconv.ParseFloat(strings.Trim(string(text), "% "), 64)
	*h = Headroom(n)
	if inRange := n >= 0 && n <= model.MaxHeadroom; err != nil || !inRange {
		return errors.New("headroom must be a percentage from 0 to 10000, such as 20")
	}
	return nil
}

// Separator is the character between fields.
type Separator rune

// UnmarshalText takes the word tab too.
func (s *Separator) UnmarshalText(raw []byte) error {
	text := string(raw)
	if text == "tab" || text == `\t` {
		text = "\t"
	}
	r, width := utf8.DecodeRuneInString(text)
	if width != len(text) || strings.ContainsRune("\"\r\n\x00\uFFFD", r) {
		return errors.New("it must be one character, or the word tab")
	}
	*s = Separator(r)
	return nil
}

// MarshalText is the character itself.
func (s Separator) MarshalText() ([]byte, error) { return []byte(string(s)), nil }

// Quote is the character that quotes a field.
type Quote rune

const noQuote = "none"

// UnmarshalText takes the word none too.
func (q *Quote) UnmarshalText(text []byte) error {
	switch {
	case string(text) == noQuote:
		*q = Quote(NoQuote)
	case isMark(text):
		*q = Quote(text[0])
	default:
		return errors.New("it must be one ASCII character, or the word none")
	}
	return nil
}

// MarshalText is what UnmarshalText reads.
func (q Quote) MarshalText() ([]byte, error) {
	if rune(q) == NoQuote {
		return []byte(noQuote), nil
	}
	return []byte(string(q)), nil
}

// Escape is the character that makes the next one plain text.
type Escape rune

// UnmarshalText takes one character.
func (e *Escape) UnmarshalText(text []byte) error {
	if !isMark(text) {
		return errors.New(`it must be one ASCII character, such as '\'`)
	}
	*e = Escape(text[0])
	return nil
}

// MarshalText is the character itself.
func (e Escape) MarshalText() ([]byte, error) { return []byte(string(e)), nil }

func isMark(text []byte) bool { return len(text) == 1 && text[0] >= ' ' && text[0] < utf8.RuneSelf }
