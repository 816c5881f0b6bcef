package databricks_test

import (
	"fmt"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
	"skewscope/warehouse/databricks/internal/standin"
)

// handedOut is each kind of SQL that we write about a column of instants, for the tile.
func handedOut(t *testing.T, s *warehouse.Scanner) map[string]string {
	t.Helper()
	p := s.Profile()
	d := sqltext.DialectOf(p.Source.Engine)
	// In New York, this and 06:30 are both half past one.
	repeated, err := s.Matching(model.Match{Column: "instant", Label: "2024-11-03 05:30:00"})
	must(t, err)
	joined := d.Joined([]*model.Column{p.Column("instant"), p.Column("id")})
	all := map[string]string{
		"without": d.ForTile(d.WithKey("k", "1", "("+sqltext.Where(p.Source, repeated.Lacks)+")")),
		"joined":  d.ForTile(d.WithKey("k", joined, p.Source.From)),
	}
	for _, r := range suggest(t, s).Suggestions {
		if r.Suggestion.Kind != model.Hash {
			all[string(r.Suggestion.Kind)] = fmt.Sprintf("SELECT id, %s AS k FROM (%s)", r.Name, r.Suggestion.TileSelect)
		}
	}
	return all
}

func TestTheTimeZoneChangesNothing(t *testing.T) {
	onSpark(t)
	exec(t, `CREATE TABLE zoned USING delta AS SELECT id, timestamp_seconds(1729999800 + id * 1800) AS instant,
  CASE WHEN id > 0 THEN timestamp_seconds(id) END AS holed FROM range(0, 3000, 1, 1)`)
	inUTC, _ := sparkTable(t, "zoned")
	inNewYork, proxy := sparkTable(t, "zoned")
	proxy.Add(standin.Rule{Method: standin.OpenSession, Do: standin.InZone("America/New_York")})
	sameCounts(t, scan(t, inNewYork, answer.Spec{}).Profile(), scan(t, inUTC, answer.Spec{}).Profile())

	digest := func(engine warehouse.Engine, statement string) string {
		result, err := engine.Query(t.Context(), "WITH source AS (SELECT * FROM zoned) SELECT count(*), bit_xor(xxhash64(id, k)) FROM ("+statement+")")
		must(t, err)
		return result.Rows[0][0].String + " rows, hashing to " + result.Rows[0][1].String
	}
	live := handedOut(t, scan(t, inNewYork, answer.Spec{}))
	local := handedOut(t, scan(t, folderOf(t, "zoned"), answer.Spec{}))
	for kind, meant := range map[string]string{
		"without":  "SELECT id, 1 AS k FROM zoned WHERE instant <> '2024-11-03 05:30:00'",
		"joined":   "SELECT id, unix_micros(instant) || '|' || id AS k FROM zoned",
		"day":      "SELECT id, CAST(instant AS DATE) AS k FROM zoned",
		"coalesce": "SELECT id, coalesce(holed, TIMESTAMP '1900-01-01') AS k FROM zoned",
	} {
		want := digest(inUTC, meant)
		for _, statement := range []string{live[kind], local[kind]} {
			if got := digest(inNewYork, statement); got != want {
				t.Errorf("in New York, %s\ngives %s, want %s", statement, got, want)
			}
		}
	}
}

func TestAKeyThatGoesByTheZoneHasNoVerdict(t *testing.T) {
	onSpark(t)
	exec(t, "CREATE TABLE exported USING parquet AS "+sales(0, 600, 1)) // whose instants are INT96
	live, _ := sparkTable(t, "exported")
	derived := answer.Spec{Columns: []string{"instant"}, Derive: []string{"k=CAST(instant AS DATE)"}}
	for route, p := range map[string]*model.Profile{
		"live":   scan(t, live, derived).Profile(),
		"folder": scan(t, folderOf(t, "exported"), derived).Profile(),
		"editor": download(t, live, standin.Table("exported"), derived, false),
		"query":  scan(t, live, answer.Spec{Query: "SELECT CAST(instant AS DATE) AS k FROM exported"}).Profile(),
	} {
		a := answer.Of(answer.Request{Size: model.GB, Keys: []string{"k"}, Clock: "none", NoWeigh: true}, answer.Evidence{Profile: p})
		if a.Verdict.Outcome != answer.Unknown || !strings.Contains(a.Verdict.Reason, "time zone") {
			t.Errorf("%s: the verdict is %+v", route, a.Verdict)
		}
	}
}

func TestAHashFromDuckDBRunsOnSpark(t *testing.T) {
	onSpark(t)
	engine, _ := sparkTable(t, "shop")
	for _, expr := range []string{
		`CAST(hash("id", "store") % CAST(7 AS UBIGINT) AS BIGINT)`, "hash(id) % 7", "(hash(id) % 7::UBIGINT)::INT", "1 * hash(hash(id)) % 7",
	} {
		result, err := engine.Query(t.Context(), sqltext.DuckDB.ForTile("SELECT min(k), max(k), count(DISTINCT k) FROM (SELECT "+expr+" AS k FROM shop)"))
		must(t, err)
		if row := result.Rows[0]; row[0].String != "0" || row[1].String != "6" || row[2].String != "7" {
			t.Errorf("%s gives %v, want the 7 values from 0 to 6", expr, row)
		}
	}
}
