package tui

import (
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// timeBox draws the biggest batch's past and forecast, or says why there is none.
func timeBox(a *answer.Answer, width, height int) draw.Box {
	if a.Key.Fitness != model.Usable {
		return draw.Box{Lines: draw.Wrap("There is no forecast for a key that can't be used.", width, "")}
	}
	if a.Key.Path == nil {
		return draw.Box{Lines: draw.Wrap("There is no forecast: "+report.NoDate(a)+".", width, "")}
	}
	words := draw.Wrap(say.Sentences("The biggest batch, by "+a.Key.Clock+".", report.Holds(a), report.Goal(a)), width, "")
	series := report.ChartsOf(a, a.Key, report.Style{}).OverTime()
	plot := series.Plot(width, max(0, height-2-len(words)), draw.Ink)
	return draw.Box{Caption: draw.Faint(series.Caption), Lines: slices.Concat(words, plot)}
}
