package page

import (
	"strings"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/tui/internal/answer"
	"skewscope/tui/internal/draw"
	"skewscope/tui/internal/wording"
)

// tone is a class in the style sheet. A mark and a word always go with it.
type tone string

const (
	good   tone = "good"
	unsure tone = "unsure"
	bad    tone = "bad"
)

func toneOf(g answer.Grade) tone {
	switch g {
	case answer.Good:
		return good
	case answer.Bad:
		return bad
	default:
		return unsure
	}
}

// verdict is an outcome in a word or two.
type verdict struct {
	Tone tone   `json:"tone"`
	Text string `json:"text"`
}

func verdictOf(g answer.Grade, words string) verdict {
	return verdict{Tone: toneOf(g), Text: wording.Mark(g) + " " + words}
}

func tileVerdict(t *answer.Tile) verdict {
	switch {
	case t.Key == nil:
		return verdictOf(answer.Bad, "No key works")
	case t.Fits && t.Short:
		return verdictOf(answer.Bad, "Won't last")
	case t.Fits:
		return verdictOf(answer.Good, "Fits")
	case t.Standing == answer.Unweighed:
		return verdictOf(answer.Unsure, "Not weighed")
	case t.Key.Fitness == model.Usable:
		return verdictOf(answer.Bad, "Doesn't fit")
	case answer.GradeVerdict(t.Key.Fitness) == answer.Bad:
		return verdictOf(answer.Bad, "Can't be the key")
	}
	return verdictOf(answer.Unsure, "No verdict")
}

// summary is the answer itself, which no control on the page changes.
type summary struct {
	Verdict  verdict
	Fields   []field
	Headline string
	Lines    []string
	Snippet  string
}

type field struct{ Name, Value string }

func summaryOf(a *answer.Answer) summary {
	switch detail := a.Detail.(type) {
	case *answer.Tile:
		return tileSummary(a, detail)
	case *answer.Advice:
		return adviceSummary(a, detail)
	}
	return summary{Verdict: verdictOf(answer.Unsure, "No verdict"), Headline: problemOf(a)}
}

func problemOf(a *answer.Answer) string {
	if a.Problem == nil {
		return ""
	}
	return sentence("No answer: " + a.Problem.Error())
}

// sentence ends a clause with one full stop.
func sentence(clause string) string { return strings.TrimSuffix(clause, ".") + "." }

func tileSummary(a *answer.Answer, t *answer.Tile) summary {
	s := summary{Verdict: tileVerdict(t), Headline: sentenceOf(t)}
	if a.Outcome == answer.Unknown && s.Verdict.Tone != unsure {
		s.Verdict = verdictOf(answer.Unsure, "No verdict")
		s.Lines = wording.Filled(s.Headline)
		s.Headline = problemOf(a)
	}
	key := t.Key
	if key == nil {
		return s
	}
	s.Fields = []field{{"Query partition key", key.Name}}
	if t.Loads > 0 {
		s.Fields = append(s.Fields, field{a.About.Setting, say.Number(float64(t.Loads))}) // as it is typed into the tile
	}
	if key.Fitness == model.Usable {
		s.Fields = append(s.Fields, field{"Biggest batch, " + basisOf(key), say.Bytes(t.Split.WorstBytes)})
	}
	s.Lines = append(s.Lines, reasonsOf(t)...)
	isComputed := key.Expr != "" || t.Plan.Suggestion(key.Name) != nil
	if isComputed && a.Outcome == answer.Fits {
		s.Snippet = wording.Setting(t.Plan, key, t.Loads)
	}
	return s
}

// sentenceOf leaves the mark to the verdict beside it.
func sentenceOf(t *answer.Tile) string {
	if t.Fits && t.Short {
		return "Fits today, but not for long enough."
	}
	text := wording.Flags.Sentence(t)
	if t.Key == nil {
		return strings.TrimLeft(text, "✗? ")
	}
	return draw.Capital(text)
}

func basisOf(key *model.Candidate) string {
	if key.Unweighed {
		return "by rows alone"
	}
	return "at worst"
}

func reasonsOf(t *answer.Tile) []string {
	key := t.Key
	lines := []string{wording.Holds(t), wording.Goal(t), wording.Wide(key, t.Wide)}
	if key.Fitness == model.Usable {
		lines = append(lines, dealt(t), wording.Guarantee(t), wording.Doubt(t))
	}
	if key == t.Plan.Best() {
		lines = append(lines, "Why "+key.Name+": "+t.Plan.Why())
	}
	suggestion := t.Plan.Suggestion(key.Name)
	if suggestion != nil {
		lines = append(lines, wording.UnsaidCosts(t.Plan, suggestion, lines)...)
	}
	return wording.Filled(lines...)
}

func dealt(t *answer.Tile) string {
	line := "That is " + wording.Batches(t.Split)
	decoded := answer.DecodedBytes(t.Plan.Profile, t.Key, t.Split)
	if decoded > 0 {
		return line + "; the biggest is about " + say.Bytes(decoded) + " once decoded."
	}
	return line + "."
}

func adviceSummary(a *answer.Answer, advice *answer.Advice) summary {
	s := summary{
		Verdict:  adviceVerdict(a, advice),
		Headline: advice.Headline,
		Lines:    wording.AdviceFacts(a.About, advice.Advice),
		Snippet:  advice.Snippet,
	}
	if len(advice.Keys) > 0 {
		s.Fields = append(s.Fields, field{"Key", strings.Join(advice.Keys, " / ")})
	}
	if advice.SettingText != "" {
		s.Fields = append(s.Fields, field{a.About.Setting, advice.SettingText})
	}
	return s
}

func adviceVerdict(a *answer.Answer, advice *answer.Advice) verdict {
	switch {
	case a.Outcome == answer.Unknown:
		return verdictOf(answer.Unsure, "No verdict")
	case a.Outcome == answer.Fails:
		return verdictOf(answer.Bad, "Doesn't work")
	case advice.Grade == answer.Wary:
		return verdictOf(answer.Wary, "Works, with care")
	}
	return verdictOf(answer.Good, "Works")
}
