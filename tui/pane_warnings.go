package tui

import (
	"slices"

	"skewscope/model/answer"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// warningLines lists what is worth knowing of the key, then of the whole table.
func warningLines(a *answer.Answer, width int) (lines []string) {
	warnings := report.Warnings(a)
	if a.Misread != nil {
		warnings = append(warnings, report.Misreading(a.Misread)+" Its guide takes # of Loads both ways; skewscope probe settles which.")
	}
	for _, warning := range warnings {
		lines = append(lines, draw.Bullet(levelMark(answer.Caution), warning, width, "")...)
		lines = append(lines, "")
	}
	if len(lines) == 0 {
		return []string{"There are none.", ""}
	}
	return lines
}

// driftLines says what changed since the earlier capture.
func driftLines(a *answer.Answer, width int) (lines []string) {
	for _, line := range report.DriftLines(a) {
		lines = append(lines, draw.Wrap(line, width, "")...)
	}
	table := report.DriftTable(a.Drift)
	if len(table) == 1 {
		return append(lines, "", "No column's minimum loads changed.")
	}
	table[0] = draw.Faint(table[0])
	return slices.Concat(lines, []string{""}, table)
}
