package page

import (
	"slices"
	"strings"
	"time"

	"skewscope/model"
	"skewscope/tui/internal/answer"
	"skewscope/tui/internal/wording"
)

// chartedKeys is how many keys get charts and a fine slider. It keeps a wide table's page small enough to mail.
const chartedKeys = 8

type planBody struct {
	Summary  summary
	Warnings []string
	Drift    *drift
	Columns  table
	Remedies []remedy
	Trials   []trial // the first is shown
}

type drift struct {
	Title string
	Lines []string
	Table table
}

type remedy struct {
	Title  string
	Costs  []string
	Select string
}

// Plan is the page for one answer.
func Plan(a *answer.Answer) (string, error) {
	body := &planBody{Summary: summaryOf(a), Warnings: warningsOf(a), Drift: driftOf(a)}
	p := a.Plan.Profile
	f := frame{Title: a.About.Title, Subject: p.Source.Name, Facts: factsOf(a), Note: p.Source.Note, Plan: body}
	tile, forTile := a.Detail.(*answer.Tile)
	if !forTile {
		body.Columns = ratedColumns(a)
		return f.render()
	}
	body.Columns = rankedColumns(a)
	body.Remedies = remediesOf(a)
	body.Trials = trialsOf(a, tile)
	f.Footer = wording.Limits
	return f.render()
}

func factsOf(a *answer.Answer) string {
	p := a.Plan.Profile
	facts := append(wording.FactsOf(a.Plan).List(), wording.Weighing(answer.WeighingOf(p, nil)))
	if !p.Taken.IsZero() {
		facts = append(facts, "measured "+p.Taken.Format(time.DateOnly))
	}
	return strings.Join(facts, " · ")
}

func warningsOf(a *answer.Answer) (lines []string) {
	for _, w := range a.Warnings {
		lines = append(lines, w.Message)
	}
	for _, w := range a.Cautions {
		lines = append(lines, a.Key.Name+": "+w.Message)
	}
	nullWorded := a.NullWorded()
	if len(nullWorded) > 0 {
		lines = append(lines, wording.NullWords(nullWorded))
	}
	return lines
}

func driftOf(a *answer.Answer) *drift {
	if a.Change == nil {
		return nil
	}
	d := &drift{Title: wording.DriftTitle(a.Drift), Lines: wording.DriftLines(a.Drift, a.Change)}
	_, forTile := a.Detail.(*answer.Tile)
	if forTile {
		d.Table = driftTable(a.Drift)
	}
	return d
}

func remediesOf(a *answer.Answer) (remedies []remedy) {
	if !a.Request.Suggest {
		return nil
	}
	var said []string
	for _, s := range answer.Useful(a.Plan) {
		costs := wording.UnsaidCosts(a.Plan, s, said)
		said = append(said, costs...)
		title := wording.VerdictMark(s.Fitness) + " " + s.Name + ", " + wording.Remedy(s) + ": " + wording.RemedyResult(s) + "."
		remedies = append(remedies, remedy{Title: title, Costs: costs, Select: s.Remedy.TileSelect})
	}
	return remedies
}

func trialsOf(a *answer.Answer, tile *answer.Tile) (trials []trial) {
	for rank, key := range keysToTry(a) {
		loads := answer.TileAt(a.Plan, key, key.Recommended).Dial()
		if key == tile.Key {
			loads = tile.Dial()
		}
		current := a.TileFor(key, loads)
		if rank < chartedKeys {
			trials = append(trials, trialOf(a, current, key.Recommended, fineSteps, chartsOf(a, current)))
		} else {
			trials = append(trials, trialOf(a, current, key.Recommended, coarseSteps, nil))
		}
	}
	return trials
}

// keysToTry lists the answer's key, and then every usable one. With neither, the leading column shows what is wrong.
func keysToTry(a *answer.Answer) (keys []*model.Candidate) {
	if a.Key != nil && a.Key.Distinct > 0 {
		keys = append(keys, a.Key)
	}
	for _, row := range slices.Concat(a.Rows, a.Remedies) {
		if row.Fitness == model.Usable && row.Candidate != a.Key {
			keys = append(keys, row.Candidate)
		}
	}
	if len(keys) == 0 && len(a.Rows) > 0 && a.Rows[0].Distinct > 0 {
		keys = append(keys, a.Rows[0].Candidate)
	}
	return keys
}
