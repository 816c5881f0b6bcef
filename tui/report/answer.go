package report

import (
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
)

func briefDocument(a *answer.Answer, voice Voice) *document {
	p := a.Plan.Profile
	d := &document{Kind: a.About.Title, Subject: p.Source.Name, Facts: factsLine(a), Note: p.Source.Note, AnswerFirst: true}
	summary := summaryOf(a, voice)
	d.add(section{Summary: summary})
	d.addList("Warnings", without(Warnings(a), []string{summary.Headline}))
	return d
}

func answerDocument(a *answer.Answer, voice Voice) *document {
	d := briefDocument(a, voice)
	if a.Drift != nil {
		d.add(driftSection(a))
	}
	if !a.About.Batches {
		d.addTable("Columns, best first", ratedColumns(a))
		return d
	}
	if a.Request.Suggest {
		d.Sections = slices.Concat(d.Sections, splitSections(a.Split), suggestionSections(a))
	}
	if trials := keysToTry(a); len(trials) > 0 {
		d.add(section{Title: "Try other loads", Trials: trials})
	}
	d.addTable("Usable columns", usableColumns(a))
	d.addTable("Rejected columns", rejectedColumns(a))
	if details := batchDetails(a); len(details) > 0 {
		d.add(section{Title: "Details", Items: details, Long: true})
	}
	d.Footer = Limits
	d.Terms = terms
	return d
}

func summaryOf(a *answer.Answer, voice Voice) *summary {
	s := &summary{
		Badge:    badgeOf(a.Verdict, Words(a.Verdict)),
		Subject:  Subject(a),
		Headline: voice.Headline(a),
		Lines:    reasons(a, voice),
		Snippet:  a.Snippet,
		Leads:    a.About.Batches,
	}
	s.setRecipe(a)
	if !a.Verdict.Passes() { // so that nobody copies them
		return s
	}
	if a.Key != nil {
		s.Fields = append(s.Fields, field{a.About.KeyName, strings.Join(a.Keys, " / ")})
	}
	if a.LoadsText != "" {
		s.Fields = append(s.Fields, field{a.About.Dial, strings.ReplaceAll(a.LoadsText, ",", "")}) // as it is typed into the tool
	}
	return s
}

// reasons lists what stands behind a verdict: the target's own facts, or those of the batches.
func reasons(a *answer.Answer, voice Voice) (lines []string) {
	if a.About.Batches {
		return batchReasons(a, voice)
	}
	if a.Gauge != nil && a.About.Dial != "" {
		lines = append(lines, a.Gauge.Label+": "+a.Gauge.Text+".")
	}
	for _, f := range a.Facts {
		lines = append(lines, f.Text)
	}
	return lines
}

// batchReasons is only what would change the reader's next step.
func batchReasons(a *answer.Answer, voice Voice) []string {
	key := a.Key
	if key == nil {
		return nil
	}
	var lines []string
	if a.Verdict.Cause == answer.TooFew || a.Verdict.Cause == answer.TooMany {
		lines = append(lines, "That is "+dealt(a)+".")
	}
	if a.Verdict.Outcome == answer.Fails { // which the guide would not have said
		lines = append(lines, Wide(key))
	}
	holds, window := Holds(a), ""
	if a.Verdict.Cause != answer.Young { // a few days can't speak for a year
		holds, window = say.Sentences(holds, forAYear(a)), keepHint(a)
	}
	lines = append(lines, holds, Rising(a), voice.Brevity(a), Goal(a))
	if a.Verdict.Passes() {
		lines = append(lines, window, Misreading(a.Misread), OverHeap(a))
	}
	if key == a.Recommended() && a.Search.Lacks == nil && a.Request.Key() == "" {
		lines = append(lines, "Why "+key.Name+": "+Why(a.Study))
	}
	if key.Suggestion != nil && a.Verdict.Cause != answer.InDoubt { // whose own step comes first
		lines = append(lines, without(suggestionSteps(a.Study, key), lines)...)
	}
	return say.Filled(lines...)
}

