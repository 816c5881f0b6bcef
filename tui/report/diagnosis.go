package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"skewscope/fixtures/flows"
	"skewscope/model/diagnose"
	"skewscope/model/say"
)

// diagnosis has the words for one.
type diagnosis struct {
	*diagnose.Diagnosis
	flow *flows.Result // nil unless the setting is known, and was judged as one
}

func (d diagnosis) write(out io.Writer, f Format) error {
	if f == JSON {
		return writeJSON(out, d.json())
	}
	return d.document().write(out, f)
}

var matchLabels = map[diagnose.Match]string{diagnose.Exact: " (exact match)", diagnose.Near: " (near match)", diagnose.Partial: " (explains part)"}

func (d diagnosis) document() *document {
	source := d.Plan.Profile.Source
	doc := &document{Kind: "Diagnosis", Subject: source.Name, Facts: d.facts(), Note: source.Note, Terms: diagnosisTerms()}
	doc.Sections = d.findings()
	doc.addList("Ruled out", d.sentences(d.RuledOut))
	doc.addList("Not checked", d.sentences(d.Unchecked))
	doc.addList("Warnings", d.warnings())
	return doc
}

// findings starts with the note, unless something else is the likelier cause.
func (d diagnosis) findings() []section {
	needsChange := d.flow != nil && changeTo(*d.flow) != ""
	if d.flow == nil || d.flow.Name == "" && !needsChange {
		return d.causes()
	}
	note := noteSection(*d.flow)
	isVerdictFirst := len(d.Causes) > 0 && d.isVerdict(d.Causes[0])
	switch {
	case !isVerdictFirst && (d.Missing() != 0 || len(d.Causes) > 0 && !needsChange):
		note.Title = "The setting"
		return append(d.causes(), note)
	case d.Loaded == nil && !slices.ContainsFunc(d.Causes, d.addsToNote):
		return []section{note}
	}
	return append([]section{note}, d.causes()...)
}

// addsToNote leaves out the note's own verdict, and a mere doubt about a setting that must change anyway.
func (d diagnosis) addsToNote(c diagnose.Cause) bool {
	return !d.isVerdict(c) && c.Kind != diagnose.OverIfOther && c.Kind != diagnose.OverHeap
}

func (d diagnosis) isVerdict(c diagnose.Cause) bool {
	return slices.Contains(verdictKinds[c.Kind], d.flow.Verdict.Cause)
}

func (d diagnosis) causes() []section {
	all := []section{{Lines: []string{d.tally(), d.finding()}}}
	for i, c := range d.Causes {
		title := fmt.Sprintf("%d. %s%s", i+1, causeTitles[c.Kind], matchLabels[c.Match])
		all = append(all, section{Title: title, Items: []string{d.evidence(c), "Fix: " + d.fix(c)}})
	}
	return all
}

func (d diagnosis) warnings() (messages []string) {
	for _, w := range d.Warnings {
		messages = append(messages, w.Message)
	}
	if d.flow == nil {
		return messages
	}
	return append(messages, InsteadMessages(d.flow.Instead)...)
}

// diagnosisTerms leaves out those that only a page with charts uses.
func diagnosisTerms() []field {
	return slices.DeleteFunc(slices.Clone(terms), func(t field) bool { return t.Name == "At worst" || t.Name == "Reads" })
}

func (d diagnosis) facts() string {
	p := d.Plan.Profile
	facts := []string{say.N(p.Rows, "row")}
	if p.Size.Known() {
		facts = append(facts, Size(p.Size))
	}
	if d.Key != nil {
		facts = append(facts, "key "+d.Key.Name)
	}
	if d.Loads > 0 {
		facts = append(facts, say.N(d.Loads, "load"))
	}
	return strings.Join(facts, " · ")
}

func (d diagnosis) tally() string {
	if d.Loaded == nil {
		return ""
	}
	loaded := "The DataSet has " + say.N(*d.Loaded, "row")
	switch {
	case d.Missing() > 0:
		return fmt.Sprintf("%s: %s missing.", loaded, say.Count(d.Missing()))
	case d.Missing() < 0:
		return fmt.Sprintf("%s: %s too many.", loaded, say.Count(-d.Missing()))
	}
	return loaded + ", as the table does."
}

func (d diagnosis) finding() string {
	switch {
	case len(d.Causes) > 1:
		return say.N(len(d.Causes), "cause") + ", likeliest first:"
	case len(d.Causes) == 1:
		return "1 cause:"
	case d.Gap != diagnose.NoGap:
		return "No cause was found, but too little could be checked."
	}
	return "Nothing that was checked explains it."
}

func (d diagnosis) sentences(notes []diagnose.Note) (texts []string) {
	for _, n := range notes {
		texts = append(texts, d.sentence(n))
	}
	return texts
}

// Gap says what kept a diagnosis from looking, or nothing.
func Gap(d *diagnose.Diagnosis) string {
	switch d.Gap {
	case diagnose.NothingChecked:
		return "nothing could be checked; give what you know of the load: --loaded-rows, --key, --loads or --since"
	case diagnose.ColumnsFailed:
		return "some columns could not be scanned, and their NULLs may be the cause; scan again, or pass --key"
	case diagnose.NestedKey:
		return d.Key.Name + " has a nested type, which can't be a key; check --key against the tile"
	case diagnose.NoVerdict:
		return Problem(d.Answer)
	default:
		return ""
	}
}
