//go:build cgo

package tui

import (
	"context"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/sqltext"
	"skewscope/warehouse/source"
)

// trips has 100 days of 200 rows. One in 20 never left, and so never arrived; and tenant 7 has a tenth of them, all late in the table.
const trips = `SELECT DATE '2024-01-01' + CAST(i // 200 AS INTEGER) AS day,
  CASE WHEN i % 20 <> 1 THEN i % 997 END AS left_at, CASE WHEN i % 20 <> 1 AND i % 1000 <> 2 THEN i % 991 END AS arrived_at,
  CASE WHEN i >= 16000 AND i % 2 = 0 THEN 7 ELSE 10 + i % 149 END AS tenant
FROM range(20000) t(i)`

// filesHost opens real files, and notes each statement in a log.
type filesHost struct {
	*fakeHost
	opener source.Opener
	log    string
}

func (h *filesHost) Open(ctx context.Context, spec answer.Spec) (*source.Source, error) {
	spec.DebugLog = h.log
	return h.opener.Open(ctx, spec)
}

func (d *driver) statements() int {
	log, _ := os.ReadFile(d.app.host.(*filesHost).log)
	return strings.Count(string(log), "\n")
}

// exploreRows saves the rows of a query, and explores them at 100 GB.
func exploreRows(t *testing.T, query, key string) *driver {
	t.Helper()
	path := filepath.Join(t.TempDir(), "trips.parquet")
	saveRows(t, query, path)
	start := Start{Spec: answer.Spec{Source: path}, Request: answer.Request{Size: 100 * model.GB, Keys: []string{key}}}
	return onFiles(t, start).send(tea.WindowSizeMsg{Width: 100, Height: 30})
}

func saveRows(t *testing.T, query, path string) {
	t.Helper()
	db, err := sql.Open("duckdb", "")
	if err == nil {
		defer db.Close()
		_, err = db.Exec(fmt.Sprintf("COPY (%s) TO %s (ROW_GROUP_SIZE 2048)", query, sqltext.DuckDB.Text(path)))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func onFiles(t *testing.T, start Start) *driver {
	d := drive(t, options{}, nil)
	host := &filesHost{fakeHost: d.host, log: filepath.Join(t.TempDir(), "log")}
	t.Cleanup(func() { _ = host.opener.Close() })
	d.app = &shell{ctx: t.Context(), host: host, start: start, terminal: &d.terminal}
	d.app.Init()
	return d
}

func (d *driver) paste(text string) *driver {
	return d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true})
}

func TestFromNullsToASettingWithoutThem(t *testing.T) {
	d := exploreRows(t, trips, "left_at").sees("✗ NULL")
	d.press("enter").sees("▸ NULL 1,000 5% 5 GB ▄▅▅▄", "enter who are they?")
	d.press("enter").sees("trips.parquet › NULL left_at", "arrived_at is NULL these rows 100%", "the rest 0.1%", "x leave these out")
	d.press("x").sees("› without NULL left_at", "95 GB", "Key left_at", "✓ FITS").press("y")
	if got := d.clipboard(); !strings.Contains(got, "key: left_at\n") || !strings.Contains(got, "WHERE `left_at` IS NOT NULL\n") {
		t.Errorf("copied %q", got)
	}
	if got := d.app.parting(); !strings.Contains(got, "IS NOT NULL") {
		t.Errorf("it would print %q", got)
	}
	d.press("A W enter")
	if query := d.host.watched.Spec.Query; !strings.HasSuffix(query, `"left_at" IS NOT NULL`) || d.host.last.Source.Query != query {
		t.Errorf("watched %q, and saved %q", query, d.host.last.Source.Query)
	}

	before := d.statements()
	d.press("esc esc esc").sees("20,000 rows", "✗ NULL", "!without")
	d.press("enter enter").sees("arrived_at is NULL").press("x").sees("✓ FITS")
	if n := d.statements() - before; n != 0 {
		t.Errorf("going back, and forth again, took %d statements", n)
	}
}

func TestLeavingOutAValueKeepsTheNulls(t *testing.T) {
	d := exploreRows(t, trips, "left_at").press("enter down x")
	d.sees("› without left_at 0", "19,980 rows", "1,000 NULL")
	d.press("enter enter down o").sees("only NULL arrived_at", "1,020 rows")
}

func TestACaptureKeepsWhatWasLookedAt(t *testing.T) {
	d := exploreRows(t, trips, "tenant").press("enter enter").sees("tenant is 7 in 2,000 rows", "2.5 times the cap", "2024-03-21")
	d.press("W enter")
	replay := explore(t, replayOf(d.host.last), options{Keys: []string{"tenant"}})
	replay.press("enter").sees("▸ 7 2,000 10% 10 GB ▃▅▅").press("enter").sees("tenant is 7 in 2,000 rows")
	replay.press("x").sees("needs the data").press("esc down enter").sees("explains only 7")
	replay.press("esc").press("esc E").sees("needs the data").press("space").sees("needs the data")
}

func TestEditingTheSelect(t *testing.T) {
	d := exploreRows(t, trips, "tenant").press("E").sees("SELECT *", "FROM source")
	d.paste("-- not the big one\rWHERE tenant <> 7 AND nope").press("enter").sees("✗", "nope", "WHERE tenant <> 7 AND nope")
	d.press("backspace backspace backspace backspace true enter").sees("› your SELECT", "18,000 rows", "90 GB", "✓ FITS")
	d.press("E").sees("-- not the big one").paste(" AND day < DATE '2024-02-20'").press("enter").sees("10,000 rows", "50 GB")
	d.press("E").paste("SELECT tenant\r\nFROM source").sees("!WHERE").press("enter").sees("20,000 rows", "!left_at")
}

