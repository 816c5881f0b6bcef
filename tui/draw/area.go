package draw

import (
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/bubbles/cursor"
	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model/say"
)

// Area is several lines of typed text. Bubbles' textarea styles all of its text for each frame, which is too slow for a long paste.
type Area struct {
	text   []rune
	at     int // the cursor is before this rune
	width  int // of the last view
	scroll Scroll
}

// NewArea starts with the cursor after some text.
func NewArea(text string) *Area {
	a := &Area{width: 1}
	a.insert(text)
	return a
}

// Text is what has been typed.
func (a *Area) Text() string { return string(a.text) }

// Clear removes all the text.
func (a *Area) Clear() { a.text, a.at = nil, 0 }

// BreakLine starts a new line at the cursor.
func (a *Area) BreakLine() { a.insert("\n") }

// plainLines takes a lone carriage return for a line's end, since that is how terminals paste one.
var plainLines = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", "    ")

func (a *Area) insert(text string) {
	runes := []rune(say.SafeLines(plainLines.Replace(text)))
	a.text = slices.Insert(a.text, a.at, runes...)
	a.at += len(runes)
}

// cutTo removes what lies between the cursor and a place.
func (a *Area) cutTo(place int) {
	from, to := min(a.at, place), max(a.at, place)
	a.text = slices.Delete(a.text, from, to)
	a.at = from
}

// Press edits the text, with a shell's keys.
func (a *Area) Press(msg tea.KeyMsg) {
	if msg.Type == tea.KeyRunes && (!msg.Alt || msg.Paste) {
		a.insert(string(msg.Runes))
		return
	}
	switch msg.String() {
	case " ":
		a.insert(" ")
	case "left", "ctrl+b":
		a.at = max(0, a.at-1)
	case "right", "ctrl+f":
		a.at = min(len(a.text), a.at+1)
	case "up", "ctrl+p":
		a.moveRows(-1)
	case "down", "ctrl+n":
		a.moveRows(1)
	case "pgup":
		a.moveRows(-a.scroll.Page)
	case "pgdown":
		a.moveRows(a.scroll.Page)
	case "alt+left", "alt+b":
		a.at = a.wordStart()
	case "alt+right", "alt+f":
		a.at = a.wordEnd()
	case "home", "ctrl+a":
		a.at = a.back(a.at, isInLine)
	case "end", "ctrl+e":
		a.at = a.ahead(a.at, isInLine)
	case "ctrl+home", "alt+<":
		a.at = 0
	case "ctrl+end", "alt+>":
		a.at = len(a.text)
	case "backspace", "ctrl+h":
		a.cutTo(max(0, a.at-1))
	case "delete", "ctrl+d":
		a.cutTo(min(len(a.text), a.at+1))
	case "alt+backspace", "ctrl+w":
		a.cutTo(a.wordStart())
	case "alt+delete", "alt+d":
		a.cutTo(a.wordEnd())
	case "ctrl+u":
		a.cutTo(a.back(max(0, a.at-1), isInLine))
	case "ctrl+k":
		a.cutTo(max(min(len(a.text), a.at+1), a.ahead(a.at, isInLine)))
	}
}

func isInLine(r rune) bool { return r != '\n' }
func isInWord(r rune) bool { return !unicode.IsSpace(r) }

func (a *Area) wordStart() int { return a.back(a.back(a.at, unicode.IsSpace), isInWord) }
func (a *Area) wordEnd() int   { return a.ahead(a.ahead(a.at, unicode.IsSpace), isInWord) }

// back goes from a place over the runes that pass a test.
func (a *Area) back(place int, passes func(rune) bool) int {
	for place > 0 && passes(a.text[place-1]) {
		place--
	}
	return place
}

func (a *Area) ahead(place int, passes func(rune) bool) int {
	for place < len(a.text) && passes(a.text[place]) {
		place++
	}
	return place
}

// rows gives where each row of the screen starts, and then one past the end; and which has the cursor.
// A row breaks after a space if it can, and leaves a cell for the cursor.
func (a *Area) rows() (starts []int, current int) {
	starts = []int{0}
	var cells, wordAt, cellsBeforeWord int
	for i, r := range a.text {
		width := 1
		if r > unicode.MaxASCII {
			width = Width(string(r))
		}
		if r != '\n' && cells > 0 && cells+width >= a.width {
			if wordAt <= starts[len(starts)-1] {
				wordAt, cellsBeforeWord = i, cells
			}
			starts = append(starts, wordAt)
			cells -= cellsBeforeWord
		}
		cells += width
		switch r {
		case '\n':
			starts = append(starts, i+1)
			cells = 0
		case ' ':
			wordAt, cellsBeforeWord = i+1, cells
		}
	}
	current, _ = slices.BinarySearch(starts, a.at+1)
	return append(starts, len(a.text)+1), current - 1
}

func (a *Area) moveRows(by int) {
	starts, current := a.rows()
	row := Clamp(current+by, 0, len(starts)-2)
	a.at = min(starts[row]+a.at-starts[current], starts[row+1]-1)
}

// View draws the rows that are around the cursor.
func (a *Area) View(width, height int) (lines []string) {
	a.width = width
	starts, current := a.rows()
	from, to := a.scroll.Follow(current, len(starts)-1, max(1, height))
	for row := from; row < to; row++ {
		text := a.text[starts[row]:min(starts[row+1], len(a.text))]
		line := strings.TrimSuffix(string(text), "\n")
		if row == current {
			line = withCursor([]rune(line+" "), a.at-starts[row])
		}
		lines = append(lines, line)
	}
	return lines
}

func withCursor(line []rune, at int) string {
	block := cursor.New()
	block.SetMode(cursor.CursorStatic)
	block.Focus()
	block.SetChar(string(line[at]))
	return string(line[:at]) + block.View() + strings.TrimSuffix(string(line[at+1:]), " ")
}
