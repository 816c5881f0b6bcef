package target

import (
	"cmp"
	"regexp"
	"strconv"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/discreet"
	"skewscope/model/say"
)

// lakeflow keeps the greatest cursor value it has seen, the mark, and next reads only above it.
type lakeflow struct{}

func (lakeflow) About(answer.Request) answer.About {
	return answer.About{
		Name: "lakeflow", Tool: "Lakeflow", Purpose: "a cursor column, for incremental loads into Databricks",
		Title: "Lakeflow Connect", List: "Cursor columns", Figure: "as a cursor", KeyName: "Cursor column", Needs: discreet.Ends,
		Terms: lakeflowTerms,
	}
}

var lakeflowTerms = []answer.Term{
	{Name: "Cursor column", Meaning: "The column by which Lakeflow Connect finds new rows. Rows whose cursor is NULL are never ingested."},
	{Name: "Mark", Meaning: "The greatest cursor value that has been read. The next run reads only the rows above it."},
	{Name: "Tied", Meaning: "The rows that share the mark. One more that arrives late may be missed."},
	{Name: "Not an id", Meaning: "A number that repeats, and so doesn't rise with each new row."},
	{Name: "Poor type", Meaning: "A type, such as text, whose new values need not sort after the old."},
	{Name: "SCD type", Meaning: "What becomes of a changed row: type 1 replaces it, type 2 keeps its history, and APPEND_ONLY adds it."},
}

var (
	changeName  = regexp.MustCompile(`(?i)updat|modif|chang`)
	sentinelInt = regexp.MustCompile(`^(9{4,}|99991231\d*|32767|65535|2147483647|4294967295|9223372036854775807)$`)
	farYear     = regexp.MustCompile(`^(\+?\d{5,}-|infinity)`)
)

// blocks reports whether a value is in the future or a sentinel, and so would hold the mark for good.
func blocks(in input, a *model.Candidate, label string) bool {
	if a.Kind.Temporal() {
		// A day's grace covers every time zone.
		tomorrow := cmp.Or(in.Plan.Profile.Taken, time.Now()).AddDate(0, 0, 1).Format(time.DateOnly)
		return farYear.MatchString(label) || model.Cut(label, len(tomorrow)) > tomorrow
	}
	if !a.Kind.Numeric() || !sentinelInt.MatchString(label) || a.Least == nil {
		return false
	}
	// An id can reach 9999 honestly, by counting up to it.
	value, _ := strconv.ParseFloat(label, 64)
	least, _ := strconv.ParseFloat(a.Least.Label, 64)
	return value-least > 10*float64(a.Distinct)
}

// oldMark is the earlier capture's greatest value, with the question of how many rows are now at or below it.
func oldMark(in input, a *model.Candidate) (then *model.Column, q model.Topic) {
	if in.Earlier != nil {
		if then = in.Earlier.Column(a.Name); then != nil && then.Greatest != nil && then.Kind == a.Kind {
			return then, model.Topic{Kind: model.AtOrBelow, Columns: []string{a.Name}, Values: []string{then.Greatest.Label}}
		}
	}
	return nil, q
}

// missed is a lower bound on the rows that arrived at or below the old mark.
func missed(then *model.Column, now *model.Finding) int64 {
	return max(0, now.Rows-(then.Rows-then.NullRows))
}

func rises(k model.Kind) bool {
	return k.Temporal() || k == model.KindInteger || k == model.KindDecimal
}

func (lakeflow) rate(in input, a *model.Candidate) rating {
	fails := func(figure string, cost float64) rating {
		return rating{Outcome: answer.Fails, Figure: figure, cost: []float64{cost, float64(a.NullRows)}}
	}
	switch {
	case !rises(a.Kind):
		return fails("poor type", 3)
	case a.NullRows > 0:
		r := fails(say.Count(a.NullRows)+" NULL", 2)
		r.OfNulls = true
		return r
	case a.Distinct == 0:
		return fails("no values", 3)
	case a.Greatest == nil && a.Kind.Numeric() && a.Distinct < a.Rows: // whatever its mark is
		return fails("not an id", 2.5)
	case a.Greatest == nil:
		return rating{Outcome: answer.Unknown, Figure: "mark: ?"}
	case blocks(in, a, a.Greatest.Label):
		return fails("future value", 1)
	}
	var below *model.Finding
	then, q := oldMark(in, a)
	if then != nil {
		if a.Kind.Compare(a.Greatest.Label, then.Greatest.Label) < 0 {
			return fails("went back", 0)
		}
		if below = in.Plan.Profile.Finding(q); below != nil && missed(then, below) > 0 {
			return fails(say.Count(missed(then, below))+" missed", 0)
		}
	}
	r := rating{Outcome: answer.Fits, Figure: say.Count(a.Greatest.Rows) + " tied"}
	switch {
	case a.Kind == model.KindTimestamp && changeName.MatchString(a.Name):
		r.cost = []float64{0}
	case a.Kind == model.KindTimestamp:
		r.cost = []float64{1}
	case a.Kind == model.KindDate:
		r.cost = []float64{3}
	case a.Distinct == a.Rows:
		r.cost = []float64{2}
	default:
		return fails("not an id", 2.5)
	}
	if a.Greatest.Rows == 1 {
		r.Figure = "no ties"
	}
	if in.Earlier != nil && below == nil {
		r.Outcome, r.Figure, r.hopeful = answer.Unknown, "backfills: ?", then != nil
	}
	r.cost = append(r.cost, float64(a.Greatest.Rows))
	return r
}