// batchDetails is the rest of what is known of the answer's setting.
func batchDetails(a *answer.Answer) []string {
	key := a.Key
	if key == nil {
		return say.Filled(clockLine(a))
	}
	lines := []string{Wide(key)}
	if key.Fitness == model.Usable {
		lines = append(lines, "That is "+dealt(a)+".", heapDetail(a), Reads(a), Guarantee(key), misreadingDetail(a))
	}
	if key.Suggestion != nil {
		lines = append(lines, suggestionFacts(a.Study, key)...)
	}
	return without(say.Filled(append(lines, clockLine(a))...), batchReasons(a, Flags))
}

func heapDetail(a *answer.Answer) string {
	return sayIf(OverHeap(a) != "", heapNote)
}

func misreadingDetail(a *answer.Answer) string {
	return sayIf(a.Misread != nil, "Domo's guide takes # of Loads both as batches and as values in a batch; skewscope probe can tell which.")
}

func without(lines, said []string) []string {
	return slices.DeleteFunc(lines, func(line string) bool { return slices.Contains(said, line) })
}

func driftSection(a *answer.Answer) section {
	s := section{Title: DriftTitle(a.Drift), Items: DriftLines(a)}
	if changed := driftTable(a.Drift); a.About.Batches && len(changed.Rows) > 0 {
		s.Table = changed
	}
	return s
}

// suggestionSections gives each useful one its costs and its SELECT, and the others a line.
func suggestionSections(a *answer.Answer) []section {
	useful := a.Useful()
	all := []section{{Title: "Computed keys"}}
	if len(useful) == 0 {
		all[0].Items = []string{"No computed key was found that would help."}
	}
	var said []string
	for _, s := range a.Suggestions {
		line := fmt.Sprintf("%s %s, %s: %s.", Mark(s.Verdict), s.Name, Suggestion(s.Key), SuggestionResult(s))
		switch {
		case slices.Contains(useful, s):
			costs := without(SuggestionCosts(a.Study, s.Key), said)
			said = append(said, costs...)
			all = append(all, section{Title: line, Minor: true, Items: costs, SQL: s.Suggestion.TileSelect, SQLNote: fromNote(a)})
		case !a.Needless(s.Key):
			all[0].Items = append(all[0].Items, line)
		}
	}
	return all
}

// keysToTry is the answer, and then what would be answered of each other usable key.
// With neither, the leading column shows what is wrong.
func keysToTry(a *answer.Answer) (trials []*answer.Answer) {
	loads := a.Request.Loads
	if a.Request.Key() != "" { // those loads were for that key alone
		loads = 0
	}
	if a.Key != nil && a.Key.Distinct > 0 {
		trials = append(trials, a)
	}
	for _, row := range slices.Concat(a.Columns, a.Suggestions) {
		if row.Fitness == model.Usable && row.Key != a.Key {
			trials = append(trials, a.At(row.Key, loads))
		}
	}
	if len(trials) == 0 && len(a.Columns) > 0 && a.Columns[0].Distinct > 0 {
		trials = append(trials, a.At(a.Columns[0].Key, loads))
	}
	return trials
}

// terms are for a reader who has only the page.
var terms = []field{
	{"Partition key", "The column by which Domo's Query DataSet tile splits a table. Rows whose key is NULL are left out, with no error."},
	{"Batch", "The rows of some of the key's values, loaded together. One value is never split between batches."},
	{"# of Loads", "The tile's other setting. Domo's guide describes it both as the number of batches and as the number of values in each batch."},
	{"Domo's guide", `"Query DataSet Tile", in Domo's help centre. Its arithmetic takes every row to be the same size.`},
	{"Cap", "The stored size that each batch must stay under. Domo's guide gives 4 GB."},
	{"At worst", "If the heaviest values land in one batch. Domo doesn't say how it deals them, so every verdict assumes that they do."},
	{"Reads", "How many times over the loads read the table. Each load is a query, which skips only the files whose range of the key lies outside its batch."},
	{"Weighed", "Sized by the width of its rows, and not only by their number. A key that is not weighed may need more loads than shown."},
	ownTerm,
}
