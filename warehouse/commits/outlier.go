package commits

import (
	"slices"
	"time"

	"skewscope/model"
)

// A commit is far above the usual if it adds so many times the rows of nine commits in ten, and of the median day.
const (
	timesACommit  = 5
	timesADay     = 3
	fewestCommits = 5
	fewestDays    = 3
)

// outlier is the biggest commit of a log's days, if that is far above the usual. Those that first filled the table don't count.
func outlier(all []Commit, days []model.LogDay) *model.Commit {
	adding := slices.DeleteFunc(slices.Clone(all), func(c Commit) bool { return c.Effect != Adds || c.Rows <= 0 || c.Rows > model.MaxRows })
	if len(adding) < fewestCommits {
		return nil
	}
	least := max(timesACommit*usualCommit(adding), timesADay*usualDay(days))
	firstUsual := slices.IndexFunc(adding, func(c Commit) bool { return c.Rows < least })
	var found *model.Commit
	for _, c := range adding[max(0, firstUsual):] {
		if c.Rows >= least && !c.Time.Before(days[0].Date) && (found == nil || c.Rows >= found.Rows) {
			found = &model.Commit{Version: c.Version, Date: c.Time.UTC().Truncate(24 * time.Hour), Rows: c.Rows}
		}
	}
	return found
}

// usualCommit always leaves out the two biggest, which in a short log may be the first load and the outlier.
func usualCommit(adding []Commit) int64 {
	var rows []int64
	for _, c := range adding {
		rows = append(rows, c.Rows)
	}
	slices.Sort(rows)
	return rows[len(rows)-1-max(2, len(rows)/10)]
}

// usualDay is 0 if there are too few to tell.
func usualDay(days []model.LogDay) int64 {
	var rows []int64
	for _, d := range days {
		if d.Rows > 0 {
			rows = append(rows, d.Rows)
		}
	}
	if len(rows) < fewestDays {
		return 0
	}
	slices.Sort(rows)
	return rows[(len(rows)-1)/2]
}
