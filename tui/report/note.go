package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/diagnose"
	"skewscope/model/say"
)

// note is how a flow stands, for a reader who knows nothing of skewscope.
type note struct {
	Outcome answer.Outcome
	Lines   []field
}

// WriteNote is [WriteDiagnosis] for a setting that was judged as a flow. The loaded rows may be nil.
func WriteNote(out io.Writer, r flows.Result, loadedRows *int64, f Format) error {
	if f == HTML {
		r = flows.Results{r}.Discreet()[0]
	}
	return diagnosis{Diagnosis: r.Diagnose(loadedRows), flow: &r}.write(out, f)
}

// Note is that as text, for a flow that has an answer.
func Note(r flows.Result) string {
	return diagnosis{Diagnosis: r.Diagnose(nil), flow: &r}.document().text(false)
}

func noteSection(r flows.Result) section {
	n := &note{Outcome: r.Verdict.Outcome}
	add := func(name, text string) {
		if text != "" {
			n.Lines = append(n.Lines, field{name, text})
		}
	}
	add("What happened", whatHappened(r))
	if c := (culprit{r.Culprit(), r}); c.Culprit != nil {
		add("Since when", c.since())
		add("How many rows", c.howMany())
		add("Who", c.who())
	}
	add("What to change", whatToChange(r))
	return section{Note: n, SQL: insteadSelect(r.Instead)}
}

var statusClauses = map[flows.Status]string{
	flows.Broken: "is broken:", flows.Soon: "still fits, but", flows.Unknown: "can't be judged:", flows.OK: "has a sound setting:",
}

// whatHappened is check's reason, and what that means for the load.
func whatHappened(r flows.Result) string {
	status := say.Sentences("The flow", r.Name, statusClauses[r.Status()], strings.TrimSuffix(FlowReason(r), ".")+".")
	switch c := r.Culprit(); {
	case c == nil:
		return status
	case c.Blame == answer.OnNulls:
		return fmt.Sprintf("%s Domo loads the table in batches by %s, and leaves out any row that has none.", status, flowKey(r))
	}
	return fmt.Sprintf("%s Domo loads the table in batches by %s, and a batch over %s can fail the load.", status, flowKey(r), say.Bytes(float64(r.Answer.Plan.Settings.Cap)))
}

func (c culprit) since() string {
	var days string
	if c.Blame != answer.OnGrowth && !c.Grown() {
		days = c.days()
	}
	return cmp.Or(say.Sentences(days, c.commit(), c.crossing()), "Not known.")
}

// crossing estimates the day on which the cap will be passed, or on which plain growth passed it.
func (c culprit) crossing() string {
	a := c.result.Answer
	path := a.Key.Path
	switch {
	case !a.HoldsUntil().IsZero():
		return "It should fit until about " + roughly(a.HoldsUntil(), a.DaysLeft) + "."
	case path == nil || !c.Grown() || a.Plan.Settings.Growth != 1:
		return ""
	}
	worst := path.Worst(a.Loads)
	for day := -1; day > -path.Known; day-- {
		if worst(day) < float64(a.Plan.Settings.Cap) {
			return fmt.Sprintf("About %s, going by %s.", roughly(path.Date(day+1), -day), Basis(a.Future))
		}
	}
	return ""
}

func (c culprit) howMany() string {
	which := "are in the biggest batch"
	switch c.Blame {
	case answer.OnNulls:
		which = "are left out"
	case answer.OnValue, answer.OnRiser:
		which = "have that " + c.Of.Column
	default:
	}
	text := fmt.Sprintf("%s of the table's %s %s.", say.Count(c.Rows), say.Count(c.result.Answer.Key.Rows), which)
	if t := c.Suspect; c.Blame == answer.OnBatch && t != nil && t.Elsewhere > 0 { // a backfill can fill several batches
		text += fmt.Sprintf(" %s has %s in all.", say.Capital(model.Named(t.Match)), say.Count(t.Rows+t.Elsewhere))
	}
	return text
}

// whatToChange names the tile's own fields. It is empty if the flow needs no change.
func whatToChange(r flows.Result) string {
	change := r.Change()
	switch {
	case changeTo(r) == "" || r.Verdict.Cause == answer.BadQuery: // whose reason says what to change
		return ""
	case change == nil:
		return "It needs another key, and none that would last was found."
	}
	fields := fmt.Sprintf("%s to %d", change.About.Dial, change.Loads)
	if change.Key.Name != flowKey(r) {
		fields = fmt.Sprintf("%s to %s and %s", change.About.KeyName, change.Key.Name, fields)
	}
	if insteadSelect(r.Instead) != "" {
		fields += ", with the SELECT below"
	}
	var lasts, otherwise string
	if r.Instead != nil && r.Lasting > 0 {
		otherwise = keepingTheKey(r)
	}
	switch {
	case change.Verdict.Cause == answer.Young:
		lasts = "The table is too young to say how long that holds, so check it again soon."
	case !change.HoldsUntil().IsZero():
		lasts = strings.Replace(howLong(change), "Holds", "That holds", 1) + "."
	}
	return say.Sentences("In Domo's Query DataSet tile, set "+fields+".", lasts, otherwise)
}

func keepingTheKey(r flows.Result) string {
	text := "Keeping the key would take " + say.N(r.Lasting, "load")
	if r.Answer.Key.Brief {
		text += ", and not for long"
	}
	return text + "."
}

// verdictKinds are the causes that are a flow's own verdict over again.
var verdictKinds = map[diagnose.Kind][]answer.Cause{
	diagnose.NullKeys:     {answer.HasNulls},
	diagnose.ValueOverCap: {answer.ValueOverCap},
	diagnose.OverByRows:   {answer.TooFew, answer.TooMany},
	diagnose.OverByWeight: {answer.TooFew, answer.TooMany},
	diagnose.UnstableKey:  {answer.Unstable},
}
