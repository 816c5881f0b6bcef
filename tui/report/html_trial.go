package report

import (
	"cmp"
	"math"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
)

// These keep a wide table's page small enough to mail.
const (
	chartedKeys = 8  // that get charts and a fine slider
	fineSteps   = 40 // at most so many even steps make up a slider, besides the loads that matter
	coarseSteps = 5
)

// trial is one key's slider, with all that it can show.
type trial struct {
	Key     string
	Summary *summary // what plan says of this key; nil where the page has said it already
	Cap     string   // empty without a size, and so without a gauge
	Stops   []stop   // by rising loads
	Start   int      // the stop that is shown first, and without scripts
	Jumps   []jump
	Figures []figure // every scale that some stop needs, of every chart
}

// stop is one position of a slider. It is embedded as JSON, so its text is made safe here.
type stop struct {
	Subject string   `json:"subject"`
	Badge   badge    `json:"badge"`
	Gauge   string   `json:"gauge"` // the bar's width; the cap is at half
	Dealt   string   `json:"dealt"`
	Lines   []string `json:"lines"`
	Marks   []mark   `json:"marks,omitempty"`
}

// mark is a figure to show at one stop, and the path in it that follows the slider.
type mark struct {
	Figure int    `json:"figure"`
	Path   string `json:"path"`
}

// jump is a button for one stop.
type jump struct {
	Label string
	Stop  int
}

// First is the stop that the page opens at.
func (t trial) First() stop { return t.Stops[t.Start] }

// Widest is the subject with most digits. Room is kept for it, so that the slider below stays put.
func (t trial) Widest() string { return t.Stops[t.Last()].Subject }

// Last is the slider's greatest position.
func (t trial) Last() int { return len(t.Stops) - 1 }

// trialsOf is for the templates. A flow's section, which is one of many, has only its forecast.
func trialsOf(s section) (trials []trial) {
	for rank, a := range s.Trials {
		var t trial
		switch {
		case s.PageOnly:
			t = trialOf(a, fineSteps, func(c Charts) []Series { return []Series{c.OverTime()} })
		case rank < chartedKeys:
			t = trialOf(a, fineSteps, func(c Charts) []Series {
				return []Series{c.Distribution(), c.Crossing(), c.AgainstLoads(), c.OverTime(), c.LoggedRows(), c.RiserWeeks()}
			})
		default:
			t = trialOf(a, coarseSteps, func(Charts) []Series { return nil })
		}
		if rank > 0 {
			t.Summary = summaryOf(a, HTML.voice())
			t.Summary.Lines = slices.Concat(t.Summary.Lines, cautions(a), batchDetails(a))
		}
		trials = append(trials, t)
	}
	return trials
}

func trialOf(a *answer.Answer, steps int, charts func(Charts) []Series) trial {
	t := trial{Key: a.Key.Name}
	if a.Gauge != nil {
		t.Cap = say.Bytes(a.Gauge.Limit)
	}
	named := namedLoads(a)
	loads := loadsToTry(a, named, steps)
	t.Start = slices.Index(loads, a.Dial)
	for _, n := range loads {
		at := a.At(a.Key, n)
		s := stopOf(at)
		s.Marks = t.draw(charts(ChartsOf(at, a.Key, Style{})))
		t.Stops = append(t.Stops, s)
	}
	for _, m := range t.First().Marks {
		t.Figures[m.Figure].Mark = m.Path
		t.Figures[m.Figure].Shown = true
	}
	for _, n := range named {
		t.Jumps = append(t.Jumps, jump{Label: n.name + " " + say.Count(n.loads), Stop: slices.Index(loads, n.loads)})
	}
	slices.SortStableFunc(t.Figures, func(a, b figure) int { return cmp.Compare(a.place, b.place) })
	return t
}

// draw adds any figure whose scale is new, and marks one stop in each.
func (t *trial) draw(charts []Series) (marks []mark) {
	for place, s := range charts {
		if s.Peak == nil {
			continue
		}
		p := planeOf(s)
		id := slices.IndexFunc(t.Figures, func(f figure) bool { return f.place == place && f.scale == p.scale() })
		if id < 0 {
			id = len(t.Figures)
			f := p.figure(s)
			f.ID = id
			f.place = place
			t.Figures = append(t.Figures, f)
		}
		marks = append(marks, mark{Figure: id, Path: p.mark(s)})
	}
	return marks
}

type namedStop struct {
	name  string
	loads int64
}

// namedLoads are those that get a button. Of a key that is not weighed, neither the edge nor a recommendation is known.
func namedLoads(a *answer.Answer) (named []namedStop) {
	key := a.Key
	if key.Fitness != model.Usable || key.Unweighed {
		return nil
	}
	named = append(named, namedStop{EdgeName(key.Settings.Reading), key.Edge()})
	if key.Recommended > 0 {
		named = append(named, namedStop{"recommended", key.Recommended})
	}
	if lasting := a.Lasting(key); lasting > 0 && lasting != key.Recommended {
		named = append(named, namedStop{"lasting", lasting})
	}
	if !slices.ContainsFunc(named, func(n namedStop) bool { return n.loads == a.Loads }) {
		named = append(named, namedStop{"current", a.Loads})
	}
	return named
}

// loadsToTry has the current loads, the named ones, the edge with its neighbours, and round numbers around them.
func loadsToTry(a *answer.Answer, named []namedStop, steps int) []int64 {
	key := a.Key
	if key.Fitness != model.Usable {
		return []int64{a.Dial}
	}
	edge := key.Edge()
	loads := []int64{1, max(1, edge-1), edge, edge + 1, a.Dial}
	for _, n := range named {
		loads = append(loads, n.loads)
	}
	last := max(4, 2*key.Loads(), 2*edge)
	step := int64(math.Ceil(roundStep(float64(last) / float64(steps))))
	for n := step; n <= last; n += step {
		loads = append(loads, n)
	}
	slices.Sort(loads)
	return slices.Compact(loads)
}

func stopOf(a *answer.Answer) stop {
	s := stop{Subject: say.Safe(Subject(a)), Badge: badgeOf(a.Verdict, Words(a.Verdict)), Dealt: dealt(a)}
	if a.Gauge != nil {
		s.Gauge = percent(min(1, a.Gauge.Value/a.Gauge.Limit/2))
	}
	for _, line := range say.Filled(HTML.voice().Headline(a), Holds(a), Rising(a), Goal(a), Reads(a), Misreading(a.Misread)) {
		s.Lines = append(s.Lines, say.Safe(line))
	}
	return s
}
