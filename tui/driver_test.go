package tui

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"skewscope/fixtures"
	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/target"
	"skewscope/warehouse/source"
)

// fakeSource starts with every column waiting, and finishes one for each signal on its gate.
type fakeSource struct {
	whole *model.Profile
	gate  chan error // nil for a replay
	done  chan struct{}
	free  bool
	bytes int64

	mu        sync.Mutex
	profile   *model.Profile
	preferred string
}

func replayOf(p *model.Profile) *fakeSource { return &fakeSource{whole: p, profile: p} }

func scanOf(whole *model.Profile) *fakeSource {
	p := whole.Clone()
	p.Suggestions = nil
	p.Findings = nil
	for i, c := range p.Columns {
		p.Columns[i] = model.Column{Name: c.Name, Type: c.Type, Kind: c.Kind, State: model.StateWaiting}
	}
	if p.Widths != nil {
		p.Widths = &model.Widths{State: model.StateWaiting}
	}
	return &fakeSource{whole: whole, profile: p, gate: make(chan error), done: make(chan struct{})}
}

func (s *fakeSource) update(change func(p *model.Profile)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.profile = s.profile.Clone()
	change(s.profile)
}

func (s *fakeSource) Profile() *model.Profile {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.profile
}

func (s *fakeSource) Evidence() answer.Evidence {
	return answer.Evidence{Profile: s.Profile(), Live: s.gate != nil, Free: s.free, TableBytes: s.bytes}
}

func (s *fakeSource) Recompute(context.Context, *model.Column, *model.Profile) error {
	return errors.New("no data")
}

func (s *fakeSource) Take(ctx context.Context, q ask.Question, _ *answer.Answer) error {
	switch q := q.(type) {
	case ask.Ranges:
		s.update(func(p *model.Profile) { p.Sought.Ranges = model.AllRanges })
	case ask.Columns:
		return s.scan(ctx)
	case ask.Hash:
		s.update(func(p *model.Profile) {
			p.Suggestions = s.whole.Suggestions
			p.Sought.Hash = q.HashGoal
		})
	case ask.Fixes:
		s.update(func(p *model.Profile) { p.Suggestions = s.whole.Suggestions })
	case ask.Widths:
		s.update(func(p *model.Profile) { p.Widths = s.whole.Widths })
	case ask.Weights:
		s.update(func(p *model.Profile) {
			p.Widths = s.whole.Widths
			p.Key(q.Key).Weights = s.whole.Key(q.Key).Weights
		})
	case ask.Clocks:
		s.update(func(p *model.Profile) {
			p.Findings = s.whole.Findings
			p.Sought.Clocks = true
		})
	case ask.Trend:
		s.update(func(p *model.Profile) { p.Key(q.Key).Trends = s.whole.Key(q.Key).Trends })
	default:
		return errors.New("no answer")
	}
	return nil
}

func (s *fakeSource) Prefer(column string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.preferred = column
}

// Estimate is once for any scan, and less for fewer columns.
func (s *fakeSource) Estimate(questions []ask.Question, only []string) (least, most float64) {
	times := float64(min(1, len(questions)))
	if only != nil {
		times *= float64(len(only)) / float64(len(s.whole.Columns))
	}
	return times, times
}

func (s *fakeSource) Close() error { return nil }

func (s *fakeSource) Pick(names []string) error {
	s.update(func(p *model.Profile) {
		*p = *p.Keep(func(c *model.Column) bool { return strings.Contains(" "+strings.Join(names, " ")+" ", " "+c.Name+" ") })
	})
	return nil
}

func (s *fakeSource) scan(ctx context.Context) error {
	for i, c := range s.Profile().Columns {
		if !c.Pending() {
			continue
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-s.gate:
			s.update(func(p *model.Profile) {
				if p.Columns[i] = *s.whole.Column(c.Name); err != nil {
					p.Columns[i] = model.Column{Name: c.Name, Kind: c.Kind, State: model.StateFailed, Failure: err.Error()}
				}
				p.Columns[i].Weights = nil
				p.Columns[i].Trends = nil
			})
			s.done <- struct{}{}
		}
	}
	return nil
}

func (s *fakeSource) Derive(_ context.Context, definition string) (string, error) {
	name, expr, ok := strings.Cut(definition, "=")
	if !ok || s.Profile().Column(name) != nil {
		return "", errors.New("that is not a new name=EXPR")
	}
	s.update(func(p *model.Profile) {
		c := s.whole.Columns[0]
		c.Name, c.Expr = name, expr
		p.Columns = append(p.Columns, c)
	})
	return name, nil
}

type fakeHost struct {
	sources   map[string]*fakeSource
	saved     map[string]source.Entry
	status    string
	watchFile string
	watched   flows.Flow
	opened    *fakeSource
	written   map[string]bool // by path: whether it was redacted
	last      *model.Profile  // that was saved
}

func entry(name string) source.Entry {
	return source.Entry{Spec: answer.Spec{Source: name}, Name: name}
}

func (h *fakeHost) Entries(answer.Spec) []source.Entry {
	return []source.Entry{entry("demo:flights"), entry("demo:guide")}
}

func (h *fakeHost) Complete(typed string) []string {
	return slices.DeleteFunc([]string{"exports/2024.csv", "exports/2025.csv"}, func(path string) bool { return !strings.HasPrefix(path, typed) })
}

func (h *fakeHost) Saved(spec answer.Spec) (source.Entry, bool) {
	e, ok := h.saved[spec.Source]
	return e, ok
}

