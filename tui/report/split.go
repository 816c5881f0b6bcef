package report

import (
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
)

// SplitResult says in a few words what came of a split.
func SplitResult(s *answer.Split) string {
	switch {
	case s.Parts == nil:
		return "not measured"
	case !s.Proven():
		return "doesn't work"
	}
	return fmt.Sprintf("%s + %s", say.Count(s.Parts[0].Loads), say.N(s.Parts[1].Loads, "load"))
}

// SplitVerdict is that of the split's worse part.
func SplitVerdict(s *answer.Split) answer.Verdict {
	if !s.Proven() {
		return answer.Verdict{Outcome: answer.Unknown}
	}
	if first := s.Parts[0].Verdict; first.Outcome == answer.Wary {
		return first
	}
	return s.Parts[1].Verdict
}

// SplitLines says what a split sets apart, and proves it or says why it is not on offer.
func SplitLines(s *answer.Split) []string {
	idea := fmt.Sprintf("%s follows the table's layout, and can carry every row but those where it is %s.", s.Key, apartWords(s.Apart))
	switch {
	case s.Parts == nil:
		return []string{idea, "Two tiles might load the table between them. Open the data itself to measure that."}
	case s.Counted() != s.Rows:
		return []string{idea, fmt.Sprintf("But the parts have %s, and the table had %s: it is being written to. Scan it again.", say.N(s.Counted(), "row"), say.Count(s.Rows))}
	case !s.Proven():
		return []string{idea, "But two tiles are not known to do better than one."}
	}
	proof := fmt.Sprintf("Append two tiles in Domo. Their rows add up: %s + %s = %s.",
		say.Count(s.Parts[0].Plan.Profile.Rows), say.Count(s.Parts[1].Plan.Profile.Rows), say.Count(s.Rows))
	lines := []string{idea, proof}
	if plain := s.Plain(); plain != nil && plain.OwnReads().Known() {
		lines = append(lines, fmt.Sprintf("One tile by %s would read about %s.", plain.Name, say.Bytes(plain.OwnReads().Bytes)))
	}
	return lines
}

// splitAdvice says whether to build a proven split's parts, or a single tile by the best key, which may be nil.
func splitAdvice(parts []*answer.Answer, plain *answer.Key) string {
	isBrief := func(part *answer.Answer) bool { return !part.Verdict.Holds() || part.Key.Brief }
	lasts := !slices.ContainsFunc(parts, isBrief)
	switch {
	case plain == nil:
		return "Build two tiles: no key was found that loads the table in one."
	case plain.Brief && lasts:
		return "Build two tiles: a single tile by " + plain.Name + " won't last."
	case plain.Brief:
		return "Keep to one tile by " + plain.Name + ": it won't last, but nor would two."
	case !lasts:
		return "Keep to one tile by " + plain.Name + ": two would do less work, but would not last."
	}
	return "Build two tiles if the cost of a run matters: they do at most half the work of a single tile by " + plain.Name + ", which is simpler."
}

func apartWords(values []model.Match) string {
	var names []string
	for _, m := range values {
		name := m.Name()
		if !m.Null {
			name = say.Value(name)
		}
		names = append(names, name)
	}
	return strings.Join(names, " or ")
}

// PartTitle names one of a split's tiles, counted from 0, and its setting.
func PartTitle(place int, part *answer.Answer) string {
	return fmt.Sprintf("%s Tile %d: %s.", Mark(part.Verdict), place+1, Subject(part))
}

// PartLines is what to know of one of a split's tiles, counted from 0.
func PartLines(s *answer.Split, place int) []string {
	part := s.Parts[place]
	reads, isBound := s.Reads(place)
	cost := "At best its loads read about "
	if isBound {
		cost = "Its loads read at most "
	}
	return say.Filled(Voice{}.Headline(part), Holds(part), cost+say.Bytes(reads.Bytes)+", "+timesTheTable(reads)+".")
}

const splitAnchor = "split"

func splitSections(s *answer.Split) []section {
	if s == nil {
		return nil
	}
	all := []section{{Title: "Split in two", Anchor: splitAnchor, Lines: SplitLines(s)}}
	if !s.Proven() {
		return all
	}
	all[0].Lines = slices.Insert(all[0].Lines, 0, splitAdvice(s.Parts, s.Plain()))
	for i, part := range s.Parts {
		items := say.Filled(append(PartLines(s, i), Misreading(part.Misread))...)
		all = append(all, section{Title: PartTitle(i, part), Minor: true, Items: items, SQL: part.TileSelect(part.Key), SQLNote: fromNote(part)})
	}
	return all
}

type jsonSplit struct {
	Key    string     `json:"key"`
	Values []*string  `json:"values"`
	Parts  []jsonPart `json:"parts"`
}

type jsonPart struct {
	Select     string   `json:"select"`
	TileSelect string   `json:"tile_select"`
	Key        string   `json:"key"`
	Loads      int64    `json:"loads"`
	Rows       int64    `json:"rows"`
	Reads      *float64 `json:"reads"`
	HoldsUntil *string  `json:"holds_until"`
}

// jsonSplitOf is null for a split that is not proven.
func jsonSplitOf(s *answer.Split) *jsonSplit {
	if !s.Proven() {
		return nil
	}
	out := &jsonSplit{Key: s.Key}
	for _, m := range s.Apart {
		out.Values = append(out.Values, jsonValue(m))
	}
	for i, part := range s.Parts {
		reads, _ := s.Reads(i)
		out.Parts = append(out.Parts, jsonPart{
			Select:     part.Select(part.Key),
			TileSelect: part.TileSelect(part.Key),
			Key:        part.Key.Name,
			Loads:      part.Loads,
			Rows:       part.Plan.Profile.Rows,
			Reads:      jsonReads(reads),
			HoldsUntil: jsonDate(part.HoldsUntil()),
		})
	}
	return out
}
