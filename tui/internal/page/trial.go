package page

import (
	"math"
	"slices"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/internal/answer"
	"skewscope/tui/internal/wording"
)

// At most so many even steps make up a slider, besides the loads that matter.
const (
	fineSteps   = 40
	coarseSteps = 10
)

// trial is one key's slider, with all that it can show.
type trial struct {
	Key    string
	Cap    string // empty without a size, and so without a gauge
	Stops  []stop // by rising loads
	Start  int    // the stop that is shown first, and without scripts
	Jumps  []jump
	Charts []chart
}

// stop is one position of a slider. It is embedded as JSON, so its text is made safe here.
type stop struct {
	Loads   string   `json:"loads"`
	Verdict verdict  `json:"verdict"`
	Gauge   string   `json:"gauge"` // the bar's width; the cap is at half
	Figure  string   `json:"figure"`
	Lines   []string `json:"lines"`
	Marks   []string `json:"marks,omitempty"` // a path for each chart
}

// jump is a button for one stop.
type jump struct {
	Label string
	Stop  int
}

// First is the stop that the page opens at.
func (t trial) First() stop { return t.Stops[t.Start] }

// Last is the slider's greatest position.
func (t trial) Last() int { return len(t.Stops) - 1 }

func trialOf(a *answer.Answer, current *answer.Tile, recommended int64, steps int, charts []chart) trial {
	key := current.Key
	loads := loadsToTry(key, current.Loads, recommended, steps)
	t := trial{Key: key.Name, Start: slices.Index(loads, current.Loads), Charts: charts}
	if key.Sized {
		t.Cap = say.Bytes(float64(key.Settings.Cap))
	}
	for _, n := range loads {
		t.Stops = append(t.Stops, stopOf(a.TileFor(key, n), charts))
	}
	for i := range t.Charts {
		t.Charts[i].Mark = t.First().Marks[i]
	}
	if key.Fitness != model.Usable {
		return t
	}
	add := func(name string, n int64) {
		t.Jumps = append(t.Jumps, jump{Label: name + " " + say.Count(n), Stop: slices.Index(loads, n)})
	}
	add(wording.EdgeName(key.Settings.Reading), key.Edge())
	add("recommended", recommended)
	if current.Loads != recommended {
		add("current", current.Loads)
	}
	return t
}

// loadsToTry has the current loads, the recommended ones, the edge with its neighbours, and round numbers around them.
func loadsToTry(key *model.Candidate, current, recommended int64, steps int) []int64 {
	if key.Fitness != model.Usable {
		return []int64{current}
	}
	edge := key.Edge()
	loads := []int64{1, max(1, edge-1), edge, edge + 1, key.Recommended, recommended, current}
	last := max(4, 2*max(recommended, edge))
	step := int64(math.Ceil(roundStep(float64(last) / float64(steps))))
	for n := step; n <= last; n += step {
		loads = append(loads, n)
	}
	slices.Sort(loads)
	return slices.Compact(loads)
}

func stopOf(t *answer.Tile, charts []chart) stop {
	s := stop{Loads: say.N(t.Loads, "load"), Verdict: tileVerdict(t), Figure: wording.Batches(t.Split)}
	if t.Key.Sized {
		s.Gauge = percent(min(1, t.Split.WorstBytes/float64(t.Key.Settings.Cap)/2))
		s.Figure += "; the biggest is " + say.Bytes(t.Split.WorstBytes) + " " + basisOf(t.Key)
	}
	for _, line := range wording.Filled(sentenceOf(t), wording.Holds(t), wording.Goal(t), wording.Doubt(t)) {
		s.Lines = append(s.Lines, say.Safe(line))
	}
	for _, c := range charts {
		s.Marks = append(s.Marks, c.markAt(t))
	}
	return s
}
