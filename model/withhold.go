package model

import (
	"regexp"
	"slices"
	"strings"
)

// FewestToName is the rows under which a value may single out a person.
const FewestToName = 10

// Withheld marks a column some of whose values have lost their names. It keeps what those showed.
type Withheld struct {
	Amounts  bool `json:"amounts,omitempty"`
	LongText bool `json:"long_text,omitempty"`
}

// Need is how much of a column a target must know by name.
type Need int

// The needs.
const (
	NeedsNoValues Need = iota
	NeedsEnds
	NeedsAllValues
)

// Discreet is the profile as it may be passed on. Dates and times aside, it names a value
// only if that is among its column's heaviest and has [FewestToName] rows, or is needed.
func (p *Profile) Discreet(need func(*Column) Need) *Profile {
	q := p.Clone()
	for i := range q.Columns {
		c := &q.Columns[i]
		days := p.DaysOf(c.Name)
		wasLabelled := c.Labelled()
		c.withhold(need(c))
		if days != nil && wasLabelled && !c.Labelled() && q.DaysOf(c.Name) == nil {
			q.Findings = append(q.Findings, *days)
		}
	}
	for i := range q.Suggestions {
		q.Suggestions[i].Key.withhold(NeedsNoValues)
	}
	if p.Layout != nil {
		q.Layout = q.discreetLayout(need)
	}
	q.withholdLookedAt()
	return q
}

// mayName returns the test of whether a value of the column can be passed on.
func (c *Column) mayName() func(Value) bool {
	heavy := make(map[string]bool)
	for _, v := range c.Heaviest {
		heavy[v.Label] = true
	}
	if c.Weights != nil {
		for _, v := range c.Weights.Heaviest {
			heavy[v.Label] = true
		}
	}
	spellsDays := c.ShowsDays()
	return func(v Value) bool {
		isDay := c.Kind.Temporal() || spellsDays && isTime(v.Label)
		return isDay || heavy[v.Label] && v.Rows >= FewestToName
	}
}

var onlyFigures = regexp.MustCompile(`^[-\d/:.+ TZ]*(UTC)?$`)

// isTime reports whether the whole of some text is a date or a time.
func isTime(label string) bool { return DayIn(label) != "" && onlyFigures.MatchString(label) }

// Uncited cuts an engine's words short of any value that they quote.
func Uncited(text string) string {
	if i := strings.IndexAny(text, `'"`); i >= 0 {
		return text[:i] + "…"
	}
	return text
}

// withhold changes only the column itself, and none of the lists that it shares with its original.
func (c *Column) withhold(need Need) {
	c.Type = Uncited(c.Type) // an ENUM lists its values
	c.Failure = Uncited(c.Failure)
	if need == NeedsAllValues || !c.Measured() || c.Kind.Temporal() {
		return
	}
	mayName := c.mayName()
	seen := &Withheld{Amounts: c.IsMeasure(), LongText: c.HoldsLongText()}
	isSecret := func(v Value) bool {
		if !mayName(v) {
			c.Withheld = seen
		}
		return !mayName(v)
	}
	c.Heaviest = before(c.Heaviest, isSecret)
	for i, label := range c.Labels {
		if isSecret(Value{Label: label, Rows: c.Ordered[i]}) {
			c.Labels = nil
			break
		}
	}
	for _, end := range []**Value{&c.Least, &c.Greatest} {
		if *end != nil && need != NeedsEnds && isSecret(**end) {
			*end = nil
		}
	}
	if c.Weights != nil {
		c.Weights = new(*c.Weights)
		c.Weights.Heaviest = before(c.Weights.Heaviest, func(v WeighedValue) bool { return isSecret(v.Value) })
	}
	c.Trends = slices.Clone(c.Trends)
	for i := range c.Trends {
		c.Trends[i].withhold(isSecret)
	}
}

func (t *Trend) withhold(isSecret func(Value) bool) {
	t.Risers = slices.Clone(t.Risers)
	for i := range t.Risers {
		if r := &t.Risers[i]; isSecret(r.Value) {
			r.Label = ""
			r.Unnamed = true
		}
	}
}

// before cuts a list at its first secret, since a value is known by its rank.
func before[T Value | WeighedValue](values []T, isSecret func(T) bool) []T {
	i := slices.IndexFunc(values, isSecret)
	switch {
	case i < 0:
		return values
	case i == 0:
		return nil
	}
	return values[:i:i]
}

// discreetLayout takes the values that are not named elsewhere out of the names of partition folders.
func (p *Profile) discreetLayout(need func(*Column) Need) *Layout {
	discreet := func(path string) string {
		folders := strings.Split(path, "/")
		for i, folder := range folders {
			name, label, isPartition := strings.Cut(folder, "=")
			if isPartition && !p.namesFolder(name, label, need) {
				folders[i] = name + "=…"
			}
		}
		return strings.Join(folders, "/")
	}
	layout := *p.Layout
	layout.Files = slices.Clone(layout.Files)
	for i := range layout.Files {
		layout.Files[i].Name = discreet(layout.Files[i].Name)
	}
	layout.Empty = slices.Clone(layout.Empty)
	for i := range layout.Empty {
		layout.Empty[i] = discreet(layout.Empty[i])
	}
	layout.Strays = slices.Clone(layout.Strays)
	for i := range layout.Strays {
		layout.Strays[i] = discreet(layout.Strays[i])
	}
	return &layout
}

func (p *Profile) namesFolder(name, label string, need func(*Column) Need) bool {
	c := p.Column(name)
	switch {
	case isTime(label) || need(nil) == NeedsAllValues:
		return true
	case c == nil:
		return false
	}
	isHeavy := slices.ContainsFunc(c.Heaviest, func(v Value) bool { return v.Label == label })
	return c.Kind.Temporal() || isHeavy || need(c) == NeedsAllValues
}
