package diagnose

import (
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
)

// ofSetting are the kinds that any sound setting cures.
var ofSetting = []Kind{NullKeys, NullKeysThen, ValueOverCap, OverByRows, OverByWeight, UnstableKey}

// Advise makes an answer's setting the fix for each of those, so that a diagnosis agrees with a check.
func (d *Diagnosis) Advise(a *answer.Answer) {
	for i, c := range d.Causes {
		if slices.Contains(ofSetting, c.Kind) {
			d.Causes[i].Instead = settingOf(a.Key, a.Loads)
		}
	}
}

// instead is the deployed key at its recommended loads if it can be used, else the best key, else nil.
func (d *Diagnosis) instead() *Setting {
	key := d.Answer.Recommended()
	if d.Key != nil && d.Key.Fitness == model.Usable {
		key = d.Key
	}
	if key == nil {
		return nil
	}
	return settingOf(key, key.Loads())
}

func settingOf(key *answer.Key, loads int64) *Setting {
	setting := &Setting{Key: key.Name, Loads: loads, Unweighed: key.Unweighed}
	if key.Suggestion != nil {
		setting.Select = &key.Suggestion.TileSelect
	}
	return setting
}