// Open leaves to the real opener any name that is not a fake's.
func (h *fakeHost) Open(ctx context.Context, spec answer.Spec) (*source.Source, error) {
	if s, ok := h.sources[spec.Source]; ok {
		h.opened = s
		return source.New(s, spec), nil
	}
	if spec.Source == "tables" {
		return nil, source.ErrFolderOfTables
	}
	if !strings.HasPrefix(spec.Source, fixtures.DemoPrefix) && !fixtures.IsCapture(spec.Source) {
		return nil, errors.New("no such file: " + spec.Source)
	}
	return new(source.Opener).Open(ctx, spec)
}

func (h *fakeHost) Browse(_ context.Context, _ answer.Spec, parents []string) ([]source.Entry, error) {
	return [][]source.Entry{{{Name: "main"}, {Name: "samples"}}, {{Name: "sales"}}, {{Name: "orders", Spec: answer.Spec{Source: "demo:guide"}}}}[len(parents)], nil
}

func (h *fakeHost) Save(path string, p *model.Profile, redact bool) error {
	if path == "notes.txt" {
		return errors.New("notes.txt is not a capture")
	}
	h.written[path] = redact
	h.last = p
	return nil
}

func (h *fakeHost) Status() string { return h.status }

// driver plays Bubble Tea's part, one message at a time.
type driver struct {
	testing.TB
	app      *shell
	host     *fakeHost
	terminal bytes.Buffer
}

func demo(t testing.TB, name string) *model.Profile {
	t.Helper()
	p, err := fixtures.LoadDemo(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// options are the parts of a starting state that tests vary.
type options struct {
	Source      string
	Tour        bool
	Target      string
	Keys        []string
	Size, Loads int64
	Earlier     *model.Profile
	Settled     bool
}

func drive(t testing.TB, opts options, sources map[string]*fakeSource) *driver {
	r := answer.Request{Target: target.Named(opts.Target), Keys: opts.Keys, Size: opts.Size, Loads: opts.Loads, Earlier: opts.Earlier}
	if opts.Settled {
		r.Probed = model.ReadBatches
	}
	return begin(t, Start{Spec: answer.Spec{Source: opts.Source}, Tour: opts.Tour, Request: r}, sources)
}

func begin(t testing.TB, start Start, sources map[string]*fakeSource) *driver {
	d := &driver{TB: t, host: &fakeHost{watchFile: filepath.Join(t.TempDir(), flows.DefaultFile), sources: sources, written: make(map[string]bool)}}
	d.app = &shell{ctx: t.Context(), host: d.host, start: start, terminal: &d.terminal}
	d.app.Init()
	return d.send(tea.WindowSizeMsg{Width: 80, Height: 24})
}

func explore(t testing.TB, source *fakeSource, opts options) *driver {
	opts.Source = "table"
	return drive(t, opts, map[string]*fakeSource{"table": source})
}

// send delivers a message, then the results of every job but a scan that is still gated.
func (d *driver) send(msg tea.Msg) *driver {
	d.app.Update(msg)
	for i := 0; i < len(d.app.jobs); i++ {
		j := d.app.jobs[i]
		if j.label == "Scanning" && !j.cancelled && d.gated() {
			continue
		}
		d.app.Update(j.wait())
		i = -1
	}
	return d
}

func (d *driver) gated() bool {
	return d.host.opened != nil && d.host.opened.Profile().Waiting() > 0
}

// finishColumn lets the scan of one more column end, with an error or without.
func (d *driver) finishColumn(s *fakeSource, err error) *driver {
	s.gate <- err
	<-s.done
	return d.send(tick{})
}

var namedKeys = map[string]tea.KeyType{
	"up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft, "right": tea.KeyRight, "enter": tea.KeyEnter, "esc": tea.KeyEsc,
	"tab": tea.KeyTab, "shift+tab": tea.KeyShiftTab, "shift+right": tea.KeyShiftRight, "pgdown": tea.KeyPgDown, "pgup": tea.KeyPgUp,
	"backspace": tea.KeyBackspace, "ctrl+w": tea.KeyCtrlW, "ctrl+t": tea.KeyCtrlT, "delete": tea.KeyDelete, "home": tea.KeyHome, "end": tea.KeyEnd,
}

func keyMsg(name string) tea.KeyMsg {
	if plain, isAlt := strings.CutPrefix(name, "alt+"); isAlt {
		msg := keyMsg(plain)
		msg.Alt = true
		return msg
	}
	if name == "space" {
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}}
	} else if key, ok := namedKeys[name]; ok {
		return tea.KeyMsg{Type: key}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// press sends keys separated by spaces. A word that names no key is typed as one burst.
func (d *driver) press(keys string) *driver {
	for name := range strings.FieldsSeq(keys) {
		d.send(keyMsg(name))
	}
	return d
}

var spaces = regexp.MustCompile(` +`)

func (d *driver) screen() string { return spaces.ReplaceAllString(ansi.Strip(d.app.View()), " ") }

// sees checks the screen for each text, ignoring runs of spaces. A leading ! means that it must be absent.
func (d *driver) sees(texts ...string) *driver {
	d.Helper()
	for _, text := range texts {
		if absent, negated := strings.CutPrefix(text, "!"); strings.Contains(d.screen(), absent) == negated {
			d.Fatalf("want %q on the screen:\n%s", text, d.app.View())
		}
	}
	return d
}

func (d *driver) clipboard() string {
	copies := regexp.MustCompile("\x1b]52;c;([^\a]*)\a").FindAllStringSubmatch(d.terminal.String(), -1)
	if len(copies) == 0 {
		return ""
	}
	text, _ := base64.StdEncoding.DecodeString(copies[len(copies)-1][1])
	return string(text)
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }
