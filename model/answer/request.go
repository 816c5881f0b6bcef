package answer

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"skewscope/model"
	"skewscope/model/forecast"
	"skewscope/model/say"
)

// Request is what to ask of a source. Flags, the watch file and the screen all fill it in.
// What is left zero has a default, or is for the answer to choose.
type Request struct {
	Target Target   // Domo if nil
	Keys   []string // one, unless the target takes several
	Loads  int64    // or another target's own number

	Size      int64 // in place of the source's own
	TableSize int64 // the same for the table under a query
	SizeRows  int64 // how many rows had that size, which then scales with today's
	NoWeigh   bool  // take rows as equally wide, as the guide does

	SameAccess bool // the user sees what Domo does, despite any row filter or mask

	Cap      int64
	Growth   float64
	Headroom *float64
	Reading  model.Reading // the user's own choice
	Probed   model.Reading // what the probe found, if it has been run

	Clock  string    // the column that dates the rows, or forecast.NoClock
	Keep   int       // the days of a rolling window
	Until  time.Time // recommend loads that hold until then, in place of the headroom
	Within *int      // the days left under which a setting won't last long

	Suggest bool           // computed keys are proposed, and count as answers
	Earlier *model.Profile // a capture to compare with

	Segmentation string   // for ForePaaS
	Values       []string // for ForePaaS: a predefined set, or patterns of file names
	Connection   string   // for Lakeflow

	Reach    Reach
	Deployed bool // the setting is in use, so it is judged by the calendar, and its size must follow the table
	AsItIs   bool // the table is to be judged at no growth, whatever a capture records
}

// Reach is which keys get the measurements that only a verdict needs. Weighing reads every wide column.
type Reach int

// The reaches.
const (
	LeadingKeys Reach = iota // every column is counted; then the answer's own key, and those that the search asks for
	ShortSearch              // only what the search asks for
	OwnKey
	EveryKey // that could fit
)

// DefaultWithin is the days that a setting must have left to count as lasting.
const DefaultWithin = 30

// LastingDays is how long a recommendation must hold, unless a headroom or a date is given.
const LastingDays = 90

func (r Request) within() int { return *cmp.Or(r.Within, new(DefaultWithin)) }

func (r Request) target() Target { return cmp.Or(r.Target, Domo) }

// About describes the request's target.
func (r Request) About() About { return r.target().About(r) }

// Settings fills in the defaults. The user's reading wins over the probe's, but only the probe's is settled.
func (r Request) Settings() model.Settings {
	s := model.DefaultSettings()
	s.Cap = cmp.Or(r.Cap, s.Cap)
	s.Growth = cmp.Or(r.Growth, s.Growth)
	s.Headroom = *cmp.Or(r.Headroom, &s.Headroom)
	s.Reading = cmp.Or(r.Reading, r.Probed, s.Reading)
	s.SameAccess = r.SameAccess
	s.Settled = s.Reading == r.Probed
	return s
}

// ReadingSource is where a request's reading came from.
type ReadingSource string

// The sources of a reading.
const (
	ByDefault ReadingSource = "default"
	ByFlag    ReadingSource = "flag" // or by anything else that the user chose
	ByProbe   ReadingSource = "probe"
)

// ReadingSource says which reading won.
func (r Request) ReadingSource() ReadingSource {
	switch {
	case r.Reading != "":
		return ByFlag
	case r.Probed != "":
		return ByProbe
	}
	return ByDefault
}

// Key is the first key asked about, or empty.
func (r Request) Key() string {
	if len(r.Keys) == 0 {
		return ""
	}
	return r.Keys[0]
}

// isOpen reports whether the request leaves both the key and the loads to the search.
func (r Request) isOpen() bool { return r.Key() == "" && r.Loads == 0 }

// MayNameSuggestion reports whether a key that the table lacks may be a computed one that is yet to be measured.
func (r Request) MayNameSuggestion() bool {
	return r.Suggest || strings.EqualFold(r.Key(), model.HashName)
}

// ForSearch is the same request with the setting left open, and no more measured than it takes to find one.
func (r Request) ForSearch() Request {
	r.Keys = nil
	r.Loads = 0
	r.Deployed = false
	r.Suggest = false
	r.Reach = ShortSearch
	return r
}

// WithKey returns the same request about one key.
func (r Request) WithKey(name string) Request {
	r.Keys = []string{name}
	return r
}

// CheckClock refuses a clock that can't be one.
func (r Request) CheckClock(p *model.Profile) error {
	c := p.Column(r.Clock)
	switch {
	case r.Clock == "" || strings.EqualFold(r.Clock, forecast.NoClock):
		return nil
	case p.SpeltClock(r.Clock) == "":
		return fmt.Errorf("--clock: %w", p.Missing(r.Clock))
	case c != nil && !c.Kind.Temporal() && (!c.Kind.MayHoldDays() || c.Labelled() && p.DaysOf(c.Name) == nil):
		return NotAClock(c)
	}
	return nil
}

// NotAClock is the error for a column that was named as the clock, and holds no dates.
func NotAClock(c *model.Column) error {
	return fmt.Errorf("--clock: %s is %s, and holds no dates; name a date, a count of time, or three columns such as year,month,day", say.Safe(c.Name), c.Type)
}
