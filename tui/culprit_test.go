//go:build cgo

package tui

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model/answer"
)

// backfilled has 200 days of 100 rows, and 400 more on each of ten days from merchant 4242.
const backfilled = `SELECT DATE '2024-06-01' + CAST(i // 100 AS INTEGER) AS day, i % 97 AS merchant FROM range(20000) t(i)
UNION ALL SELECT DATE '2024-12-01' + CAST(i % 10 AS INTEGER), 4242 FROM range(4000) t(i)`

// checkRows saves the rows of a query, and shows a board of one flow of them, with some more fields.
func checkRows(t *testing.T, query, fields string) (d *driver, file string) {
	t.Helper()
	file = watchFile(t, "flows:\n  - {name: paid, source: t.parquet, "+fields+"} # ours\n")
	saveRows(t, query, filepath.Join(filepath.Dir(file), "t.parquet"))
	return onFiles(t, Start{Spec: answer.Spec{Source: file}}).send(tea.WindowSizeMsg{Width: 80, Height: 24}), file
}

const byDay = "key: day, loads: 20, size: 20GB, size_rows: 24000, clock: none"

func TestTheBoardLeadsFromAFlowToItsCulpritAndANote(t *testing.T) {
	d, _ := checkRows(t, backfilled, byDay)
	d.sees("Its biggest batch is 4.16 GB, over the 4 GB cap.", "Biggest batch ██", "Merchant 4242 has 80% of the biggest batch", "c culprit")
	d.press("c").sees("› the biggest batch of day", "▸ merchant is 4242 these rows 80%")
	if log, _ := os.ReadFile(d.app.host.(*filesHost).log); strings.Contains(string(log), "count(") {
		t.Errorf("it measured again:\n%s", log)
	}
	d.press("n").sees("What happened: The flow paid is broken", "Copied the note")
	if got := d.clipboard(); !strings.Contains(got, "Who: Merchant 4242 has 80%") || !strings.Contains(got, "Ruled out") {
		t.Errorf("copied %q", got)
	}
	d.press("esc v").sees("› merchant 4242 › rows").press("right")
	if rows := strings.Count(d.screen(), "│ 4242"); rows != sampledRows {
		t.Errorf("%d of the rows are the merchant's:\n%s", rows, d.screen())
	}
	d.press("esc x").sees("› without merchant 4242", "16.6 GB").press("A").sees("Added t in")
	d.press("esc esc").sees("paid broken day 20")
}

func TestTheBoardMendsAFlowInOneStep(t *testing.T) {
	d, file := checkRows(t, backfilled, byDay)
	before, _ := os.ReadFile(file)
	d.sees("Press m to change to 29 loads").press("c m").sees("Changed its loads from 20 to 29")
	if got := fmt.Sprint(d.settings(file)); got != "[paid day 29]" || !strings.HasPrefix(d.clipboard(), "Query partition key: day\n# of Loads: 29\n") {
		t.Errorf("the file has %s, and the clipboard %q", got, d.clipboard())
	}
	d.press("u").sees("paid broken day 20")
	if after, _ := os.ReadFile(file); string(after) != string(before) {
		t.Errorf("once undone, the file has:\n%s", after)
	}
	d.press("m esc").sees("✓ paid ok day 29", "!m mend", "!Merchant")
}

func TestTheCursorStaysWithAFlowThatIsMended(t *testing.T) {
	file := watchFile(t, "flows:\n  - {name: paid, source: t.parquet, "+byDay+"}\n  - {name: other, source: t.parquet, "+byDay+"}\n")
	saveRows(t, backfilled, filepath.Join(filepath.Dir(file), "t.parquet"))
	onFiles(t, Start{Spec: answer.Spec{Source: file}}).send(tea.WindowSizeMsg{Width: 80, Height: 24}).press("m esc").sees("▸ ✓ paid")
}

