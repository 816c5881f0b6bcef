package answer

import (
	"cmp"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/model/sqltext"
)

// Domo is the Query DataSet tile. It deals a key's values into batches, never splits a
// value, and drops the rows whose key is NULL. Each batch must stay under the cap.
var Domo Target = domo{}

const domoName = "domo"

type domo struct{}

func (domo) About(Request) About {
	return About{
		Name: domoName, Tool: "Domo", Purpose: "a partition key and # of Loads, for the Query DataSet tile",
		Title: "Partition key", List: "Candidate keys", Figure: "loads", KeyName: "Query partition key", Dial: "# of Loads",
		Batches: true, Capped: true,
	}
}

func (domo) Rank(s *Study, _ Request) []Row { return s.Columns }

func (domo) Judge(s *Study, r Request) Setting {
	searched := r.Key() == ""
	key := s.choose(r)
	if key == nil {
		return Setting{Verdict: s.Settle(s.noKey(), s.searchDoubts(r), searched), Loads: r.Loads}
	}
	loads := cmp.Or(r.Loads, key.Loads())
	setting := Setting{
		Verdict:  s.Settle(s.byFigures(key, loads), slices.Concat(s.doubtsOf(key, loads), s.searchDoubts(r)), searched),
		Key:      key,
		Keys:     []string{key.Name},
		Loads:    loads,
		Dial:     cmp.Or(loads, key.leastBad()),
		Cautions: key.Cautions(),
		DaysLeft: key.daysLeft(loads),
	}
	setting.LoadsText = say.Count(setting.Dial)
	setting.Batching = key.At(setting.Dial)
	if key.Sized && key.Distinct > 0 {
		setting.Gauge = gaugeOf(key, setting.Batching)
	}
	if setting.Verdict.FitsToday() {
		setting.Misread = key.Misread(loads)
	}
	if setting.Verdict.Passes() {
		setting.Snippet = tileFields(key, loads, s.TileSelect(key))
	}
	return setting
}

// choose is the key that a request is about, or nil.
func (s *Study) choose(r Request) *Key {
	switch {
	case r.Key() != "":
		return s.Find(r.Key())
	case r.Loads > 0:
		return s.bestAt(r)
	}
	return s.Search.Key
}

func gaugeOf(key *Key, batching model.Batching) *Gauge {
	basis := " at worst"
	if key.Unweighed {
		basis = " by rows"
	}
	limit := float64(key.Settings.Cap)
	return &Gauge{Label: "Biggest batch", Text: say.BytesBeside(batching.WorstBytes, limit) + basis, Value: batching.WorstBytes, Limit: limit}
}

// tileFields is the tile's two fields, and its SELECT unless that is the whole table.
// A name is kept to one line, so that it can't pass for a field.
func tileFields(key *Key, loads int64, tileSelect string) string {
	fields := fmt.Sprintf("Query partition key: %s\n# of Loads: %d\n", say.Safe(key.Name), loads)
	if tileSelect != "" {
		return fields + "\n" + tileSelect + "\n"
	}
	return fields
}

// Select is the SELECT of the rows that were judged, with the key if that is computed. It is in the
// source's own dialect, and is empty for a column of the whole table.
func (s *Study) Select(key *Key) string {
	source := s.Plan.Profile.Source
	switch {
	case key.Suggestion != nil:
		return key.Suggestion.Select
	case key.Expr != "":
		return sqltext.DialectOf(source.Engine).WithKey(key.Name, key.Expr, source.From)
	}
	return source.Query
}

// TileSelect is [Study.Select], as Databricks spells it.
func (s *Study) TileSelect(key *Key) string {
	if key.Suggestion != nil {
		return key.Suggestion.TileSelect
	}
	return sqltext.DialectOf(s.Plan.Profile.Source.Engine).ForTile(s.Select(key))
}