func (t lakeflow) advise(in input) (a advice) {
	k := key(t, in)
	if a.Keys = []string{k.Name}; !a.measured(k) {
		return a
	}
	primary := primaryKey(in, k)
	a.Snippet = bundle(in, k.Name, primary)
	chartValues(in, &a, k)
	if k.NullRows > 0 {
		a.add(answer.Problem, "%s is NULL in %s, which would never be ingested.", k.Name, say.N(k.NullRows, "row"))
	}
	switch {
	case !rises(k.Kind):
		a.add(answer.Problem, "Lakeflow accepts %s, but it is a poor cursor: new values need not sort after old ones.", k.Type)
	case k.Kind.Numeric() && k.Distinct < k.Rows-k.NullRows:
		a.add(answer.Problem, "%s repeats values, so it is not an id that rises with each new row.", k.Name)
	case k.Kind.Numeric():
		a.add(answer.Caution, "An id suits only an append-only table: updated rows keep theirs, and are not read again.")
	case k.Kind == model.KindDate:
		a.add(answer.Caution, "A date is coarse: rows that arrive later on the mark's own day are never ingested.")
	}
	if k.Greatest == nil {
		a.unknown("The greatest value of %s is not in this capture, so future values and ties are not checked.", k.Name)
		return a
	}
	if blocks(in, k, k.Greatest.Label) {
		a.add(answer.Problem, "%s, in %s, is a future or sentinel value. It would become the mark, and block all that follows.", k.Greatest.Label, say.N(k.Greatest.Rows, "row"))
	}
	checkTies(&a, k)
	checkBackfill(in, &a, k)
	explainPrimaryKey(in, &a, primary)
	if !a.doubtful {
		a.sumUp("%s can be the cursor: no NULLs and no future value. The mark would be %s.", k.Name, k.Greatest.Label)
	}
	return a
}

// chartValues sizes each value of a cursor. No verdict rests on that.
func chartValues(in input, a *advice, k *model.Candidate) {
	if !k.Sized {
		return
	}
	amounts, scale := k.OrderedAmounts()
	sizes := make([]float64, len(amounts))
	for i, amount := range amounts {
		sizes[i] = scale.Bytes(amount)
	}
	a.Bars = bars("Size per value, in key order", 0, sizes)
	if k.Unweighed && len(sizes) > 0 {
		a.needs = weighing(in.Plan.Profile, k.Name)
		a.add(answer.Note, "%s has not been weighed, so its values are sized by rows alone.", k.Name)
	}
}

func checkTies(a *advice, k *model.Candidate) {
	if k.Greatest.Rows <= 1 {
		return
	}
	tied := say.N(k.Greatest.Rows, "row")
	if k.Kind == model.KindTimestamp {
		a.add(answer.Note, "%s tie at the mark, %s. SCD types 1 (the default) and 2 re-read a short window, which catches late ties; APPEND_ONLY doesn't.",
			tied, k.Greatest.Label)
		return
	}
	a.add(answer.Caution, "%s tie at the mark, %s; one more that arrives late is never ingested.", tied, k.Greatest.Label)
}

func checkBackfill(in input, a *advice, k *model.Candidate) {
	then, q := oldMark(in, k)
	if then != nil && k.Kind.Compare(k.Greatest.Label, then.Greatest.Label) < 0 {
		a.add(answer.Problem, "The greatest value has gone back from %s to %s, so new rows would fall below the mark.", then.Greatest.Label, k.Greatest.Label)
	}
	if in.Earlier == nil {
		a.add(answer.Note, "Whether it only rises is not checked; one snapshot can't tell. Compare two with --since.")
	} else if then == nil {
		a.unknown("The earlier capture has no greatest value for %s, so backfills are not checked.", k.Name)
	} else if f := a.find(in, q, "the rows at or below the old mark"); f != nil && missed(then, f) > 0 {
		a.add(answer.Problem, "At least %s arrived at or below the old mark, %s, and would never be ingested.", say.N(missed(then, f), "row"), then.Greatest.Label)
	} else if f != nil && f.Rows < then.Rows-then.NullRows {
		a.add(answer.Caution, "The rows at or below the old mark, %s, fell by %s. Updates or deletes can hide as many late arrivals.",
			then.Greatest.Label, say.Count(then.Rows-then.NullRows-f.Rows))
	} else if f != nil {
		a.add(answer.Note, "The rows at or below the old mark, %s, have not grown in number.", then.Greatest.Label)
	}
}
