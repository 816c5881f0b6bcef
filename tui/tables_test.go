package tui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/warehouse/source"
)

func sizedAt(p *model.Profile, name string, bytes int64) *fakeSource {
	p = p.Clone()
	p.Source.Name = name
	p.Source.Engine = model.Databricks
	p.Source.Path = ""
	p.Size = model.Size{Bytes: bytes, Origin: model.SizeFromDetail}
	return replayOf(p)
}

func surveyOf(t *testing.T, start Start) *driver {
	orders := demo(t, "demo:orders")
	start.Spec.Source = "main.sales"
	start.Survey = true
	start.Request.Clock = "none"
	return begin(t, start, map[string]*fakeSource{
		"orders": sizedAt(orders, "orders", 300*model.GB), "lines": sizedAt(orders, "lines", 100*model.GB), "codes": sizedAt(orders, "codes", 2048),
	})
}

func (d *driver) inOrder(texts ...string) *driver {
	d.Helper()
	rest := d.screen()
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			d.Fatalf("want %q in order on the screen:\n%s", texts, d.app.View())
		}
	}
	return d
}

func (d *driver) settings(file string) (all []string) {
	d.Helper()
	saved, err := flows.Load(file)
	if err != nil {
		d.Fatal(err)
	}
	for _, flow := range saved {
		all = append(all, fmt.Sprint(flow.Name, " ", flow.Request.Key(), " ", flow.Request.Loads))
	}
	return all
}

func TestTheBoardScansWhatIsTicked(t *testing.T) {
	d := surveyOf(t, Start{}).inOrder("[■] orders 300 GB", "[■] lines 100 GB", "✓ codes 2 KB one load", "scan 2 tables, which reads up to about 1.17 TB")
	d.press("A").sees("no setting to add yet")
	d.press("down space").sees("[ ] lines", "scan 1 table, which reads up to about 900 GB")
	d.press("s").sees("✓ orders 300 GB order_date", "[ ] lines", "1 ok, 1 one load, 1 to scan", "!Press s")
	d.press("A").sees("Added orders to skewscope.yaml", "watched")
	d.press("/ cod enter").sees("codes", "!orders")
	if parting := d.app.parting(); !strings.Contains(parting, "order_date") || !strings.Contains(parting, "2 tables with no setting") {
		t.Errorf("it leaves this in the shell:\n%s", parting)
	}
}

func TestTheBoardTakesTheSettingChosenInTheExplorer(t *testing.T) {
	d := surveyOf(t, Start{}).press("s A")
	before := d.settings(d.host.watchFile)
	d.press("enter").sees("Candidate keys").press("3 enter esc").sees("Not taken: order_date at 3 loads")
	d.press("enter 500 enter esc").sees("orders 300 GB order_date 500 flow differs", "Its flow has order_date at 114 loads")
	d.press("A").sees("orders watches these rows already", "to 500").press("down enter")
	if got := d.settings(d.host.watchFile); fmt.Sprint(got) != fmt.Sprint(before) {
		t.Errorf("without a yes, the file has %v", got)
	}
	d.press("A enter").sees("Updated orders", "order_date 500 watched")
	if got := d.settings(d.host.watchFile); got[0] != "orders order_date 500" || got[1] != before[1] {
		t.Errorf("the file has %v", got)
	}
}

func TestTheBoardSavesEachSettingAsItIsFound(t *testing.T) {
	file := filepath.Join(t.TempDir(), "prod.yaml")
	d := surveyOf(t, Start{SaveTo: file}).press("s")
	if got := d.settings(file); len(got) != 2 {
		t.Errorf("the file has %v", got)
	}
	surveyOf(t, Start{SaveTo: file}).sees("[ ] orders 300 GB watched", "!Press s")
}

func TestTheBoardShowsAndSavesItsGrowth(t *testing.T) {
	d := surveyOf(t, Start{Request: answer.Request{Growth: 1.5}}).sees("cap 4 GB · growth ×1.5").press("s A")
	saved, err := flows.Load(d.host.watchFile)
	if err != nil || saved[0].Request.Growth != 1.5 {
		t.Errorf("saved %+v, %v", saved, err)
	}
}

func TestTheBoardGivesAPartNoTick(t *testing.T) {
	start := Start{Spec: answer.Spec{Source: "main.sales"}, Survey: true}
	small := sizedAt(demo(t, "demo:guide"), "part_1", 2048)
	begin(t, start, map[string]*fakeSource{"part_1": small}).sees("? part_1 unknown", "It may be a part", "!one load")
}

