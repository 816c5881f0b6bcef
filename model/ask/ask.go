// Package ask has a type for each measurement that an answer can lack. Package warehouse makes them.
package ask

import (
	"fmt"

	"skewscope/model"
)

// Question is one measurement. Its answer goes into the profile.
type Question interface{ question() }

type (
	// Ranges asks how some columns lie among the table's files. It comes before they are counted.
	Ranges struct{ Of model.RangeScope }
	// Column asks for the counts of one column.
	Column struct {
		Name string
		Long bool // even if it is long text
	}
	// Columns asks for the counts of every column that is waiting or has failed.
	Columns struct{}
	// Names asks for the names that a counted key lacks: those that the cache withheld, and a huge key's heaviest.
	Names struct{ Key string }

	// Share asks for a query's size, by what it selects.
	Share struct{}
	// Widths asks whether the rows are even.
	Widths struct{}
	// Weights asks for a key's values by the widths of their rows, and for the widths if those are not known.
	Weights struct{ Key string }

	// Clocks asks for the days of every date column, or of the one that is named.
	Clocks struct{ Named string }
	// Trend asks for a key's rising values, by weight too if the rows are known to be uneven.
	Trend struct {
		Key, Clock string
		Uneven     bool
	}
	// History asks for a key's leading values over the table's days.
	History struct{ Key, Clock string }

	// Hash asks for a hashed key.
	Hash struct{ model.HashGoal }
	// Fixes asks for keys that fill a column's NULLs or cut it to the day.
	Fixes struct{}

	// Explanation asks what sets some rows apart from the rest. The clock may be empty.
	Explanation struct {
		Of    model.Match
		Clock string
		Weigh bool
	}
	// Finding asks what another tool's rules need.
	Finding struct{ model.Topic }
)

func (Ranges) question()      {}
func (Column) question()      {}
func (Columns) question()     {}
func (Names) question()       {}
func (Share) question()       {}
func (Widths) question()      {}
func (Weights) question()     {}
func (Clocks) question()      {}
func (Trend) question()       {}
func (History) question()     {}
func (Hash) question()        {}
func (Fixes) question()       {}
func (Explanation) question() {}
func (Finding) question()     {}

// Name tells questions apart.
func Name(q Question) string { return fmt.Sprintf("%#v", q) }
