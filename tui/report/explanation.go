package report

import (
	"fmt"
	"io"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
)

// WriteExplanation reports who some rows are, and since when, in any format but a page. The sample may be nil.
func WriteExplanation(out io.Writer, e *answer.Explained, sample *model.Sample, f Format) error {
	if f == JSON {
		return writeJSON(out, jsonExplanationOf(e, sample))
	}
	d := explanationDocument(e)
	if sample != nil {
		d.add(sampleSection(sample))
	}
	return d.write(out, f)
}

func explanationDocument(e *answer.Explained) *document {
	p := e.Plan.Profile
	d := &document{Kind: "Rows with " + model.Named(e.Of), Subject: p.Source.Name, Facts: strings.Join(FactsOf(e.Plan).List(), " · "), Note: p.Source.Note}
	if e.Of.IsBatch() {
		d.Kind = "Rows of " + model.Named(e.Of)
	}
	d.add(section{Lines: []string{HowMany(e), HowBig(e)}})
	d.add(section{Title: "When", Lines: []string{When(e), weeksLine(e)}})
	traits := section{Title: "What marks them out", Lines: []string{TraitsNote(e)}}
	if len(e.Traits) > 0 {
		traits.Table = traitsTable(e)
	}
	d.add(traits)
	return d
}

// weeksLine draws the weeks in one line, which suits a ticket too.
func weeksLine(e *answer.Explained) string {
	const widest = 60
	weeks := WeeksOf(e)
	if weeks.Peak == nil || weeks.points() < 2 {
		return ""
	}
	bars := weeks.bars(int(min(widest, weeks.points())), draw.Palette{})
	return fmt.Sprintf("%s, %s: |%s|", weeks.Title, weeks.Caption, bars.Draw(1).Lines[0])
}

func traitsTable(e *answer.Explained) *table {
	t := &table{Name: "column", Figures: []string{"value", "these rows", "the rest"}, Worded: 1}
	for _, trait := range e.Traits {
		here, elsewhere := e.Shares(trait)
		t.Rows = append(t.Rows, row{Name: trait.Column, Figures: []string{say.Shorten(trait.Name()), say.Percent(here), say.Percent(elsewhere)}})
	}
	return t
}

type jsonExplanation struct {
	Source         string       `json:"source"`
	Key            string       `json:"key"`
	Value          *string      `json:"value"`
	Rows           int64        `json:"rows"`
	Bytes          *int64       `json:"bytes"`
	Share          float64      `json:"share"`
	CapBytes       int64        `json:"cap_bytes"`
	Clock          *string      `json:"clock"`
	FirstDay       *string      `json:"first_day"`
	LastDay        *string      `json:"last_day"`
	Weeks          []model.Week `json:"weeks"`
	Traits         []jsonTrait  `json:"traits"`
	WithheldTraits int          `json:"withheld_traits"`

	Batch  *jsonBatch           `json:"batch"`
	Sample []map[string]*string `json:"sample"`
}

type jsonBatch struct {
	Values   int64    `json:"values"`
	Heaviest []string `json:"heaviest"`
}

type jsonTrait struct {
	Column         string  `json:"column"`
	Value          *string `json:"value"`
	Share          float64 `json:"share"`
	ShareElsewhere float64 `json:"share_elsewhere"`
}

func jsonExplanationOf(e *answer.Explained, sample *model.Sample) jsonExplanation {
	p := e.Plan.Profile
	out := jsonExplanation{
		Source:         p.Source.Name,
		Key:            e.Of.Column,
		Value:          jsonValue(e.Of),
		Rows:           e.Rows,
		Bytes:          when(p.Size.Known(), wholeBytes(e.Bytes)),
		Share:          e.Share(),
		CapBytes:       e.Plan.Settings.Cap,
		Clock:          nonZero(e.Clock),
		FirstDay:       nonZero(e.FirstDay),
		LastDay:        nonZero(e.LastDay),
		Traits:         jsonTraitsOf(e),
		WithheldTraits: e.Withheld,
		Sample:         jsonSampleOf(sample),
	}
	if e.Of.IsBatch() {
		out.Batch = jsonBatchOf(e)
	}
	if e.Clock != "" {
		out.Weeks = list(e.Weeks)
	}
	return out
}

func jsonBatchOf(e *answer.Explained) *jsonBatch {
	values, named := e.Members()
	out := &jsonBatch{Values: values, Heaviest: []string{}}
	for _, m := range named {
		out.Heaviest = append(out.Heaviest, m.Label)
	}
	return out
}

func jsonTraitsOf(e *answer.Explained) []jsonTrait {
	traits := []jsonTrait{}
	for _, t := range e.Traits {
		here, elsewhere := e.Shares(t)
		traits = append(traits, jsonTrait{Column: t.Column, Value: jsonValue(t.Match), Share: here, ShareElsewhere: elsewhere})
	}
	return traits
}

// jsonValue is null for NULL, and for a batch.
func jsonValue(m model.Match) *string { return when(!m.Null && !m.IsBatch(), m.Label) }
