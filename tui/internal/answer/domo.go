package answer

import (
	"cmp"
	"errors"
	"fmt"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/model/target"
	"skewscope/tui/internal/request"
)

var errNoSize = errors.New("the table's size is unknown; pass --size, such as --size 120GB (it is the sizeInBytes of DESCRIBE DETAIL)")

// domo is the Query DataSet tile, which deals a key's values into batches.
type domo struct{}

func (domo) About(target.Options) target.About {
	return target.About{
		Name: request.Domo, Tool: "Domo", Purpose: "a partition key and # of Loads, for the Query DataSet tile",
		Title: "Partition key", List: "Candidate keys", Figure: "loads", Setting: "# of Loads", Remedies: true,
	}
}

func (domo) rate(_ request.Request, plan *model.Plan) []Row {
	rows := make([]Row, len(plan.Candidates))
	for i := range rows {
		rows[i] = RowOf(&plan.Candidates[i])
	}
	return rows
}

func (domo) decide(a *Answer) {
	r := a.Request
	a.searched = r.Key() == ""
	a.Key = chooseKey(r, a.Study)
	a.Setting = r.Loads
	a.Capped = true
	a.Outcome = Fails
	if a.Key != nil {
		a.Setting = cmp.Or(r.Loads, a.Key.Recommended)
		a.Cautions = a.Key.Cautions()
	}
	tile := a.TileFor(a.Key, a.Setting)
	tile.Next = nextStep(r, a.Plan, a.Key)
	a.Detail = tile
	if tile.Fits && !tile.Short {
		a.Outcome = Fits
	}
	if tile.Fits && !r.Until.IsZero() && tile.Outlook.Goal == nil {
		a.doubt(tile.Outlook.noGoal())
	}
	if doubtful := unproven(r, a.Plan, tile); doubtful != nil {
		a.doubt(fmt.Errorf("%s fits by its rows, but has not been weighed, and some rows may be wider than others; "+
			"open the data itself, or pass --no-weigh", doubtful.Name))
	}
	if unsized(a.Plan.Profile) {
		a.doubt(errNoSize)
	}
	if a.Drift != nil {
		a.Change = changeOf(r, a.Drift, a.Key, a.Setting)
	}
	a.Chosen = a.choice()
}

func unsized(p *model.Profile) bool { return !p.Size.Known() && p.Rows > 0 }

// RowOf is a key as the tile sees it: its recommended loads, or in a word or two why it has none.
func RowOf(c *model.Candidate) Row {
	row := Row{Candidate: c, Grade: GradeVerdict(c.Fitness)}
	switch {
	case c.Fitness == model.Usable:
		row.Figure = say.Count(c.Recommended)
		if c.Unweighed {
			row.Grade = Unsure
			row.Figure = "≥ " + row.Figure
		}
	case c.Fitness == model.Failed:
		row.Figure = "failed"
	case c.Fitness == model.Unstable:
		row.Figure = "unstable"
	case c.NullRows > 0:
		row.Figure = say.Count(c.NullRows) + " NULL"
		row.OfNulls = true
	case c.Fitness == model.Pending:
		row.Figure = string(c.State)
	default:
		row.Figure = shortReasons[c.Fitness]
	}
	return row
}

var shortReasons = map[model.Fitness]string{
	model.Unsupported:  "nested",
	model.Empty:        "no rows",
	model.SizeUnknown:  "no size",
	model.ValueOverCap: "too big",
}

// GradeVerdict grades the tile's verdict.
func GradeVerdict(v model.Fitness) Grade {
	switch v {
	case model.Usable:
		return Good
	case model.Pending:
		return Waiting
	case model.SizeUnknown:
		return Unsure
	case model.Failed:
		return Unread
	default:
		return Bad
	}
}
