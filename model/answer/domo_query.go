package answer

import (
	"slices"

	"skewscope/model"
	"skewscope/model/doubt"
	"skewscope/model/sqltext"
)

// QueryFault says why the tile can't load a table's query, or nothing if it can. Redaction leaves it as a warning.
func QueryFault(p *model.Profile) string {
	query, err := sqltext.DialectOf(p.Source.Engine).ParseQuery(p.Source.Query)
	if err == nil {
		return query.Fault()
	}
	i := slices.IndexFunc(p.Warnings, func(w doubt.Warning) bool { return w.Code == doubt.QueryFails || w.Code == doubt.QueryCTE })
	if i < 0 {
		return ""
	}
	return p.Warnings[i].Message
}
