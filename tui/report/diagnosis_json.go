package report

import (
	"skewscope/model/diagnose"
	"skewscope/model/doubt"
)

type jsonDiagnosis struct {
	Source      string       `json:"source"`
	Rows        int64        `json:"rows"`
	LoadedRows  *int64       `json:"loaded_rows"`
	MissingRows *int64       `json:"missing_rows"`
	Key         *string      `json:"key"`
	Loads       *int64       `json:"loads"`
	Causes      []jsonCause  `json:"causes"`
	Culprit     *jsonCulprit `json:"culprit"`
	RuledOut    []jsonNote   `json:"ruled_out"`
	Unchecked   []jsonNote   `json:"unchecked"`
	Warnings    doubt.List   `json:"warnings"`
}

type jsonCause struct {
	Kind    diagnose.Kind     `json:"kind"`
	Match   *diagnose.Match   `json:"match"`
	OffBy   *int64            `json:"off_by"`
	Figures diagnose.Figures  `json:"figures"`
	Message string            `json:"message"`
	Fix     string            `json:"fix"`
	Instead *diagnose.Setting `json:"instead"`
}

type jsonNote struct {
	Kind    diagnose.Kind    `json:"kind"`
	Reason  diagnose.Reason  `json:"reason"`
	Figures diagnose.Figures `json:"figures"`
	Message string           `json:"message"`
}

func (d diagnosis) json() jsonDiagnosis {
	out := jsonDiagnosis{
		Source:     d.Plan.Profile.Source.Name,
		Rows:       d.Plan.Profile.Rows,
		LoadedRows: d.Loaded,
		Causes:     []jsonCause{},
		RuledOut:   d.jsonNotes(d.RuledOut),
		Unchecked:  d.jsonNotes(d.Unchecked),
		Warnings:   list(d.Warnings),
	}
	if d.Loaded != nil {
		out.MissingRows = new(d.Missing())
	}
	if d.flow != nil {
		out.Culprit = jsonCulpritOf(*d.flow)
	}
	if d.Key != nil {
		out.Key = &d.Key.Name
	}
	if d.Loads > 0 {
		out.Loads = &d.Loads
	}
	for _, c := range d.Causes {
		cause := jsonCause{Kind: c.Kind, Figures: c.Figures, Message: d.evidence(c), Fix: d.fix(c), Instead: c.Instead}
		if c.Match != "" {
			cause.Match = &c.Match
		}
		if c.Match == diagnose.Exact || c.Match == diagnose.Near {
			cause.OffBy = &c.OffBy
		}
		out.Causes = append(out.Causes, cause)
	}
	return out
}

func (d diagnosis) jsonNotes(notes []diagnose.Note) []jsonNote {
	out := []jsonNote{}
	for _, n := range notes {
		out = append(out, jsonNote{Kind: n.Kind, Reason: n.Reason, Figures: n.Figures, Message: d.sentence(n)})
	}
	return out
}
