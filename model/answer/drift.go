package answer

import (
	"skewscope/model"
	"skewscope/model/forecast"
)

// Drift compares today's table with an earlier capture of it.
type Drift struct {
	Then, Now *model.Profile // measured alike, so that a difference is the table's own
	Columns   []ColumnDrift  // today's columns in rank order, then those that are gone

	earlier *Study
}

// ColumnDrift is one column at two times. Either side is nil if it wasn't there.
type ColumnDrift struct {
	Name      string
	Then, Now *model.Candidate // measured alike: by rows alone, unless both are weighed
}

// compare judges the earlier capture at its own size, under today's settings.
func compare(today *Study) *Drift {
	r := today.request
	settings := today.Plan.Settings
	then := r.Earlier
	now := today.Plan
	judged := then
	switch {
	case now.Profile.Widths == nil:
		then = then.AsEven()
		judged = then
	case then.Widths == nil && now.Profile.Widths.Uneven():
		now = model.Judge(now.Profile.AsEven(), settings)
		judged = then.Clone()
		judged.Widths = &model.Widths{State: model.StateWaiting} // its fits were by rows, which we now know to prove nothing
	}
	d := &Drift{Then: then, Now: now.Profile}
	future := forecast.Of(judged, forecast.Assumptions{Keep: r.Keep})
	d.earlier = studyOf(Request{Headroom: r.Headroom, Keep: r.Keep}, Evidence{Profile: judged}, model.Judge(judged, settings), future)
	d.pair(model.Judge(then, settings), now, today.Columns)
	return d
}

func (d *Drift) pair(then, now *model.Plan, ranked []Row) {
	paired := make(map[*model.Candidate]bool)
	for _, row := range ranked {
		c := ColumnDrift{Name: row.Name, Then: then.Find(row.Name), Now: now.Find(row.Name)}
		if c.Then != nil && c.Then.Expr != c.Now.Expr { // it only shares a name
			c.Then = nil
		}
		paired[c.Then] = true
		if c.Comparable() && c.Then.Unweighed != c.Now.Unweighed {
			c.Then = byRows(c.Then, then)
			c.Now = byRows(c.Now, now)
		}
		d.Columns = append(d.Columns, c)
	}
	for i := range then.Candidates {
		old := &then.Candidates[i]
		leftOut := now.Profile.Spelt(old.Name) != "" && now.Find(old.Name) == nil // which is not to be gone
		if !paired[old] && !leftOut {
			d.Columns = append(d.Columns, ColumnDrift{Name: old.Name, Then: old})
		}
	}
}

// byRows sets a column's weights aside, since the other side has none to compare them with.
func byRows(c *model.Candidate, plan *model.Plan) *model.Candidate {
	column := *c.Column
	column.Weights = nil
	assessed := model.Assess(&column, plan.Profile.Size, plan.Settings)
	assessed.Unweighed = true
	return &assessed
}

// Comparable reports whether the column was measured both times.
func (c ColumnDrift) Comparable() bool {
	return c.Then != nil && c.Now != nil && c.Then.Measured() && c.Now.Measured()
}

// NewNulls is how many more NULL rows there are now.
func (c ColumnDrift) NewNulls() int64 {
	if !c.Comparable() {
		return 0
	}
	return max(0, c.Now.NullRows-c.Then.NullRows)
}

// Column finds one of today's columns. It is zero for any other name.
func (d *Drift) Column(name string) ColumnDrift {
	for _, c := range d.Columns {
		if c.Name == name && c.Now != nil {
			return c
		}
	}
	return ColumnDrift{}
}

// Earlier is one of today's keys as it was, or nil.
func (d *Drift) Earlier(key *Key) *Key { return d.earlier.same(key) }

// Fate is one setting, then and now.
type Fate struct {
	Name      string
	Loads     int64
	Then, Now *Key    // nil where the key was not measured
	Was, Is   Verdict // unknown there
	Recorded  bool    // the user chose it then
	Proposed  bool    // it is today's own choice, so nobody can have been using it
}

// fates follows an answer's setting back, and the earlier capture's own forward if that is another.
func (d *Drift) fates(a *Answer) (own, former *Fate) {
	if a.Key != nil && a.Key.Sized && a.Loads > 0 {
		own = &Fate{Name: a.Key.Name, Loads: a.Loads, Now: a.Key, Is: a.Verdict}
		own.Then, own.Was = d.earlier.follow(a.Key, a.Loads)
	}
	former = d.formerSetting(a.Request)
	if former == nil {
		return own, nil
	}
	former.Was = d.earlier.VerdictAt(former.Then, former.Loads)
	former.Now, former.Is = a.follow(former.Then, former.Loads)
	sameKey := a.Key != nil && former.Now == a.Key
	if sameKey && (former.Loads == a.Loads || a.Request.Loads > 0) {
		return own, nil
	}
	if own != nil {
		own.Proposed = true
	}
	return own, former
}

// formerSetting is what is most likely deployed: the recorded setting, or unless a key is named, the earlier best.
func (d *Drift) formerSetting(r Request) *Fate {
	if chosen := r.Recorded(r.Earlier); chosen != nil && chosen.Loads > 0 {
		if key := d.earlier.Find(chosen.Key); key != nil {
			return &Fate{Name: key.Name, Loads: chosen.Loads, Then: key, Recorded: true}
		}
	}
	best := d.earlier.choose(Request{})
	if best == nil || r.Key() != "" {
		return nil
	}
	return &Fate{Name: best.Name, Loads: best.Loads(), Then: best}
}

// same finds a key of another study in this one, or returns nil. One of that name but another expression is not the same.
func (s *Study) same(other *Key) *Key {
	key := s.Find(other.Name)
	if key == nil || key.Expr != other.Expr {
		return nil
	}
	return key
}

// follow judges a key of another study in this one.
func (s *Study) follow(other *Key, loads int64) (*Key, Verdict) {
	key := s.same(other)
	if key == nil {
		return nil, unknown(NoSuchKey)
	}
	return key, s.VerdictAt(key, loads)
}
