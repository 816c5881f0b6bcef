package answer

import (
	"cmp"
	"reflect"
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
	if len(r.Keys) == 0 {
		r.Keys = chosen.Keys()
	}
	r.Segmentation = cmp.Or(r.Segmentation, chosen.Segmentation)
	sameItems := r.Segmentation == chosen.Segmentation
	if len(r.Values) == 0 && sameItems {
		r.Values = chosen.Values
	}
	if r.Loads == 0 && sameItems && strings.EqualFold(r.Key(), chosen.Key) {
		r.Loads = chosen.Loads
	}
	if r.ReadingSource() == ByDefault && chosen.Reading != r.Settings().Reading {
		r.Reading = chosen.Reading
	}
	r.Cap = cmp.Or(r.Cap, chosen.Cap)
	r.Clock = cmp.Or(r.Clock, chosen.Clock)
	r.Keep = cmp.Or(r.Keep, chosen.Keep)
	r.Connection = cmp.Or(r.Connection, chosen.Connection)
	return r
}

// Replaying is StartingFrom for a source's own recorded setting, which also asks again what was asked of the future.
func (r Request) Replaying(chosen *model.Choice) Request {
	r = r.StartingFrom(chosen)
	if chosen == nil || r.AsItIs {
		return r
	}
	r.Growth = cmp.Or(r.Growth, chosen.Growth)
	if r.Headroom == nil && r.Until.IsZero() {
		r.Headroom = chosen.Headroom
		r.Until = chosen.Until
	}
	return r
}

// Choice is the part of the answer's setting that the user chose, or nil if there is none.
func (a *Answer) Choice() *model.Choice {
	r := a.Request
	settings := a.Plan.Settings
	choice := model.Choice{
		Target: a.About.Name, Reading: settings.Reading, Cap: settings.Cap, Clock: r.Clock, Keep: r.Keep,
		Segmentation: r.Segmentation, Values: r.Values, Connection: r.Connection,
		Growth: r.Growth, Headroom: r.Headroom, Until: r.Until,
	}
	if r.Key() != "" || r.Loads > 0 {
		choice.Loads = a.Loads
		if len(a.Keys) > 0 {
			choice.Key = a.Keys[0]
			choice.MoreKeys = append(choice.MoreKeys, a.Keys[1:]...)
		}
	}
	nothing := model.Choice{Target: choice.Target, Reading: choice.Reading, Cap: choice.Cap}
	if r.Cap == 0 && r.Reading == "" && reflect.DeepEqual(choice, nothing) {
		return nil
	}
	return &choice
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
