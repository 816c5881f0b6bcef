package draw

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

var areaKeys = map[string]tea.KeyMsg{
	"left": {Type: tea.KeyLeft}, "right": {Type: tea.KeyRight}, "up": {Type: tea.KeyUp}, "down": {Type: tea.KeyDown},
	"home": {Type: tea.KeyHome}, "end": {Type: tea.KeyEnd}, "top": {Type: tea.KeyCtrlHome}, "pgup": {Type: tea.KeyPgUp},
	"backspace": {Type: tea.KeyBackspace}, "delete": {Type: tea.KeyDelete},
	"ctrl+w": {Type: tea.KeyCtrlW}, "ctrl+u": {Type: tea.KeyCtrlU}, "ctrl+k": {Type: tea.KeyCtrlK},
	"alt+b": {Type: tea.KeyRunes, Runes: []rune("b"), Alt: true}, "alt+d": {Type: tea.KeyRunes, Runes: []rune("d"), Alt: true},
	"paste": {Type: tea.KeyRunes, Runes: []rune("東京 x\ry"), Paste: true}, "|": {Type: tea.KeyRunes, Runes: []rune("|")},
}

func TestAreaKeys(t *testing.T) {
	for keys, want := range map[string]string{
		"up":                    "SELECT a, bb\nFROM t|\nWHERE x",
		"up up":                 "SELECT| a, bb\nFROM t\nWHERE x",
		"top down end delete":   "SELECT a, bb\nFROM t|WHERE x",
		"home backspace":        "SELECT a, bb\nFROM t|WHERE x",
		"ctrl+w ctrl+w":         "SELECT a, bb\nFROM t\n|",
		"alt+b alt+b alt+d":     "SELECT a, bb\nFROM t\n| x",
		"left ctrl+u":           "SELECT a, bb\nFROM t\n|x",
		"top right ctrl+k":      "S|\nFROM t\nWHERE x",
		"top left backspace up": "|SELECT a, bb\nFROM t\nWHERE x",
		"paste":                 "SELECT a, bb\nFROM t\nWHERE x東京 x\ny|",
	} {
		a := NewArea("SELECT a, bb\r\nFROM t\rWHERE x")
		a.View(40, 5)
		for key := range strings.FieldsSeq(keys + " |") {
			a.Press(areaKeys[key])
		}
		if a.Text() != want {
			t.Errorf("%s: got %q, want %q", keys, a.Text(), want)
		}
	}
}

func TestAreaShowsAllItsTextWithinItsWidth(t *testing.T) {
	var keys []tea.KeyMsg
	for _, name := range strings.Fields("left right up down home end top pgup backspace delete alt+b alt+d paste paste | | |") {
		keys = append(keys, areaKeys[name])
	}
	random := rand.New(rand.NewPCG(1, 2))
	a := NewArea("SELECT a_long_name_with_no_space, b FROM t")
	squeezed := func(text string) string { return strings.Join(strings.Fields(ansi.Strip(text)), "") }
	for range 2000 {
		a.Press(keys[random.IntN(len(keys))])
		width := 3 + random.IntN(20)
		lines := a.View(width, 10_000)
		if slices.ContainsFunc(lines, func(line string) bool { return Width(line) > width }) || squeezed(strings.Join(lines, "")) != squeezed(a.Text()) {
			t.Fatalf("at width %d, %q is drawn as %q", width, a.Text(), lines)
		}
	}
}
