package report

import (
	"fmt"
	"strings"

	"skewscope/model/diagnose"
	"skewscope/model/say"
)

var causeTitles = map[diagnose.Kind]string{
	diagnose.NullKeys:     "NULL keys",
	diagnose.NullKeysThen: "NULL keys at the earlier capture",
	diagnose.AddedDays:    "Days added since the load",
	diagnose.AddedRows:    "Rows added since the earlier capture",
	diagnose.ExtraRows:    "More rows than the table has",
	diagnose.LoadedAgain:  "The table was loaded more than once",
	diagnose.DeletedRows:  "Rows deleted since the earlier capture",
	diagnose.ValueOverCap: "One value over the cap",
	diagnose.OverByRows:   "A batch over the cap",
	diagnose.OverByWeight: "A batch over the cap, by weight",
	diagnose.OverIfOther:  "A batch over the cap, under the other reading",
	diagnose.OverHeap:     "A batch over the heap, once decoded",
	diagnose.UnstableKey:  "An unstable key",
	diagnose.QueryCTE:     "A CTE in the query",
	diagnose.QueryLimit:   "A LIMIT or row numbers in the query",
	diagnose.QueryChance:  "Chance in the query",
}

// evidence words a cause's figures.
func (d diagnosis) evidence(c diagnose.Cause) string {
	f := c.Figures
	switch c.Kind {
	case diagnose.NullKeys, diagnose.NullKeysThen:
		return say.Sentences(nullEvidence(c), d.closeness(c))
	case diagnose.AddedDays:
		days := fmt.Sprintf("By %s, the days from %s on hold %s.", f.Clock, f.Day, say.N(f.AddedRows, "row"))
		if f.NullRows > 0 {
			days += fmt.Sprintf(" The key's NULLs are %s more.", say.Count(f.NullRows))
		}
		return say.Sentences(days, d.closeness(c))
	case diagnose.AddedRows:
		growth := fmt.Sprintf("The table had %s then, and has gained %s.", say.N(f.EarlierRows, "row"), say.Count(f.AddedRows))
		return say.Sentences(growth, d.closeness(c))
	case diagnose.DeletedRows:
		return fmt.Sprintf("The table had %s then, and the DataSet has %s.", say.N(f.EarlierRows, "row"), say.Count(*d.Loaded))
	case diagnose.LoadedAgain:
		return fmt.Sprintf("The DataSet has %s times the rows of one run.", say.Count(f.Copies))
	case diagnose.ExtraRows:
		return fmt.Sprintf("The DataSet has %s too many. Runs may be appended, rows deleted since, or rows loaded twice as their key changed.", say.N(f.ExtraRows, "row"))
	case diagnose.ValueOverCap:
		return fmt.Sprintf("In %s, %s, against a cap of %s. A value is never split.", d.Key.Name, overCap(d.Key.Candidate), d.cap())
	case diagnose.OverByRows, diagnose.OverByWeight, diagnose.OverIfOther:
		return d.batchEvidence(c)
	case diagnose.OverHeap:
		return "The biggest batch is under the cap. " + decodesTo(float64(f.DecodedBytes))
	case diagnose.UnstableKey:
		return fmt.Sprintf("%s can't be the key: %s.", d.Key.Name, Unfit(d.Key.Candidate))
	default:
		return c.Warning
	}
}

func nullEvidence(c diagnose.Cause) string {
	f := c.Figures
	verb := "is"
	switch {
	case c.Kind == diagnose.NullKeysThen && len(f.Columns) > 1:
		verb = "were each"
	case c.Kind == diagnose.NullKeysThen:
		verb = "was"
	case len(f.Columns) > 1:
		verb = "are each"
	}
	text := fmt.Sprintf("%s %s NULL in %s, and the tile leaves out rows whose key is NULL.", allOf(f.Columns), verb, say.N(f.NullRows, "row"))
	if f.AddedRows > 0 {
		text += fmt.Sprintf(" The table has gained %s since.", say.N(f.AddedRows, "row"))
	}
	return text
}

