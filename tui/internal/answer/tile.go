package answer

import (
	"skewscope/model"
	"skewscope/tui/internal/request"
)

// Tile is the detail of an answer for Domo's tile: one key at some loads.
type Tile struct {
	Plan     *model.Plan
	Key      *model.Candidate // nil when none works
	Loads    int64            // 0 when none was asked for and none fits
	Split    model.Split
	Fits     bool // and is known to
	Standing Standing
	Wide     *Wide // nil unless weighing asks more than the guide
	Next     Step

	NullGuard NullGuard
	Outlook   *Outlook // nil unless the key is usable
	Short     bool     // it doesn't hold until the date that was asked for

	Roomy int64 // the recommended loads, if they are neither these nor those that just fit; else 0
	Doubt Doubt
}

// Standing is how some loads suit a usable key.
type Standing int

// The standings.
const (
	Unusable  Standing = iota // the key fails at any loads
	Unweighed                 // they fit by rows, which proves nothing
	OneLoad                   // the table needs no splitting
	TooFew
	TooMany
	Tight    // it fits, without the headroom
	Spare    // there are more loads than values, for those to come
	Wasteful // it fits, in twice the batches that it needs
	Ample
)

// Step is what to do next about a key that can't be used.
type Step int

// The steps.
const (
	NoStep Step = iota
	GiveSize
	Rescan
	UseBest
	UseBestOrFill // or give its NULLs a stand-in
	Suggest
)

// TileAt judges a key, which may be nil, at some loads.
func TileAt(plan *model.Plan, key *model.Candidate, loads int64) *Tile {
	t := &Tile{Plan: plan, Key: key, Loads: loads}
	if key == nil {
		return t
	}
	t.Split = key.At(loads)
	t.Next = keyStep(plan, key)
	t.Wide = WideOf(key)
	if key.Fitness != model.Usable {
		return t
	}
	t.Standing = standingOf(key, t.Split)
	t.Fits = t.Split.Fits && !key.Unweighed
	t.NullGuard = nullGuardOf(plan, key)
	if !key.Unweighed && key.Recommended != key.Edge() && key.Recommended != loads {
		t.Roomy = key.Recommended
	}
	if t.Fits {
		t.Doubt = doubtOf(key, loads)
	}
	return t
}

// Doubt is what would go wrong with a setting that fits, if the tile follows the other reading.
type Doubt int

// The doubts. Once the reading is settled there are none.
const (
	NoDoubt Doubt = iota
	OtherOver
	OtherMany // it would make very many batches
)

func doubtOf(key *model.Candidate, loads int64) Doubt {
	_, risky := key.OtherReading(loads)
	switch {
	case !risky || key.Settings.Settled:
		return NoDoubt
	case key.Under(key.Settings.Reading.Other(), loads).Fits:
		return OtherMany
	}
	return OtherOver
}

// look adds the outlook. A date to hold until takes the place of the headroom.
func (t *Tile) look(o *Outlook) {
	t.Outlook = o
	if o == nil || o.Goal == nil {
		return
	}
	t.Short = !o.Goal.Met
	t.Roomy = 0
	if t.Standing == Tight {
		t.Standing = Ample
	}
}

// NullGuard is what keeps a key that has no NULLs from gaining some.
type NullGuard int

// The guards.
const (
	NoSchema NullGuard = iota
	NotDeclared
	BySchema
	ByExpression
)

func nullGuardOf(plan *model.Plan, key *model.Candidate) NullGuard {
	remedy := plan.Suggestion(key.Name)
	switch {
	case remedy != nil && remedy.Remedy.Kind != model.RemedyDay:
		return ByExpression
	case key.Guaranteed():
		return BySchema
	case key.NotNull != nil:
		return NotDeclared
	}
	return NoSchema
}

func standingOf(key *model.Candidate, split model.Split) Standing {
	byValues := key.Settings.Reading == model.ReadValues
	wasteful := split.Loads >= 2*key.Recommended
	if byValues {
		wasteful = split.Batches >= 2*key.At(key.Recommended).Batches
	}
	switch {
	case key.Unweighed && split.Fits:
		return Unweighed
	case key.FitsWhole():
		return OneLoad
	case !split.Fits && byValues:
		return TooMany
	case !split.Fits:
		return TooFew
	case !key.LeavesHeadroom(split):
		return Tight
	case wasteful:
		return Wasteful
	case split.Loads > key.Distinct && !byValues:
		return Spare
	}
	return Ample
}

func nextStep(r request.Request, plan *model.Plan, key *model.Candidate) Step {
	p := plan.Profile
	switch {
	case key != nil:
		return keyStep(plan, key)
	case p.Rows == 0:
		return NoStep
	case !p.Size.Known():
		return GiveSize
	case p.Unfinished():
		return Rescan
	case r.Suggest:
		return NoStep
	}
	return Suggest
}

func keyStep(plan *model.Plan, key *model.Candidate) Step {
	hopeless := key.Fitness == model.Unstable || key.Fitness == model.HasNulls || key.Fitness == model.ValueOverCap
	switch {
	case key.Fitness == model.SizeUnknown:
		return GiveSize
	case key.Fitness == model.Failed:
		return Rescan
	case !hopeless:
		return NoStep
	case plan.Best() == nil:
		return Suggest
	case FillWouldHelp(key):
		return UseBestOrFill
	}
	return UseBest
}

// Dial is the loads to draw the key at. With no setting, that is the best that the key can do.
func (t *Tile) Dial() int64 {
	switch {
	case t.Loads > 0:
		return t.Loads
	case t.Key.Sized && t.Key.Settings.Reading == model.ReadBatches:
		return max(1, t.Key.Distinct)
	}
	return 1
}

// HashWouldHelp reports whether to point from a key to a hashed one: not if it is one, or needs no splitting.
func HashWouldHelp(plan *model.Plan, c *model.Candidate) bool {
	s := plan.Suggestion(c.Name)
	isHash := s != nil && s.Remedy.Kind == model.RemedyHash
	return !isHash && !c.FitsWhole()
}

// FillWouldHelp reports whether a key would fit if its NULLs were one more value.
func FillWouldHelp(c *model.Candidate) bool {
	fillable := c.Expr == "" && (c.Kind.Numeric() || c.Kind.Temporal() || c.Kind == model.KindText)
	wouldFit := c.MaxValues > 0 && c.NullRows <= c.Scale.Limit
	return c.Fitness == model.HasNulls && fillable && wouldFit
}
