package tui

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"skewscope/fixtures"
	"skewscope/model"
	"skewscope/model/doubt"
	"skewscope/tui/draw"
)

const nasty = "日本語\x1b]0;x\a\x1b[2J\r\n\t\u202e\u009b👩‍👩‍👧"

func inColour(t testing.TB) {
	plain := draw.Ink
	renderer := lipgloss.NewRenderer(nil)
	renderer.SetColorProfile(termenv.ANSI)
	draw.Ink = draw.NewPalette(renderer)
	t.Cleanup(func() { draw.Ink = plain })
}

// awkward has a column of every verdict, and hostile text wherever text can be.
func awkward() *model.Profile {
	const rows = 1_000_000_000_000
	values := []model.Value{{Label: nasty, Rows: rows - 2}, {Label: "", Rows: 1}, {Label: strings.Repeat("長", 300), Rows: 1}}
	p := &model.Profile{
		Source: model.Source{Name: nasty, Note: nasty}, Rows: rows, Size: model.Size{Bytes: 900 * model.GB, Origin: model.SizeFromDetail},
		Warnings: doubt.List{{Code: doubt.Unpinned, Message: nasty}}, Layout: &model.Layout{Files: []model.File{{Name: nasty, Bytes: 1}}, Partitions: []string{nasty}},
		Columns: []model.Column{
			model.Tally(nasty, model.KindText, values, 0),
			model.Tally("all_null", model.KindDate, nil, rows),
			model.Tally(strings.Repeat("wide", 80), model.KindTimestamp, values[1:], rows-2),
			{Name: "id", Type: nasty, Kind: model.KindInteger, Role: nasty, State: model.StateDone, Rows: rows, Histogram: model.Histogram{{Rows: 1, Values: rows}}},
			{Name: "broken", Kind: model.KindText, State: model.StateFailed, Failure: nasty},
			{Name: "nested", Kind: model.KindNested, State: model.StateUnsupported},
		},
	}
	key := p.Columns[3]
	key.Name, key.Expr = "key"+nasty, nasty
	p.Suggestions = []model.Suggestion{{Kind: model.Hash, Inputs: []string{nasty}, Loads: 300, TileSelect: nasty, Key: key}}
	return p
}

var style = regexp.MustCompile(`\x1b\[[0-9;]*m`)

func (d *driver) checkFrame() {
	d.Helper()
	lines := strings.Split(d.app.View(), "\n")
	if len(lines) != d.app.height {
		d.Fatalf("%d lines in a window of %d", len(lines), d.app.height)
	}
	for _, line := range lines {
		steers := func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
		if ansi.StringWidth(line) > d.app.width || strings.ContainsFunc(style.ReplaceAllString(line, ""), steers) {
			d.Fatalf("in a window of %d: %q", d.app.width, line)
		}
	}
}

// TestMonkey sends random keys, pastes and resizes at every screen, also in the middle of a scan.
func TestMonkey(t *testing.T) {
	inColour(t)
	unsized, empty := demo(t, "guide"), demo(t, "guide")
	unsized.Size, empty.Rows, empty.Columns = model.Size{}, 0, []model.Column{model.Tally("k", model.KindText, nil, 0)}
	profiles := []*model.Profile{awkward(), demo(t, "flights"), demo(t, "events"), fixtures.Redact(demo(t, "orders")), unsized, empty}
	keys := slices.Concat(slices.Sorted(maps.Keys(namedKeys)), strings.Fields("enter enter esc esc esc space 1e9GB 1KB 999999999999999 a=b 2030-01-01"), strings.Split("jkgG+-[]mrfydsolzwbCxHSetvTVMRW/?npL0179acuA", ""))

	for seed := range uint64(28) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			p := profiles[seed%uint64(len(profiles))]
			source, opts := replayOf(p), options{Source: "table", Earlier: profiles[random.IntN(len(profiles))]}
			if seed%2 == 1 {
				source = scanOf(p)
			}
			if seed >= 20 {
				opts.Source, opts.Tour = "", seed%2 == 0
			}
			d := drive(t, opts, map[string]*fakeSource{"table": source})
			for range 300 {
				switch n := random.IntN(40); {
				case n < 2:
					d.send(tea.WindowSizeMsg{Width: 1 + random.IntN(300), Height: 1 + random.IntN(100)})
				case n < 6:
					d.send(tea.WindowSizeMsg{Width: 1 + random.IntN(90), Height: 1 + random.IntN(26)})
				case n == 6:
					d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(nasty), Paste: true})
				case n < 10 && len(d.app.jobs) > 0:
					d.finishColumn(source, []error{nil, nil, errors.New(nasty)}[random.IntN(3)])
				case n < 14:
					d.send(anyKey(random))
				default:
					d.send(keyMsg(keys[random.IntN(len(keys))]))
				}
				d.checkFrame()
			}
		})
	}
}

// anyKey is a key of any type, with or without alt.
func anyKey(random *rand.Rand) tea.KeyMsg {
	return pick(random, everyKey()...)
}

func everyKey() (all []tea.KeyMsg) {
	const lowest, highest = tea.KeyF20, tea.KeyBackspace
	for _, alt := range []bool{false, true} {
		for keyType := lowest; keyType <= highest; keyType++ {
			if keyType != tea.KeyRunes && keyType.String() != "" {
				all = append(all, tea.KeyMsg{Type: keyType, Alt: alt})
			}
		}
		for r := '!'; r <= '~'; r++ {
			all = append(all, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: alt})
		}
	}
	return all
}

// TestEveryKeyWhereTextIsTyped tries each key at each place in some text, in a prompt and in a menu.
func TestEveryKeyWhereTextIsTyped(t *testing.T) {
	guide := demo(t, "guide")
	for name, open := range map[string]func() *driver{
		"prompt": func() *driver { return explore(t, replayOf(guide), options{}).press("/") },
		"menu":   func() *driver { return drive(t, options{}, nil) },
	} {
		t.Run(name, func(*testing.T) {
			for _, typed := range []string{"", "a left", "a", "é space b left", "é space b left left", "a space left", "a space b home"} {
				for _, key := range everyKey() {
					open().press(typed).send(key).checkFrame()
				}
			}
		})
	}
}