func TestTwoTickedColumnsMakeAKey(t *testing.T) {
	d := exploreRows(t, trips, "left_at").press("space").sees("1 left_at", "Tick one more")
	d.press("/ tenant enter space").sees("Key left_at_tenant", "✓ FITS").press("y")
	if got := d.clipboard(); !strings.Contains(got, "SELECT *, (COALESCE(CAST(`left_at` AS STRING), '(null)') || '|' || COALESCE(CAST(`tenant`") {
		t.Errorf("copied %q", got)
	}
}

func TestPastingASelectOnTheStartScreen(t *testing.T) {
	table := replayOf(demo(t, "guide"))
	d := drive(t, options{}, map[string]*fakeSource{"main.sales.orders": table})
	d.paste("SELECT * -- all\rFROM main.sales.missing").press("enter").sees("✗ No such file", "FROM main.sales.missing")
	d.press(strings.Repeat("backspace ", len("missing")) + "orders enter").sees("Candidate keys")
	if got := d.app.top().(*explorer).work.source.Spec.Query; got != "SELECT * -- all\nFROM main.sales.orders" {
		t.Errorf("the query is %q", got)
	}
}

func TestRandomKeysOnRealRows(t *testing.T) {
	inColour(t)
	awkwardRows := fmt.Sprintf("SELECT CASE WHEN i %% 3 > 0 THEN %s || i %% 2 END AS %s, i %% 2 AS k, NULL AS nothing FROM range(90) t(i)",
		sqltext.DuckDB.Text(nasty), sqltext.DuckDB.Name(nasty))
	keys := strings.Fields("enter enter enter enter esc esc down down up end x o E space tab y alt+d delete home ? f")
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0))
		d := exploreRows(t, awkwardRows, "k")
		for range 120 {
			if random.IntN(8) == 0 {
				d.send(tea.WindowSizeMsg{Width: 1 + random.IntN(120), Height: 1 + random.IntN(40)})
			}
			d.press(pick(random, keys...)).checkFrame()
		}
	}
}

func TestTheSelectEditorTakesAnyKey(t *testing.T) {
	inColour(t)
	random := rand.New(rand.NewPCG(1, 0))
	keys := strings.Fields("up down left right home end delete backspace alt+d alt+delete alt+backspace alt+b alt+f alt+u alt+c ctrl+w ctrl+t alt+enter space 日本 a")
	d := drive(t, options{}, nil).paste("SELECT " + nasty + " FROM t")
	for range 1500 {
		if random.IntN(30) == 0 {
			d.send(tea.WindowSizeMsg{Width: 1 + random.IntN(60), Height: 1 + random.IntN(12)})
		}
		d.press(pick(random, keys...)).checkFrame()
	}
}

// shipped lies in order of ship_day, over 200 days. One row in 50 has none, and 5% of the table shipped on 2024-04-10.
const shipped = `SELECT CAST(hash(i) % 100000 AS INTEGER) AS account,
  CASE WHEN i % 50 = 7 THEN NULL WHEN i // 250 BETWEEN 100 AND 109 THEN DATE '2024-04-10' ELSE DATE '2024-01-01' + CAST(i // 250 AS INTEGER) END AS ship_day
FROM range(50000) t(i) ORDER BY i`

func TestASplitInTwo(t *testing.T) {
	dated := strings.Replace(shipped, "AS ship_day", "AS ship_day, DATE '2024-01-01' + CAST(hash(i, 1) % 200 AS INTEGER) AS loaded_day", 1)
	d := exploreRows(t, dated, "ship_day").press("f")
	d.sees("▸✓ two tiles, by ship_day", "where it is NULL or", "46,550 + 3,450 = 50,000", "Tile 1: ship_day at", "Tile 2: loaded_day at")
	d.sees("loaded_day would read about 3.9 TB", "2.3 times the table", "at most 400 GB")
	d.press("y")
	for _, want := range []string{"WHERE `ship_day` IS NOT NULL AND `ship_day` <> '2024-04-10'\n", "WHERE (`ship_day` IS NULL OR `ship_day` = '2024-04-10')\n"} {
		if !strings.Contains(d.clipboard(), want) {
			t.Errorf("copied %q, without %q", d.clipboard(), want)
		}
	}
	d.press("A").sees("Added trips, trips_2")
	watched, err := flows.Load(d.host.watchFile)
	if err != nil {
		t.Fatal(err)
	}
	results, err := d.app.host.(*filesHost).opener.Check(t.Context(), watched, func([]flows.Flow) {}, func(*source.Source) {})
	if err != nil || results.Count(flows.OK) != 2 {
		t.Errorf("check gave %+v, %v", results, err)
	}
}

func TestLeavingOutFewRowsKeepsWhatTheLoadsRead(t *testing.T) {
	d := exploreRows(t, shipped, "ship_day").press("enter x / account enter").sees("without NULL ship_day", "times the table")
	d.press("esc esc o").sees("only NULL ship_day", "!times the table")
	d.press("enter tab tab").sees("no figure for what the loads read")
}

func TestLookingAtAValueCanBeCancelled(t *testing.T) {
	d := exploreRows(t, trips, "tenant").press("enter")
	d.app.Update(keyMsg("enter")) // without waiting for its job
	d.sees("Looking at tenant 7", "esc cancel").press("esc").sees("[Values]")
	d.press("enter").sees("tenant is 7 in 2,000 rows")
}
