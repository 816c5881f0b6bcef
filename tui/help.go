package tui

import (
	"cmp"
	"slices"

	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// helpColumn is the narrowest that a column of help can be.
const helpColumn = 36

// task is the keys that serve one purpose.
type task struct {
	name string
	rows [][2]string // the keys, and what they do
}

// newHelp lists a screen's keys by task.
func newHelp(shell *shell, bindings []binding) screen {
	tasks := tasksOf(append(slices.Clip(bindings), group(takeAway, bindKey("q", "quit, and print it", nil))...))
	note := "Verdicts assume that the heaviest values share one batch. " + report.Limits
	text := func(width int) []string {
		return append(layOut(tasks, width), draw.Wrap(note, width, draw.Ink.Faint)...)
	}
	return newPager(shell, "Help", text, bindAlso("?", shell.pop))
}

func tasksOf(bindings []binding) (tasks []task) {
	for _, b := range bindings {
		if !b.Listed() {
			continue
		}
		name := cmp.Or(b.Task(), "On this screen")
		i := slices.IndexFunc(tasks, func(t task) bool { return t.name == name })
		if i < 0 {
			i = len(tasks)
			tasks = append(tasks, task{name: name})
		}
		tasks[i].rows = append(tasks[i].rows, [2]string{b.Help().Key, b.Help().Desc})
	}
	return tasks
}

// layOut puts each task in whichever column is the shorter so far.
func layOut(tasks []task, width int) []string {
	const gap = 2
	columns := make([][]string, draw.Clamp(width/helpColumn, 1, 2))
	columnWidth := width / len(columns)
	for _, t := range tasks {
		shorter := 0
		if len(columns[len(columns)-1]) < len(columns[0]) {
			shorter = len(columns) - 1
		}
		columns[shorter] = append(columns[shorter], t.lines(columnWidth-gap)...)
	}
	height := max(len(columns[0]), len(columns[len(columns)-1]))
	lines := make([]string, height)
	for _, column := range columns {
		lines = draw.Beside(lines, draw.Block(column, columnWidth, height))
	}
	return lines
}

func (t task) lines(width int) []string {
	keyWidth := 0
	for _, row := range t.rows {
		keyWidth = max(keyWidth, draw.Width(row[0])+2)
	}
	lines := []string{draw.Chosen(t.name)}
	for _, row := range t.rows {
		label := draw.Strong(row[0])
		for _, line := range draw.Wrap(row[1], width-keyWidth, "") {
			lines = append(lines, draw.Fit(label, keyWidth)+line)
			label = ""
		}
	}
	return append(lines, "")
}
