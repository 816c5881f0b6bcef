package diagnose

import (
	"fmt"
	"strings"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/internal/wording"
)

var titles = map[Kind]string{
	nullKeys:     "NULL keys",
	nullKeysThen: "NULL keys at the earlier capture",
	addedDays:    "Days added since the load",
	addedRows:    "Rows added since the earlier capture",
	extraRows:    "More rows than the table has",
	loadedAgain:  "The table was loaded more than once",
	deletedRows:  "Rows deleted since the earlier capture",
	valueOverCap: "One value over the cap",
	overByRows:   "A batch over the cap",
	overByWeight: "A batch over the cap, by weight",
	overIfOther:  "A batch over the cap, under the other reading",
	unstableKey:  "An unstable key",
	queryCTE:     "A CTE in the query",
	queryLimit:   "A LIMIT or row numbers in the query",
	queryChance:  "Chance in the query",
}

// evidence words a cause's figures.
func (d *Diagnosis) evidence(c Cause) string {
	f := c.Figures
	switch c.Kind {
	case nullKeys, nullKeysThen:
		return wording.Sentences(nullEvidence(c), d.closeness(c))
	case addedDays:
		days := fmt.Sprintf("By %s, the days from %s on hold %s.", f.Clock, f.Day, say.N(f.AddedRows, "row"))
		if f.NullRows > 0 {
			days += fmt.Sprintf(" The key's NULLs are %s more.", say.Count(f.NullRows))
		}
		return wording.Sentences(days, d.closeness(c))
	case addedRows:
		growth := fmt.Sprintf("The table had %s then, and has gained %s.", say.N(f.EarlierRows, "row"), say.Count(f.AddedRows))
		return wording.Sentences(growth, d.closeness(c))
	case deletedRows:
		return fmt.Sprintf("The table had %s then, and the DataSet has %s.", say.N(f.EarlierRows, "row"), say.Count(*d.loaded))
	case loadedAgain:
		return fmt.Sprintf("The DataSet has %s times the rows of one run.", say.Count(f.Copies))
	case extraRows:
		return fmt.Sprintf("The DataSet has %s too many. Runs may be appended, rows deleted since, or rows loaded twice as their key changed.", say.N(f.ExtraRows, "row"))
	case valueOverCap:
		over := *d.key
		over.Fitness = model.ValueOverCap // it may have a worse fault too, which is a cause of its own
		return fmt.Sprintf("In %s, %s, against a cap of %s. A value is never split.", d.key.Name, wording.Reason(&over), d.cap())
	case overByRows, overByWeight, overIfOther:
		return d.batchEvidence(c)
	case unstableKey:
		return fmt.Sprintf("%s can't be the key: %s.", d.key.Name, wording.Reason(d.key))
	case queryCTE:
		return "The tile can't take a CTE."
	case queryLimit:
		return "Each load runs the query again, and unless its ORDER BY has no ties, each can see different rows."
	default:
		return "The query uses a sample, or random or generated values. Each load runs it again, so it can lose and repeat rows."
	}
}

func nullEvidence(c Cause) string {
	f := c.Figures
	verb := "is"
	switch {
	case c.Kind == nullKeysThen && len(f.Columns) > 1:
		verb = "were each"
	case c.Kind == nullKeysThen:
		verb = "was"
	case len(f.Columns) > 1:
		verb = "are each"
	}
	text := fmt.Sprintf("%s %s NULL in %s, and the tile leaves out rows whose key is NULL.", all(f.Columns), verb, say.N(f.NullRows, "row"))
	if f.AddedRows > 0 {
		text += fmt.Sprintf(" The table has gained %s since.", say.N(f.AddedRows, "row"))
	}
	return text
}

// closeness sets a cause's rows against the shortfall.
func (d *Diagnosis) closeness(c Cause) string {
	switch {
	case c.Match == exact:
		return "That is exactly what is missing."
	case c.Match == partial:
		return fmt.Sprintf("That leaves %s of the missing rows to another cause.", say.Count(d.missing()-c.Figures.NullRows))
	case c.OffBy > 0:
		return fmt.Sprintf("That is %s more than is missing.", say.Count(c.OffBy))
	case c.OffBy < 0:
		return fmt.Sprintf("That is %s fewer than is missing.", say.Count(-c.OffBy))
	}
	return ""
}

func (d *Diagnosis) batchEvidence(c Cause) string {
	f := c.Figures
	if d.key == nil {
		return fmt.Sprintf("Whatever the key, at %s the average batch is %s, against a cap of %s. No key can do with fewer than %s.",
			say.N(d.loads, "load"), bytes(f.WorstBytes), d.cap(), say.Count(f.MinLoads))
	}
	text := fmt.Sprintf("%s at %s can make a batch of %s, against a cap of %s", d.key.Name, say.N(d.loads, "load"), bytes(f.WorstBytes), d.cap())
	switch c.Kind {
	case overIfOther:
		text += fmt.Sprintf(", if Domo reads loads as %s.", wording.Reading(d.plan.Settings.Reading.Other()))
	case overByWeight:
		text += fmt.Sprintf(". Its rows are wide: by their count alone it would be %s.", bytes(f.BytesByRows))
	default:
		text += "."
	}
	if f.KeyOrderBytes > 0 {
		text += fmt.Sprintf(" If values are dealt in sorted order, the biggest is %s.", bytes(f.KeyOrderBytes))
	}
	return text
}

// fix says what to do about a cause.
func (d *Diagnosis) fix(c Cause) string {
	switch c.Kind {
	case nullKeys, nullKeysThen:
		return d.nullFix(c)
	case addedDays, addedRows:
		return "Run the flow again. If it has run since then, look at its schedule, its history and any filter on dates."
	case deletedRows:
		return "Run the flow again, with its output set to replace."
	case loadedAgain, extraRows:
		return "Set the flow's output to replace, not append, and run it again while nothing writes to the table."
	case overIfOther:
		if c.Instead == nil {
			return "Run skewscope probe to learn which reading Domo follows."
		}
		return d.change(c.Instead) + " That fits under both readings; skewscope probe can tell which Domo follows."
	case queryCTE:
		return "Rewrite WITH as a subquery."
	case queryLimit:
		return "Take the limit or the numbering out, or order by something unique."
	case queryChance:
		return "Take out the sample or the random values; to sample, filter on a hash of an id."
	default:
		return d.change(c.Instead)
	}
}

func (d *Diagnosis) nullFix(c Cause) string {
	switch {
	case d.key == nil:
		return "If the tile's key is named here, change it. " + d.change(c.Instead)
	case d.key.NullRows == 0:
		return "The key has no NULLs now, so run the flow again, and keep them out of it."
	}
	return d.change(c.Instead)
}

func (d *Diagnosis) change(s *Setting) string {
	switch {
	case s == nil && !d.plan.Profile.Size.Known():
		return "Use another key; skewscope plan with --size finds one."
	case s == nil:
		return "No column that was scanned can be the key; skewscope plan with --suggest finds a computed one."
	case s.Unweighed:
		return fmt.Sprintf("Use %s with %s; that is by rows alone, as it has not been weighed.", s.Key, say.N(s.Loads, "load"))
	}
	return fmt.Sprintf("Use %s with %s.", s.Key, say.N(s.Loads, "load"))
}

func (d *Diagnosis) cap() string { return bytes(d.plan.Settings.Cap) }

func bytes(n int64) string { return say.Bytes(float64(n)) }

// all names every column, since the one that the user would know may be the last.
func all(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
