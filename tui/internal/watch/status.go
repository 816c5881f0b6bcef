package watch

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/internal/answer"
	"skewscope/tui/internal/forecast"
	"skewscope/tui/internal/wording"
)

// Status is how a flow stands.
type Status string

// The statuses, most urgent first.
const (
	Broken  Status = "broken"
	Soon    Status = "soon"
	Unknown Status = "unknown"
	OK      Status = "ok"
)

// Statuses lists them, most urgent first.
var Statuses = []Status{Broken, Soon, Unknown, OK}

// leastRoom is the growth under which a flow with no date is soon to break.
const leastRoom = 0.05

// Report is every flow's result, the most urgent first.
type Report struct{ Flows []Result }

// Result is one flow, judged.
type Result struct {
	Name        string
	Status      Status
	Reason      string
	Key         string
	Loads       int64
	HoldsUntil  time.Time // zero if there is no date
	Ample       bool      // that is only where the forecast ends
	Recommended int64     // the fewest loads, from the usual recommendation on, that would be ok; 0 if none would
	Warnings    []model.Warning
	Answer      *answer.Answer // nil if the status is unknown

	daysLeft int
}

// Until says how long the setting holds, or nothing if there is no date.
func (r Result) Until() string {
	switch {
	case r.HoldsUntil.IsZero():
		return ""
	case r.Ample:
		return fmt.Sprint("past ", r.HoldsUntil.Year()-1)
	}
	return r.HoldsUntil.Format(time.DateOnly)
}

// ChangeTo says what to set, or nothing if the flow needs no change or can't be judged.
func (r Result) ChangeTo() string {
	switch {
	case r.Status == OK || r.Status == Unknown || r.Answer.Key.Fitness == model.Empty:
		return ""
	case r.Recommended == 0:
		return "another key"
	}
	return say.N(r.Recommended, "load")
}

// Count is how many flows have a status.
func (r Report) Count(status Status) (n int) {
	for _, flow := range r.Flows {
		if flow.Status == status {
			n++
		}
	}
	return n
}

func byUrgency(a, b Result) int {
	return cmp.Or(cmp.Compare(slices.Index(Statuses, a.Status), slices.Index(Statuses, b.Status)), cmp.Compare(a.daysLeft, b.daysLeft))
}

func unknown(flow Flow, why error) Result {
	return Result{Name: flow.Name, Status: Unknown, Reason: why.Error(), Key: flow.Key, Loads: flow.Loads}
}

func (c Checker) judge(flow Flow, a *answer.Answer) Result {
	t := a.Detail.(*answer.Tile)
	r := Result{Name: flow.Name, Status: c.statusOf(t), Key: a.Key.Name, Loads: flow.Loads, Answer: a, daysLeft: math.MaxInt}
	r.Reason = reason(t, r.Status)
	if a.Plan.Profile.Warned("query_cte") {
		r.Reason += "; but the tile can't run its query's CTE"
	}
	r.Recommended = c.recommend(a)
	r.Warnings = warnings(flow, a, t)
	r.HoldsUntil = t.Outlook.Until()
	r.Ample = t.Fits && t.Outlook.Ample
	if !r.HoldsUntil.IsZero() {
		r.daysLeft = t.Outlook.Days
	}
	return r
}

func (c Checker) statusOf(t *answer.Tile) Status {
	switch {
	case !t.Fits:
		return Broken
	case t.Outlook.Path != nil && t.Outlook.Days < c.Within && !t.Outlook.Ample:
		return Soon
	case t.Outlook.Path == nil && t.Key.Room(t.Split) < leastRoom:
		return Soon
	}
	return OK
}

func reason(t *answer.Tile, status Status) string {
	switch {
	case t.Key.Fitness != model.Usable:
		return wording.Reason(t.Key)
	case status == Broken:
		return fmt.Sprintf("its biggest batch is %s, over the %s cap", say.Bytes(t.Split.WorstBytes), say.Bytes(float64(t.Key.Settings.Cap)))
	case status == Soon && t.Outlook.Path != nil && t.Outlook.Days == 0:
		return "it may break with the next day's rows"
	case status == Soon && t.Outlook.Path != nil:
		return "it has about " + say.N(t.Outlook.Days, "day") + " left"
	case status == Soon:
		return "it can grow only " + wording.Room(t.Key, t.Loads)
	}
	return "it can grow " + wording.Room(t.Key, t.Loads)
}

// recommend searches from the usual recommendation toward smaller batches, which only ever last longer.
func (c Checker) recommend(a *answer.Answer) int64 {
	key := a.Key
	if key.Fitness != model.Usable || key.Unweighed {
		return 0
	}
	isOK := func(loads int64) bool { return c.statusOf(a.TileFor(key, loads)) == OK }
	if isOK(key.Recommended) {
		return key.Recommended
	}
	safest := int64(1 << 40)
	if key.Settings.Reading == model.ReadValues {
		safest = 1
	}
	return forecast.Nearest(safest, key.Recommended, isOK)
}

func warnings(flow Flow, a *answer.Answer, t *answer.Tile) (all []model.Warning) {
	if flow.Size+flow.TableSize > 0 && flow.SizeRows == 0 {
		all = append(all, model.Warn("fixed_size", "Its size is fixed, which hides growth; add size_rows, the rows that had that size."))
	}
	if o := t.Outlook; o != nil && o.Stale {
		all = append(all, model.Warn("stale_clock", "The newest %s is %s, and the days left count from then.", o.Clock, o.Path.Newest.Format(time.DateOnly)))
	}
	if probed := a.Request.Probed; probed != "" && probed != t.Key.Settings.Reading {
		all = append(all, model.Warn("reading_disproved", "Its reading is %s, but the probe found %s.", t.Key.Settings.Reading, probed))
	}
	if doubt := wording.Doubt(t); doubt != "" && a.Request.Probed == "" {
		all = append(all, model.Warn("other_reading", "%s", doubt))
	}
	for _, w := range slices.Concat(a.Cautions, a.Warnings) {
		aboutOthers := w.Code == "failed_columns"
		if !aboutOthers {
			all = append(all, w)
		}
	}
	return all
}