func TestTheBoardShowsTheSizeThatWasScanned(t *testing.T) {
	d := surveyOf(t, Start{}).sees("orders 300 GB")
	d.host.sources["orders"] = sizedAt(demo(t, "demo:orders"), "orders", 200*model.GB)
	d.press("s").sees("✓ orders 200 GB order_date")
}

func TestTheBoardKeepsFewStatementsInFlight(t *testing.T) {
	sources := make(map[string]*fakeSource)
	small := sizedAt(demo(t, "demo:guide"), "small", 1)
	for i := range 5000 {
		sources[fmt.Sprint("table_", i)] = small
	}
	d := drive(t, options{}, sources)
	entrance{shell: d.app, start: Start{Spec: answer.Spec{Source: "main.sales"}}}.survey()
	d.app.Update(d.app.jobs[0].wait())
	d.sees("1 of 5,000", "table_", "Sizing, 5,000 to go")
	d.app.Update(d.app.jobs[0].wait())
	if len(d.app.jobs) != source.SizesAtOnce {
		t.Errorf("%d jobs are running", len(d.app.jobs))
	}
	d.press("esc").sees("Take the tour") // which waits for every job, so the rest must have been dropped
}

func TestAFlowIsUpdatedInItsOwnFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "prod.yaml")
	const text = `flows:
  - {name: roomy, source: "demo:orders", key: order_date, loads: 500, clock: none}
  - {name: tight, source: "demo:orders", key: order_date, loads: 40, clock: none, cap: 2GB}
`
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	d := drive(t, options{Source: file}, nil).inOrder("✗ tight broken order_date 40", "✓ roomy ok order_date 500")
	d.press("enter").sees("cap 2 GB").press("900 enter esc").sees("tight broken order_date 40")
	d.press("enter / order_date enter 900 enter A").sees("tight watches these rows already", "This changes its loads from 40 to 900.")
	d.press("enter").sees("Updated tight").press("esc esc").sees("✓ tight ok order_date 900", "2 ok")
	if got := fmt.Sprint(d.settings(file)); got != "[roomy order_date 500 tight order_date 900]" {
		t.Errorf("the file has %s", got)
	}
}

func TestARowSaysWhatItAssumesAndTheBoardDoesNot(t *testing.T) {
	d := surveyOf(t, Start{}).press("s enter a C 40GB enter x 2 enter esc esc")
	d.sees("cap 4 GB", "With cap 40 GB, growth ×2: it can grow")
	d.press("down").sees("cap 40 GB")
	if parting := d.app.parting(); strings.Count(parting, "with cap 40 GB, growth ×2: ") != 1 {
		t.Errorf("it leaves this in the shell:\n%s", parting)
	}
}

func TestTheBoardSaysWhyWhereThereIsRoom(t *testing.T) {
	d := surveyOf(t, Start{}).press("s")
	d.send(tea.WindowSizeMsg{Width: 140, Height: 40}).sees(" why ", "one load it fits in one load")
	d.send(tea.WindowSizeMsg{Width: 60, Height: 24}).sees("! why ")
}

func TestTheBoardGivesTheCautionsOfAnotherKey(t *testing.T) {
	file := filepath.Join(t.TempDir(), "prod.yaml")
	const text = `flows: [{name: gappy, source: "demo:orders", key: ship_date, loads: 50, clock: none}]`
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	drive(t, options{Source: file}, nil).sees("order_date at 114 loads", "If you change to order_date: If Domo makes")
}

func TestAFlowThatWasNamedIsUpdatedInItsOwnFile(t *testing.T) {
	file := watchFile(t, `flows:
  - {name: first, source: table, key: order_date, loads: 500}
  - {name: second, source: table, key: order_date, loads: 40}`)
	request := answer.Request{Keys: []string{"order_date"}, Loads: 900}
	start := Start{Spec: answer.Spec{Source: "table"}, Request: request, Flow: flows.Place{File: file, Name: "second"}}
	d := begin(t, start, map[string]*fakeSource{"table": replayOf(demo(t, "orders"))}).press("A enter")
	if got := fmt.Sprint(d.settings(file)); got != "[first order_date 500 second order_date 900]" {
		t.Errorf("the file has %s", got)
	}
}

func watchFile(t *testing.T, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "prod.yaml")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}
