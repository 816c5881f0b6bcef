package tui

import (
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// timeBox draws the biggest batch's past and forecast, above the table's real size and the value that is rising; or says why there is none.
func timeBox(a *answer.Answer, width, height int) draw.Box {
	if a.Key.Fitness != model.Usable {
		return draw.Box{Lines: draw.Wrap("There is no forecast for a key that can't be used.", width, "")}
	}
	if a.Key.Path == nil {
		return draw.Box{Lines: draw.Wrap("There is no forecast: "+report.NoDate(a)+".", width, "")}
	}
	const leastPlot = 4
	charts := report.ChartsOf(a, a.Key, report.Style{})
	above := draw.Wrap(say.Sentences("The biggest batch, by "+report.Basis(a.Future)+".", report.Rising(a)), width, "")
	room := max(0, height-2-len(above))
	var below []string
	lesser := slices.DeleteFunc([]report.Series{charts.RiserWeeks(), charts.LoggedRows()}, func(s report.Series) bool { return s.Peak == nil })
	for _, s := range lesser {
		if room-len(below) > 2*leastPlot {
			below = append(below, draw.Faint(say.Safe(s.Title+", "+s.Caption)))
			below = append(below, s.Plot(width, room/(2+len(lesser)), draw.Ink)...)
		}
	}
	series := charts.OverTime()
	return draw.Box{Caption: draw.Faint(series.Caption), Lines: slices.Concat(above, series.Plot(width, room-len(below), draw.Ink), below)}
}
