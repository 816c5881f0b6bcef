package forecast

import (
	"cmp"
	"slices"
	"time"

	"skewscope/model"
)

// NoDate is why an answer can't say how long it holds.
type NoDate int

// The reasons.
const (
	Dated        NoDate = iota
	NoClock             // no date or timestamp column was scanned
	NoHistory           // the clock's days are not at hand
	ShortHistory        // or too few to go by
	LongHistory         // or too many to have been kept
	Rolling             // the query filters on the clock, so it may shed days as it gains them
)

// clock is a column that dates the rows, and what it says of the future.
type clock struct {
	name   string
	table  *Table // nil if there is a reason for no date
	noDate NoDate
	needs  *model.Question // what a live source could add
}

// Clocks finds a table's clocks, and extends each at most once.
type Clocks struct {
	plan   *model.Plan
	asked  string
	until  time.Time
	ranked []string // in order of preference, the key apart
	byName map[string]*clock
}

// NewClocks takes the clock that the user named, if any, and a date that forecasts must reach.
func NewClocks(plan *model.Plan, asked string, until time.Time) *Clocks {
	ranked := inClockOrder(measuredClocks(plan.Profile))
	return &Clocks{plan: plan, asked: plan.Profile.Spelt(asked), until: until, ranked: ranked, byName: make(map[string]*clock)}
}

// staleAfter is how long after its newest day a table is no longer taken to be current.
const staleAfter = 31 * day

// Outlook is what a clock says of one key's future.
type Outlook struct {
	Clock  string
	NoDate NoDate
	Needs  *model.Question // what a live source could add
	Path   *Path           // nil with no date
	Stale  bool            // the clock's newest day is long past
}

// Outlook follows a key, which must be usable.
func (cs *Clocks) Outlook(key *model.Candidate) Outlook {
	c, preferred := cs.of(key)
	o := Outlook{Clock: c.name, NoDate: c.noDate, Needs: preferred.needs}
	if c.table != nil {
		o.Path = c.table.Path(key, c.name == key.Name)
		o.Stale = cmp.Or(cs.plan.Profile.Taken, time.Now()).Sub(o.Path.Newest) > staleAfter
	}
	return o
}

func measuredClocks(p *model.Profile) (columns []*model.Column) {
	for i := range p.Columns {
		if c := &p.Columns[i]; canDate(c) {
			columns = append(columns, c)
		}
	}
	for _, f := range p.Findings {
		if f.Days != nil && canDate(f.Days) && p.Column(f.Days.Name) == nil {
			columns = append(columns, f.Days)
		}
	}
	return columns
}

// LikelyClocks ranks the date columns of a table by what is known before any scan.
func LikelyClocks(schema *model.Profile) []string {
	var columns []*model.Column
	for i := range schema.Columns {
		if c := &schema.Columns[i]; c.Kind.Temporal() && !c.Stability.Changes() {
			columns = append(columns, c)
		}
	}
	return inClockOrder(columns)
}

// HasWholeClock reports whether some measured column dates every row, and stays put.
func HasWholeClock(p *model.Profile) bool {
	return slices.ContainsFunc(measuredClocks(p), func(c *model.Column) bool { return c.NullRows == 0 && !c.UpdatedInPlace() })
}

// inClockOrder prefers a partition column, then one with no NULLs.
func inClockOrder(columns []*model.Column) (names []string) {
	slices.SortStableFunc(columns, func(a, b *model.Column) int {
		return cmp.Or(
			model.Prefer(a.Role == model.RolePartition, b.Role == model.RolePartition),
			cmp.Compare(a.NullRows, b.NullRows),
			model.Prefer(!a.UpdatedInPlace(), !b.UpdatedInPlace()),
			model.Prefer(a.Labelled(), b.Labelled()), // its days need no scan
			model.Prefer(a.Guaranteed(), b.Guaranteed()),
		)
	})
	for _, c := range columns {
		names = append(names, c.Name)
	}
	return names
}