func TestMendingTakesAComputedKey(t *testing.T) {
	d, file := checkRows(t, "SELECT nullif(i % 300, 0) AS a, nullif(i % 301, 5) AS b FROM range(20000) t(i)", "key: k, derive: k=a+1, loads: 9, size: 20GB, size_rows: 20000")
	d.press("m").sees("its key from k to load_key", "AS `load_key`").press("esc").sees("✓ paid ok load_key")
	if text, _ := os.ReadFile(file); strings.Contains(string(text), "a+1") {
		t.Errorf("the old key is still there:\n%s", text)
	}
}

func TestMendingLeavesAFlowThatWasEdited(t *testing.T) {
	d, file := checkRows(t, backfilled, byDay)
	text, _ := os.ReadFile(file)
	if err := os.WriteFile(file, []byte(strings.Replace(string(text), "20GB", "30GB", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	d.press("m").sees("has been edited since it was checked")
	if got := fmt.Sprint(d.settings(file)); got != "[paid day 20]" || d.clipboard() != "" {
		t.Errorf("the file has %s, and the clipboard %q", got, d.clipboard())
	}
}

func TestAFlowThatIsEnteredIsBrokenAtOnce(t *testing.T) {
	const wide = "SELECT i // 100 AS run, repeat('x', CASE WHEN i < %d THEN 400 ELSE 1 END) || i AS body FROM range(20000) t(i)"
	d, file := checkRows(t, fmt.Sprintf(wide, 1000), "key: run, loads: 20, size: 30GB, size_rows: 20000")
	d.app.Update(keyMsg("enter"))
	d.app.Update(d.app.jobs[0].wait()) // which opens the source, and leaves its scan to come
	d.sees("✗ OVER", "at worst")
	d.send(tick{}).press("esc")

	saveRows(t, fmt.Sprintf(wide, 20000), filepath.Join(filepath.Dir(file), "t.parquet"))
	d.press("enter").sees("✓ FITS")
}

func TestAComputedKeyIsWatchedFromItsList(t *testing.T) {
	d := exploreRows(t, trips, "left_at").press("f")
	list := d.app.top().(*suggestions)
	for list.selected() == nil {
		d.press("up")
	}
	name := list.selected().Name
	if d.press("A").sees("Added trips", "Computed keys"); d.host.watched.Definition(name) == "" || d.host.watched.Request.Key() != name {
		t.Errorf("watched %+v, want %s", d.host.watched, name)
	}
}

func TestABatchOpensAsAValueDoes(t *testing.T) {
	d := exploreRows(t, backfilled, "day").press("20 enter enter tab").sees("▸ worst heaviest values 5,000", "1 2024-06-01 2024-06-10 1,000")
	d.press("enter").sees("› the biggest batch of day", "Rows a week", "merchant is 4242 these rows 80%", "!leave these out")
	d.press("esc G up enter").sees("› batch 19 of day", "3,800 rows", "from 2024-11-28 to 2024-12-07")
	d.press("x").sees("› batch 19 of day").press("down o").sees("› only merchant 4242")
}

func TestRowsAreShownAndNotKept(t *testing.T) {
	const people = "SELECT i % 4 AS k, i % 2 AS odd, repeat('a', 50) AS first, repeat('b', 50) AS second, 'secret' || i AS who FROM range(2000) t(i)"
	d := exploreRows(t, people, "k").press("enter v").sees("› k 0 › rows", "The first 10 rows found", "columns 1–4 of 5", "!secret")
	d.press("right right right").sees("columns 4–5 of 5", "secret36")
	d.press("esc enter down v").sees("› k 0 › odd 0 › rows").press("right right right right right").sees("columns 5–5 of 5", "secret36", "!secret18")
	d.press("esc W enter")
	log, _ := os.ReadFile(d.app.host.(*filesHost).log)
	capture, _ := json.Marshal(d.host.last)
	if d.host.last == nil || strings.Contains(string(log)+string(capture), "secret36") {
		t.Error("a row was kept, or no capture was")
	}
}
