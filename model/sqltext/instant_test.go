package sqltext

import (
	"testing"

	"skewscope/model"
)

func TestAnInstantIsInUTCUnlessItSaysOtherwise(t *testing.T) {
	for label, want := range map[string]string{
		"2024-11-03":                "2024-11-03 00:00:00+00",
		"2024-11-03 05:30":          "2024-11-03 05:30:00+00",
		"2024-11-03 05:30:00.25":    "2024-11-03 05:30:00.25+00",
		"2024-11-03 05:30:00+00":    "2024-11-03 05:30:00+00",
		"2024-11-03T01:30:00-04:00": "2024-11-03T01:30:00-04:00",
	} {
		if got := DuckDB.ForTile(DuckDB.Instant(label)); got != "TIMESTAMP '"+want+"'" || got != Databricks.Instant(label) {
			t.Errorf("%s gives %s", label, got)
		}
	}
}

func TestWhichExpressionsGoByTheZone(t *testing.T) {
	columns := []model.Column{{Name: "ts", Type: "timestamp"}, {Name: "wall", Type: "timestamp_ntz"}}
	for expr, want := range map[string]bool{
		"(CAST(`TS` AS DATE))":                         true,
		"(ts::DATE)":                                   true,
		"((coalesce(ts, wall))::DATE)":                 true,
		"(date_trunc('day', coalesce((ts), wall)))":    true,
		"(pmod(xxhash64(year(ts)), 4))":                true,
		"(CAST(wall AS DATE))":                         false,
		"(pmod(xxhash64(wall, ts), 4))":                false,
		"(coalesce(ts, TIMESTAMP '1900-01-01 00:00'))": false,
		"(if(ts IS NULL, 'ts', 'b'))":                  false,
		"(lag(greatest(ts, wall)) OVER (ORDER BY ts))": false,
		"(year(max(ts)))":                              true,
		Databricks.UTCDay("`ts`"):                      false,
	} {
		if got := Databricks.GoesByZone(expr, columns); got != want {
			t.Errorf("%s: got %t", expr, got)
		}
	}
}

func TestWhichOfAQuerysColumnsGoByTheZone(t *testing.T) {
	table := []model.Column{{Name: "id", Type: "int"}, {Name: "ts", Type: "timestamp"}, {Name: "seen", Type: "timestamp"}}
	q, err := Databricks.ParseQuery("SELECT ts, to_date(ts) AS day, unix_micros(seen) AS n, id % 5 AS k FROM (SELECT id, ts, seen FROM t) AS inner_t")
	if err != nil {
		t.Fatal(err)
	}
	selected := []model.Column{{Name: "ts"}, {Name: "day"}, {Name: "n"}, {Name: "k"}}
	for i, o := range q.Origins(selected, []string{"t"}, table) {
		if name := selected[i].Name; o.Zoned != (name == "day") {
			t.Errorf("%s: got %t", name, o.Zoned)
		}
	}
}