// closeness sets a cause's rows against the shortfall.
func (d diagnosis) closeness(c diagnose.Cause) string {
	switch {
	case c.Match == diagnose.Exact:
		return "That is exactly what is missing."
	case c.Match == diagnose.Partial:
		return fmt.Sprintf("That leaves %s of the missing rows to another cause.", say.Count(d.Missing()-c.Figures.NullRows))
	case c.OffBy > 0:
		return fmt.Sprintf("That is %s more than is missing.", say.Count(c.OffBy))
	case c.OffBy < 0:
		return fmt.Sprintf("That is %s fewer than is missing.", say.Count(-c.OffBy))
	}
	return ""
}

func (d diagnosis) batchEvidence(c diagnose.Cause) string {
	f := c.Figures
	if d.Key == nil {
		return fmt.Sprintf("Whatever the key, at %s the average batch is %s, against a cap of %s. No key can do with fewer than %s.",
			say.N(d.Loads, "load"), d.size(f.WorstBytes), d.cap(), say.Count(f.MinLoads))
	}
	text := fmt.Sprintf("%s at %s can make a batch of %s, against a cap of %s", d.Key.Name, say.N(d.Loads, "load"), d.size(f.WorstBytes), d.cap())
	switch c.Kind {
	case diagnose.OverIfOther:
		text += fmt.Sprintf(", if Domo reads loads as %s.", Reading(d.Plan.Settings.Reading.Other()))
	case diagnose.OverByWeight:
		text += fmt.Sprintf(". Its rows are wide: by their count alone it would be %s.", d.size(f.BytesByRows))
	default:
		text += "."
	}
	if f.KeyOrderBytes > 0 {
		text += fmt.Sprintf(" If values are dealt in sorted order, the biggest is %s.", d.size(f.KeyOrderBytes))
	}
	return text
}

// fix says what to do about a cause.
func (d diagnosis) fix(c diagnose.Cause) string {
	switch c.Kind {
	case diagnose.NullKeys, diagnose.NullKeysThen:
		return d.nullFix(c)
	case diagnose.AddedDays, diagnose.AddedRows:
		return "Run the flow again. If it has run since then, look at its schedule, its history and any filter on dates."
	case diagnose.DeletedRows:
		return "Run the flow again, with its output set to replace."
	case diagnose.LoadedAgain, diagnose.ExtraRows:
		return "Set the flow's output to replace, not append, and run it again while nothing writes to the table."
	case diagnose.OverIfOther:
		if c.Instead == nil {
			return "Run skewscope probe to learn which reading Domo follows."
		}
		return d.change(c.Instead) + " That fits under both readings; skewscope probe can tell which Domo follows."
	case diagnose.OverHeap:
		if c.Instead == nil {
			return "Use another key, since one value of this one is that big."
		}
		return d.change(c.Instead)
	case diagnose.QueryCTE:
		return "Rewrite WITH as a subquery."
	case diagnose.QueryLimit:
		return "Take the limit or the numbering out, or order by something unique."
	case diagnose.QueryChance:
		return "Take out the sample or the random values; to sample, filter on a hash of an id."
	default:
		return d.change(c.Instead)
	}
}

func (d diagnosis) nullFix(c diagnose.Cause) string {
	switch {
	case d.Key == nil:
		return "If the tile's key is named here, change it. " + d.change(c.Instead)
	case d.Key.NullRows == 0:
		return "The key has no NULLs now, so run the flow again, and keep them out of it."
	}
	return d.change(c.Instead)
}

func (d diagnosis) change(s *diagnose.Setting) string {
	switch {
	case s == nil && !d.Plan.Profile.Size.Known():
		return "Use another key; skewscope plan with --size finds one."
	case s == nil:
		return "No column that was scanned can be the key; skewscope plan with --suggest finds a computed one."
	case s.Select != nil:
		return fmt.Sprintf("Use the computed %s with %s, from this SELECT: %s", s.Key, say.N(s.Loads, "load"), *s.Select)
	case s.Unweighed:
		return fmt.Sprintf("Use %s with %s; that is by rows alone, as it has not been weighed.", s.Key, say.N(s.Loads, "load"))
	}
	return fmt.Sprintf("Use %s with %s.", s.Key, say.N(s.Loads, "load"))
}

func (d diagnosis) cap() string { return say.Bytes(float64(d.Plan.Settings.Cap)) }

func (d diagnosis) size(n int64) string { return say.BytesAgainst(float64(n), d.Plan.Settings.Cap) }

// allOf names every column, since the one that the user would know may be the last.
func allOf(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
