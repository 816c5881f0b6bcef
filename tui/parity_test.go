package tui_test

import (
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"skewscope/fixtures"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/target"
	"skewscope/tui"
	"skewscope/tui/cli"
)

// asked is one question, as flags, as the screen's starting state, and as key presses.
type asked struct {
	flags []string
	start tui.Start
	keys  string
}

func (q *asked) add(flag, value string) { q.flags = append(q.flags, "--"+flag, value) }

// captures are the demos, one of them redacted, and one with a key that is not weighed.
func captures(t *testing.T) map[string]*model.Profile {
	all := make(map[string]*model.Profile)
	save := func(name string, change func(*model.Profile) *model.Profile) {
		p, err := fixtures.LoadDemo(name)
		if err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(t.TempDir(), name+".json")
		all[path] = change(p)
		if err := fixtures.Save(path, all[path]); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"flights", "orders", "events"} {
		save(name, (*model.Profile).Clone)
	}
	save("flights", fixtures.Redact)
	save("events", func(p *model.Profile) *model.Profile {
		p.Column("tenant_id").Weights = nil
		return p
	})
	return all
}

func randomQuestion(random *rand.Rand, path string, p *model.Profile) asked {
	sometimes := func() bool { return random.IntN(3) == 0 }
	q := asked{flags: []string{path}, start: tui.Start{Spec: answer.Spec{Source: path}}}
	r := &q.start.Request
	var keys []string
	study := answer.NewStudy(*r, answer.Evidence{Profile: p})
	for _, row := range slices.Concat(study.Columns[:5], study.Suggestions) {
		keys = append(keys, row.Name)
	}
	if !sometimes() {
		r.Keys = []string{keys[random.IntN(len(keys))]}
		q.add("key", r.Key())
	}
	if sometimes() {
		size := fmt.Sprint(10+random.IntN(300), "GB")
		q.add("size", size)
		q.keys += " a S " + size + " enter esc"
	}
	if sometimes() {
		until := fmt.Sprint(2014+random.IntN(16), "-06-01")
		q.add("until", until)
		q.keys += " a u " + until + " enter esc"
	}
	if sometimes() && !p.Redacted { // whose computed keys can't be followed
		r.Earlier = p
		q.add("since", path)
	}
	if sometimes() {
		r.Reading = model.ReadValues
		q.add("reading", "values")
	}
	if r.Key() != "" && !sometimes() {
		loads := fmt.Sprint(1 + random.IntN(400))
		if key := study.Find(r.Key()); key.MinLoads > 0 && !sometimes() {
			loads = fmt.Sprint(key.MinLoads)
		}
		q.add("loads", loads)
		q.keys += " " + loads + " enter"
	}
	return q
}

func run(args ...string) (stdout string, status int) {
	var out strings.Builder
	status = cli.Run(args, nil, &out, io.Discard)
	return out.String(), status
}

func plan(flags []string, more ...string) (string, int) {
	return run(slices.Concat([]string{"plan"}, flags, more)...)
}

func find(pattern, text string) string {
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		return ""
	}
	return match[1]
}

const fields = `(Query partition key: .*\n# of Loads: \d+)`

// TestEveryOutputShowsOneVerdict reads the mark back out of what each output prints or draws.
func TestEveryOutputShowsOneVerdict(t *testing.T) {
	t.Setenv("HOME", t.TempDir()) // so that no one's own settings are read
	t.Setenv("XDG_CONFIG_HOME", "")
	profiles := captures(t)
	paths := slices.Sorted(maps.Keys(profiles))
	random := rand.New(rand.NewPCG(19, 0))
	seen := make(map[string]int)
	for i := range 60 {
		path := paths[i%len(paths)]
		q := randomQuestion(random, path, profiles[path])
		text, status := plan(q.flags)
		want := find(`(?m)^([✓!✗?]) `, text)
		seen[want]++
		for output, got := range marksShown(t, q) {
			if got != want {
				t.Errorf("%v: the text shows %q, and %s %q", q.flags, want, output, got)
			}
		}
		if wantStatus := map[string]int{"✓": 0, "!": 0, "✗": 1, "?": 2}[want]; status != wantStatus {
			t.Errorf("%v: %s exits %d", q.flags, want, status)
		}
		checkCopied(t, q, find(fields, text), status)
	}
	if len(seen) != 4 || slices.Min(slices.Collect(maps.Values(seen))) < 3 {
		t.Errorf("want some of every outcome, got %v", seen)
	}
}

