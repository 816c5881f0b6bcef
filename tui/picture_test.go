package tui

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/tui/internal/golden"
)

// TestPictures keeps the manual's pictures true to the screen.
func TestPictures(t *testing.T) {
	inColour(t)
	for _, picture := range []struct {
		name, source, keys string
		width, height      int
	}{
		{"orders", "demo:orders", "p down down", 120, 34},
		{"flights", "demo:flights", "40 enter", 120, 34},
		{"value", "demo:flights", "/ dep_time enter down enter enter", 100, 26},
	} {
		d := drive(t, options{Source: picture.source}, nil).send(tea.WindowSizeMsg{Width: picture.width, Height: picture.height}).press(picture.keys)
		golden.CheckFile(t, "../docs/"+picture.name+".svg", svgOf(d.app.View(), d.app.width, d.app.height))
	}
}

const cellWidth, cellHeight = 9, 20

// strokes are the lines of each box-drawing character, from the middle of its cell.
var strokes = map[rune]string{
	'─': "m-4.5 0h9", '│': "m0 -10v20", '┤': "m0 -10v20m0 -10h-4.5", '┄': "m-3.5 0h3m1.5 0h3", '┃': "m-1 -10v20h1v-20h1v20",
	'╭': "m0 10v-6q0 -4 4.5 -4", '╮': "m0 10v-6q0 -4 -4.5 -4", '╰': "m0 -10v6q0 4 4.5 4", '╯': "m0 -10v6q0 4 -4.5 4",
	'═': "m-4.5 -1.5h9m0 3h-9", '║': "m-1.5 -10v20m3 0v-20", '╗': "m-4.5 -1.5h6v11.5m-3 0v-8.5h-3", '╚': "m-1.5 -10v11.5h6m0 -3h-3v-8.5",
}

// svgOf draws a frame of one-cell characters. Blocks and lines are shapes, so that they join in any font.
func svgOf(frame string, width, height int) string {
	colours := map[string]string{"2": "#7d8590", "31": "#f47067", "32": "#57ab5a", "33": "#d4a72c", "34": "#539bf5", "36": "#39c5cf"}
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-12 -12 %d %d" font-family="ui-monospace,Menlo,Consolas,DejaVu Sans Mono,monospace" font-size="15">`+"\n"+
		`<rect x="-12" y="-12" width="%[1]d" height="%[2]d" rx="8" fill="#1c2128"/>`+"\n", width*cellWidth+24, height*cellHeight+24)
	for y, line := range strings.Split(frame, "\n") {
		x, colour, weight := 0, "#d1d7e0", "normal"
		codes := append([]string{""}, style.FindAllString(line, -1)...)
		for i, run := range style.Split(line, -1) {
			switch code := strings.Trim(codes[i], "\x1b[m"); code {
			case "", "0":
				colour, weight = "#d1d7e0", "normal"
			case "1":
				weight = "bold"
			default:
				colour = colours[code]
			}
			b.WriteString(svgRun([]rune(run), x, y, colour, weight))
			x += len([]rune(run))
		}
		b.WriteString("\n")
	}
	return b.String() + "</svg>\n"
}

func svgRun(run []rune, firstX, y int, colour, weight string) (svg string) {
	var lines, blocks string
	text := slices.Repeat([]rune{' '}, len(run))
	for i, r := range run {
		x := (firstX + i) * cellWidth
		if eighths := slices.Index([]rune("▁▂▃▄▅▆▇█"), r) + 1; eighths > 0 {
			blocks += fmt.Sprintf("M%d %dv-%gh9v%[3]gz", x, (y+1)*cellHeight, float64(eighths*cellHeight)/8)
		} else if stroke, ok := strokes[r]; ok {
			lines += fmt.Sprintf("M%d.5 %d%s", x+cellWidth/2, y*cellHeight+cellHeight/2, stroke)
		} else {
			text[i] = r
		}
	}
	if blocks != "" {
		svg += fmt.Sprintf(`<path fill="%s" shape-rendering="crispEdges" d="%s"/>`, colour, blocks)
	}
	if lines != "" {
		svg += fmt.Sprintf(`<path fill="none" stroke="%s" d="%s"/>`, colour, lines)
	}
	for word := range strings.SplitSeq(string(text), " ") {
		if word != "" {
			svg += fmt.Sprintf(`<text x="%d" y="%d" fill="%s" font-weight="%s">%s</text>`, firstX*cellWidth, y*cellHeight+15, colour, weight, html.EscapeString(word))
		}
		firstX += len([]rune(word)) + 1
	}
	return svg
}
