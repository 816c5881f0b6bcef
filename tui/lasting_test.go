package tui_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"skewscope/fixtures"
	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
)

// freshTable is a synthetic table that runs to today: a date, an id, and tenants of whom one may be new.
func freshTable(random *rand.Rand) *model.Profile {
	now := time.Now().UTC()
	history, growth := 20+random.IntN(900), 1+random.Float64()/200
	var days []model.Value
	rows := 1000.0
	for ago := history; ago >= 0; ago-- {
		rows *= growth
		days = append(days, model.Value{Label: now.AddDate(0, 0, -ago).Format(time.DateOnly), Rows: int64(rows * (0.8 + 0.4*random.Float64()))})
	}
	day := model.Tally("day", model.KindDate, days, 0)
	id := model.Column{Name: "id", Kind: model.KindInteger, State: model.StateDone, Rows: day.Rows, Histogram: model.Histogram{{Rows: 1, Values: day.Rows}}}

	newcomer := model.Riser{Age: 7}
	newcomer.Value = model.Value{Label: "new", Rows: 1 + random.Int64N(int64(rows))}
	newcomer.Weeks[0] = newcomer.Rows
	tenants := []model.Value{newcomer.Value}
	left := day.Rows - newcomer.Rows
	for n := 30 + random.Int64N(500); n > 0; n-- {
		tenants = append(tenants, model.Value{Label: fmt.Sprint(n), Rows: left / n})
		left -= left / n
	}
	tenant := model.Tally("tenant", model.KindText, tenants, 0)
	tenant.Trends = []model.Trend{{Clock: "day", Risers: []model.Riser{newcomer}}}
	return &model.Profile{
		Source: model.Source{Name: "fresh"}, Taken: now, Rows: day.Rows, Columns: []model.Column{day, id, tenant},
		Size: model.Size{Bytes: (5 + random.Int64N(300)) * model.GB, Origin: model.SizeFromDetail},
	}
}

func TestATableWithNoDatesIsForecastFromItsLog(t *testing.T) {
	p := freshTable(rand.New(rand.NewPCG(20, 0)))
	p.Columns = p.Columns[1:2]
	p.Log = new(model.Log)
	for ago := 20; ago >= 0; ago-- {
		p.Log.Days = append(p.Log.Days, model.LogDay{Date: p.Taken.Truncate(24*time.Hour).AddDate(0, 0, -ago), Rows: p.Rows / 100})
	}
	capture := filepath.Join(t.TempDir(), "logged.json")
	if err := fixtures.Save(capture, p); err != nil {
		t.Fatal(err)
	}
	if text, _ := plan([]string{capture}); find(`Holds until about .*, going by (the Delta log)\.`, text) == "" {
		t.Errorf("plan says:\n%s", text)
	}
	if text, _ := plan([]string{capture, "--json"}); find(`"growth_source": "(\w+)"`, text) != "log" {
		t.Errorf("plan says:\n%s", text)
	}
}

func TestWhatPlanRecommendsCheckCallsOK(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	random := rand.New(rand.NewPCG(20, 0))
	capture, watch := filepath.Join(t.TempDir(), "fresh.json"), filepath.Join(t.TempDir(), "flows.yaml")
	for i := range 90 {
		if err := fixtures.Save(capture, freshTable(random)); err != nil {
			t.Fatal(err)
		}
		reading := []string{"batches", "values"}[i%2]
		named := []string{"", "day", "tenant"}[i%3]
		flags := []string{capture, "--reading", reading}
		if named != "" {
			flags = append(flags, "--key", named)
		}
		text, _ := plan(flags)
		if recommends := find(`(?m)^(✓) Fits`, text) != ""; !recommends && named != "" {
			continue
		}
		flow := fmt.Sprintf("flows: [{name: f, source: %q, key: %s, loads: %s, reading: %s}]",
			capture, find(`Query partition key: (.*)`, text), find(`# of Loads: (\d+)`, text), reading)
		if err := os.WriteFile(watch, []byte(flow), 0o600); err != nil {
			t.Fatal(err)
		}
		if checked, status := run("check", watch); status != 0 {
			t.Errorf("plan says:\n%s\nbut check says:\n%s", text, checked)
		}
	}
}

func TestAFlowJustSavedChecksAsItWasShown(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 0))
	for i := range 200 {
		p := freshTable(random)
		p.Source = model.Source{Name: "fresh.csv", Path: "fresh.csv"}
		r := answer.Request{Keys: []string{p.Columns[i%3].Name}, Loads: 1 + random.Int64N(300), Keep: random.IntN(2) * 400}
		r.Size = random.Int64N(2) * 77 * model.GB
		r.Cap = random.Int64N(4) * model.GB
		r.Reading = []model.Reading{"", model.ReadValues}[random.IntN(2)]
		shown := answer.Of(r, answer.Evidence{Profile: p})
		flow, err := flows.Of(shown, answer.Spec{})
		path := filepath.Join(t.TempDir(), flows.DefaultFile)
		_, saveErr := flows.Place{File: path}.Record(flow, nil)
		saved, loadErr := flows.Load(path)
		if err := errors.Join(err, saveErr, loadErr); err != nil {
			t.Fatal(err)
		}
		if checked := answer.Of(saved[0].Asks(), shown.Evidence); checked.Verdict != shown.Verdict {
			t.Errorf("%+v was shown as %v, and checks as %v", r, shown.Verdict, checked.Verdict)
		}
	}
}