func marksShown(t *testing.T, q asked) map[string]string {
	markdown, _ := plan(q.flags, "--markdown")
	page, _ := plan(q.flags, "--html")
	data, _ := plan(q.flags, "--json")
	frame, _ := tui.Frame(t, q.start, q.keys)
	outcomes := map[string]string{"fits true": "✓", "wary true": "!", "fails false": "✗", "unknown null": "?"}
	shown := map[string]string{
		"Markdown":   find(`(?m)^([✓!✗?]) `, markdown),
		"the page":   find(`(?s)class="summary.*?>([✓!✗?]) `, page),
		"the slider": find(`(?s)class="dial.*?>([✓!✗?]) `, page),
		"JSON":       outcomes[find(`"outcome": "(\w+)"`, data)+" "+find(`"fits": (\w+)`, data)],
		"the screen": find(`([✓!✗?]) [A-Z]{4,5} │`, frame),
	}
	if status := checked(t, q); status != "" {
		shown["check"] = map[string]string{"ok": "✓", "soon": "!", "broken": "✗", "unknown": "?"}[status]
	}
	return shown
}

// checked is the status that check gives the same question, or empty if no flow can ask it.
func checked(t *testing.T, q asked) string {
	if !slices.Contains(q.flags, "--loads") || slices.Contains(q.flags, "--until") {
		return ""
	}
	file := fmt.Sprintf("flows:\n- name: a\n  source: %q\n", q.flags[0])
	for pair := range slices.Chunk(q.flags[1:], 2) {
		if pair[0] != "--since" {
			file += fmt.Sprintf("  %s: %s\n", pair[0][2:], pair[1])
		}
	}
	path := filepath.Join(t.TempDir(), "flows.yaml")
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	data, _ := run("check", path, "--json")
	if strings.Contains(data, "forecast has run out") || strings.Contains(data, "size_rows") { // a plan is not held to these
		return ""
	}
	return find(`"status": "(\w+)"`, data)
}

// checkCopied wants y to copy the very setting if that passes, and otherwise nothing that fails.
func checkCopied(t *testing.T, q asked, printed string, status int) {
	_, copied := tui.Frame(t, q.start, q.keys)
	if status == 0 && (printed == "" || find(fields, copied) != printed) {
		t.Errorf("%v: printed %q, and copied %q", q.flags, printed, copied)
	}
	if status == 0 || copied == "" {
		return
	}
	if _, status := plan(q.flags, "--key", find(`key: (.*)`, copied), "--loads", find(`Loads: (\d+)`, copied)); status != 0 {
		t.Errorf("%v: copied %q, for which plan exits %d", q.flags, copied, status)
	}
}

func TestTheScreenAndPlanAgreeForEveryTool(t *testing.T) {
	for _, tool := range target.All()[1:] {
		for _, key := range []string{"time_hour", "tailnum", "carrier"} {
			text, _ := plan([]string{"demo:flights", "--target", target.Name(tool), "--key", key})
			start := tui.Start{Spec: answer.Spec{Source: "demo:flights"}, Request: answer.Request{Target: tool, Keys: []string{key}}}
			frame, _ := tui.Frame(t, start, "")
			want := find(`(?m)^([✓!✗?]) `, text) + " " + find(`(?m)^[✓!✗?] .*\n(.{20})`, text)
			if len(want) < 20 || !strings.Contains(frame, want) {
				t.Errorf("%s, %s: want %q in\n%s", target.Name(tool), key, want, frame)
			}
		}
	}
}
