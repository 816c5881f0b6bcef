// Package report puts answers into words, charts and documents. It decides nothing.
//
// Each report is one [document], written as text, Markdown or HTML, or else JSON.
// The screen shares the sentences, in the files named words, and each chart's [Series].
package report

import (
	"io"

	"skewscope/fixtures/flows"
	"skewscope/model/answer"
	"skewscope/model/diagnose"
)

// Format is a way to write a report.
type Format int

// The formats.
const (
	Text Format = iota
	DetailedText
	Markdown
	HTML
	JSON
)

// voice is how the format's reader takes a next step. Whoever is mailed a page can take none.
func (f Format) voice() Voice {
	if f == HTML {
		return Voice{}
	}
	return Flags
}

// Write reports an answer.
func Write(out io.Writer, a *answer.Answer, f Format) error {
	if f == JSON {
		return writeJSON(out, jsonAnswerOf(a))
	}
	if f == HTML { // a page is made to be passed on
		return answerPage(a.Discreet()).write(out, f)
	}
	return answerDocument(a, f.voice()).write(out, f)
}

// WriteFlows reports a check.
func WriteFlows(out io.Writer, results flows.Results, f Format) error {
	if f == JSON {
		return writeJSON(out, jsonFlowsOf(results))
	}
	if f == HTML {
		results = results.Discreet()
	}
	return flowsDocument(results, f).write(out, f)
}

// WriteDiagnosis reports why a load went wrong.
func WriteDiagnosis(out io.Writer, d *diagnose.Diagnosis, f Format) error {
	if f == HTML {
		d = diagnose.Of(d.Answer.Discreet(), d.Loaded)
	}
	return diagnosis{Diagnosis: d}.write(out, f)
}

// Brief is the setting alone, as text, with what casts doubt on it.
func Brief(a *answer.Answer) string { return briefDocument(a, Flags).text(false) }
