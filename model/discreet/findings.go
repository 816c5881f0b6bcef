package discreet

import (
	"slices"

	"skewscope/model"
)

// findings copies the extra measurements. It adds the days of any clock whose times have left the copy's columns.
func (f *filter) findings(copied *model.Profile) (kept []model.Finding) {
	for _, found := range f.profile.Findings {
		if found.Days != nil {
			found = *f.profile.Finding(found.Topic) // which may have been weighed since
		}
		if finding, allowed := f.finding(found); allowed {
			kept = append(kept, finding)
		}
	}
	for _, name := range f.clocks {
		isKept := func(finding model.Finding) bool { return finding.Days != nil && finding.Days.Name == name }
		days := f.profile.DaysOf(name)
		if days != nil && copied.DaysOf(name) == nil && !slices.ContainsFunc(kept, isKept) {
			finding, _ := f.finding(*days)
			kept = append(kept, finding)
		}
	}
	return kept
}

func (f *filter) finding(found model.Finding) (kept model.Finding, allowed bool) {
	q := found.Topic
	kept.Topic = model.Topic{Kind: q.Kind, Columns: q.Columns}
	isUnneeded := func(name string) bool { return f.needs.of(f.profile.Key(name)) == NoValues }
	isNeeded := !slices.ContainsFunc(q.Columns, isUnneeded)
	switch {
	case found.Days != nil:
		kept.Days = new(f.column(found.Days))
		kept.Of = found.Of
		kept.Unit = found.Unit
	case found.Folders != nil:
		kept.Folders = folderFigures(found.Folders)
		if isNeeded {
			kept.Folders.Biggest = found.Folders.Biggest
			kept.Folders.Weightiest = found.Folders.Weightiest
		}
	case isNeeded: // the question itself names values
		kept.Topic.Values = q.Values
		kept.Rows = found.Rows
		kept.Listed = found.Listed
		kept.ListedWeights = found.ListedWeights
	default:
		return kept, false
	}
	return kept, true
}

func folderFigures(f *model.Folders) *model.Folders {
	return &model.Folders{Histogram: f.Histogram, ValueChars: f.ValueChars, PathChars: f.PathChars, Merged: f.Merged, Weights: f.Weights}
}
