package answer

import (
	"cmp"
	"strings"

	"skewscope/model"
)

// Recorded is the setting that a capture holds for the request's target, or nil. The capture may be nil too.
func (r Request) Recorded(capture *model.Profile) *model.Choice {
	if capture == nil || capture.Chosen == nil || cmp.Or(capture.Chosen.Target, domoName) != r.About().Name {
		return nil
	}
	return capture.Chosen
}

// StartingFrom fills in what the request leaves open from a recorded setting, which may be nil.
func (r Request) StartingFrom(chosen *model.Choice) Request {
	if chosen == nil {
		return r
	}
	if r.Key() == "" && chosen.Key != "" {
		r = r.WithKey(chosen.Key)
	}
	if r.Loads == 0 && strings.EqualFold(r.Key(), chosen.Key) {
		r.Loads = chosen.Loads
	}
	r.Cap = cmp.Or(r.Cap, chosen.Cap)
	if r.ReadingSource() == ByDefault && chosen.Reading != r.Settings().Reading {
		r.Reading = chosen.Reading
	}
	return r
}

// Choice is the part of the answer's setting that the user chose, or nil if there is none.
func (a *Answer) Choice() *model.Choice {
	r := a.Request
	choice := &model.Choice{Target: a.About.Name, Reading: a.Plan.Settings.Reading, Cap: a.Plan.Settings.Cap}
	choseKey := (r.Key() != "" || r.Loads > 0) && len(a.Keys) == 1
	switch {
	case choseKey:
		choice.Key = a.Key.Name
		choice.Loads = a.Loads
	case r.Cap == 0 && r.Reading == "":
		return nil
	}
	return choice
}

// Capture is the profile to save: at the size that was judged, with any setting that the user chose.
func (a *Answer) Capture() *model.Profile {
	p := a.Plan.Profile.Clone()
	p.Chosen = cmp.Or(a.Choice(), p.Chosen)
	return p
}

// EarlierKey finds the key asked about among the earlier capture's computed ones. It is nil if it is not one.
func (r Request) EarlierKey() *model.Column {
	if r.Earlier == nil {
		return nil
	}
	key := r.Earlier.Key(r.Key())
	if key == nil || key.Expr == "" {
		return nil
	}
	return key
}