func canDate(c *model.Column) bool {
	return c.Kind.Temporal() && c.State == model.StateDone && c.Rows > c.NullRows && !c.Stability.Changes()
}

// of returns the clock that gives a key its date, and the one that is preferred, which may still lack its days.
func (cs *Clocks) of(key *model.Candidate) (used, preferred *clock) {
	names := cs.ranked
	switch {
	case cs.asked != "":
		names = []string{cs.asked}
	case canDate(key.Column) && !key.UpdatedInPlace():
		names = slices.Concat([]string{key.Name}, names)
	case len(names) == 0:
		return &clock{noDate: NoClock}, &clock{noDate: NoClock}
	}
	preferred = cs.named(names[0])
	for _, name := range names {
		if c := cs.named(name); c.noDate != NoHistory && c.noDate != LongHistory {
			return c, preferred
		}
	}
	return preferred, preferred
}

func (cs *Clocks) named(name string) *clock {
	if known := cs.byName[name]; known != nil {
		return known
	}
	c := cs.read(name)
	cs.byName[name] = c
	return c
}

func (cs *Clocks) read(name string) *clock {
	p := cs.plan.Profile
	c := &clock{name: name}
	if cs.rolls(name) {
		c.noDate = Rolling
		return c
	}
	var days *model.Column
	days, c.needs = cs.daysOf(name)
	if days != nil && days.Histogram.Distinct() > model.MaxLabelled {
		c.noDate = LongHistory
		return c
	}
	if days == nil || len(days.Labels) == 0 {
		c.noDate = NoHistory
		return c
	}
	table, longEnough := Of(days, cmp.Or(p.Taken, time.Now()), cs.until)
	c.table = table
	if !longEnough {
		c.noDate = ShortHistory
		c.needs = nil
	}
	return c
}

// rolls reports whether the query filters on a clock, or on the column that a computed one is made from.
func (cs *Clocks) rolls(name string) bool {
	names := []string{name}
	if s := cs.plan.Find(name); s != nil && s.Suggestion != nil {
		names = s.Suggestion.Inputs
	}
	return slices.ContainsFunc(names, func(n string) bool { return slices.Contains(cs.plan.Profile.Source.Filtered, n) })
}

// daysOf gives a clock's rows by day, if they are at hand, and what would supply or improve them.
func (cs *Clocks) daysOf(name string) (days *model.Column, needs *model.Question) {
	p := cs.plan.Profile
	byDay := model.Question{Kind: model.AskByDay, Columns: []string{name}}
	c := cs.plan.Find(name)
	if c != nil && c.Labelled() && c.Unweighed {
		needs = &model.Question{Kind: model.AskWeights, Columns: []string{name}}
	}
	if c != nil && c.Kind == model.KindDate {
		return c.Column, needs
	}
	if f := p.Finding(byDay); f != nil {
		return f.Days, needs
	}
	if c != nil && p.Column(name) == nil { // a suggestion, which has no days of its own to ask for
		return nil, nil
	}
	return nil, &byDay
}

// mostClocks bounds the statements that counting by day can cost.
const mostClocks = 3

// Days is a table's rows by the days of one clock.
type Days struct {
	Clock string
	ByDay *model.Column   // nil if the days are not at hand
	Needs *model.Question // what would supply them
}

// Days lists the leading clocks, the preferred one first. Unlike an outlook, it needs no usable key.
func (cs *Clocks) Days(key *model.Candidate) []Days {
	names := cs.ranked
	switch {
	case cs.asked != "":
		names = []string{cs.asked}
	case key != nil && canDate(key.Column):
		others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == key.Name })
		names = slices.Concat([]string{key.Name}, others)
	}
	var all []Days
	for _, name := range names[:min(len(names), mostClocks)] {
		byDay, needs := cs.daysOf(name)
		days := Days{Clock: name}
		switch {
		case byDay == nil:
			days.Needs = needs
		case len(byDay.Labels) > 0:
			days.ByDay = byDay
		}
		all = append(all, days)
	}
	return all
}
