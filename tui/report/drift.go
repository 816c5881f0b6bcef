package report

import (
	"fmt"
	"strings"
	"time"

	"skewscope/model"
	"skewscope/model/say"
)

// DriftAlign is the alignment of DriftTable's columns.
const DriftAlign = "lrrl"

// DriftTitle says what the comparison is with.
func DriftTitle(d *model.Drift) string {
	if taken := d.Then.Profile.Taken; !taken.IsZero() {
		return "Since " + taken.Format(time.DateOnly)
	}
	return "Since the earlier capture"
}

// DriftLines says what changed in the table, and whether a setting still fits.
// The key may be nil; if not, its line comes first.
func DriftLines(d *model.Drift, key *model.Candidate, loads int64) []string {
	var lines, nulls []string
	if key != nil && loads > 0 && key.Sized {
		lines = append(lines, fmt.Sprintf("%s at %s %s.", key.Name, say.N(loads, "load"), stillFits(d, key.Name, loads)))
	}
	then, now := d.Then.Profile, d.Now.Profile
	lines = append(lines, "Rows: "+change(then.Rows, now.Rows, say.Count))
	if then.Size.Known() && now.Size.Known() {
		line := "Size: " + change(then.Size.Bytes, now.Size.Bytes, func(n int64) string { return say.Bytes(float64(n)) })
		if then.Size.Origin != now.Size.Origin {
			line += fmt.Sprintf(" The two are of different kinds: %s, then %s.", then.Size.Label(), now.Size.Label())
		}
		lines = append(lines, line)
	} else {
		lines = append(lines, "Size: not known both times, so loads can't be compared.")
	}
	for _, c := range d.Columns {
		if c.NewNulls() > 0 {
			nulls = append(nulls, fmt.Sprintf("%s (+%s)", c.Name, say.Count(c.NewNulls())))
		}
	}
	if len(nulls) > 0 {
		lines = append(lines, "New NULLs: "+say.List(nulls)+".")
	}
	if then.Source.Name != now.Source.Name && !then.Redacted && !now.Redacted {
		lines = append(lines, "The earlier capture is of "+then.Source.Name+".")
	}
	return lines
}

func stillFits(d *model.Drift, key string, loads int64) string {
	c := d.Column(key)
	fits, compared := c.Now.At(loads).Fits, c.Comparable() && c.Then.Sized
	fitted := compared && c.Then.At(loads).Fits
	switch {
	case fits && len(d.Warnings()) > 0:
		return "fits at the source's own size, but was judged then at a what-if"
	case fits && fitted:
		return "still fits"
	case fits && compared:
		return "fits now, and didn't then"
	case fits:
		return "fits; it was not judged then"
	case fitted:
		return "no longer fits"
	case compared:
		return "doesn't fit, and didn't then"
	}
	return "doesn't fit; it was not judged then"
}

func change(then, now int64, spell func(int64) string) string {
	switch {
	case then == now:
		return spell(now) + ", unchanged."
	case then == 0:
		return fmt.Sprintf("%s → %s.", spell(then), spell(now))
	case now < then:
		return fmt.Sprintf("%s → %s, down %s.", spell(then), spell(now), say.Percent(float64(then-now)/float64(then)))
	}
	return fmt.Sprintf("%s → %s, up %s.", spell(then), spell(now), say.Percent(float64(now-then)/float64(then)))
}

// DriftTable lists the columns whose minimum loads or NULLs changed, under a header.
func DriftTable(d *model.Drift) [][]string {
	rows := [][]string{{"column", "min loads then", "now", ""}}
	figure := func(c *model.Candidate) string {
		if c == nil {
			return "absent"
		}
		return Figure(c)
	}
	for _, c := range d.Columns {
		var notes []string
		if c.NewNulls() > 0 {
			notes = append(notes, say.Count(c.NewNulls())+" new NULL")
		}
		if c.Comparable() && c.Then.Kind != c.Now.Kind {
			notes = append(notes, "was "+c.Then.Type)
		}
		if then, now := figure(c.Then), figure(c.Now); then != now || len(notes) > 0 {
			rows = append(rows, []string{c.Name, then, now, strings.Join(notes, "; ")})
		}
	}
	return rows
}
