package tui

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/tui/report"
	"skewscope/warehouse/source"
)

// checking is a board's purpose when it lists the flows of a watch file.
type checking struct{ *tableBoard }

// check shows a file's flows at once, and starts to judge them.
func (e entrance) check(file string) {
	var all []flows.Flow
	read := func(context.Context) (err error) {
		all, err = e.shell.host.Flows(file)
		return err
	}
	e.shell.await("Opening "+file, read, func() {
		b := &tableBoard{entrance: e, title: file, file: file, scans: &queue{shell: e.shell, label: "Checking", atOnce: 1}}
		c := checking{b}
		b.show(c)
		c.list(all)
	})
}

func (row *tableRow) flow() flows.Flow {
	return flows.Flow{Name: row.Name, Spec: row.spec, Request: row.request}
}

// list makes the rows those of some flows, and checks each that is new or has changed.
func (c checking) list(all []flows.Flow) {
	var rows, changed []*tableRow
	byName := make(map[string]*tableRow)
	for _, row := range c.rows {
		byName[row.Name] = row
	}
	for _, flow := range all {
		flow = flow.In(c.file, c.start.Spec, c.start.Request)
		old := byName[flow.Name]
		if old != nil && reflect.DeepEqual(old.flow(), flow) {
			rows = append(rows, old)
			continue
		}
		row := &tableRow{Standing: report.Unanswered(flow.Name), spec: flow.Spec, request: flow.Request}
		row.Key = flow.Request.Key()
		row.Loads = flow.Request.Loads
		if old != nil && c.cursor == old {
			c.cursor = row
		}
		rows = append(rows, row)
		changed = append(changed, row)
	}
	c.rows = rows
	c.unsorted = true
	c.enqueue(changed, askFirst)
}

// enqueue keeps together the flows of one source, since they may share a scan.
func (c checking) enqueue(rows []*tableRow, opened func(*source.Source)) {
	bySource := make(map[string][]*tableRow)
	for _, row := range rows {
		bySource[row.spec.Source] = append(bySource[row.spec.Source], row)
	}
	for _, row := range rows {
		if together := bySource[row.spec.Source]; together[0] == row {
			c.scans.add(c.judging(together, opened))
		}
	}
}

// askFirst leaves the flows of a big table without a verdict, until the user has seen what checking them reads.
func askFirst(src *source.Source) {
	src.OnCost = func(cost source.Cost) error {
		table := source.Cost{Most: float64(src.Evidence().TableBytes)} // a small first step can lead to a search
		if cost.High() || table.High() {
			return fmt.Errorf("checking it reads %s; press s to go on", cost)
		}
		return nil
	}
}

func (c checking) judging(rows []*tableRow, opened func(*source.Source)) errand {
	var all []flows.Flow
	for _, row := range rows {
		all = append(all, row.flow())
	}
	standings := make(map[string]report.Standing)
	work := func(ctx context.Context) error {
		results, err := c.shell.host.Check(ctx, all, func([]flows.Flow) {}, opened)
		for _, result := range results {
			standings[result.Name] = report.Checked(result)
		}
		return err
	}
	return errand{rows: rows, work: work, done: func(error) { // only stopping is an error
		for _, row := range rows {
			c.set(row, standings[row.Name])
		}
	}}
}

// Compare is the order of check, with the flows that are yet to be judged last.
func (checking) Compare(a, b *tableRow) int {
	return cmp.Or(
		model.Prefer(!a.Pending(), !b.Pending()),
		flows.ByUrgency(a.Status, b.Status),
		model.Prefer(!a.HoldsUntil.IsZero(), !b.HoldsUntil.IsZero()),
		a.HoldsUntil.Compare(b.HoldsUntil),
	)
}

// unjudged lists the flows that were stopped, or could not be judged or explained.
func (c checking) unjudged() []*tableRow {
	return slices.DeleteFunc(slices.Clone(c.rows), func(row *tableRow) bool {
		isUnexplained := row.Result != nil && row.Result.Unexplained != nil
		return row.Status != flows.Unknown && !isUnexplained || row.activity != ""
	})
}

func (c checking) Bindings() []binding {
	rest := c.unjudged()
	checkRest := func() { c.enqueue(rest, func(*source.Source) {}) }
	row := c.current()
	return slices.Concat(
		[]binding{bindKey("c", "its culprit's rows", func() { c.openCulprit(row) }).Hint("culprit").When(row.hasCulprit())},
		c.flowBindings(row),
		[]binding{bindKey("s", "check those with no verdict (scans)", checkRest).Hint("check the rest").When(len(rest) > 0)},
	)
}

func (c checking) Caption() string { return c.tally(flows.Statuses, "to check") }

// Explore passes over any saved scan, since a flow is judged by the table as it is. It goes on from the check.
func (c checking) Explore(row *tableRow) {
	e := c.entrance
	e.start.Request = row.request
	if row.Result != nil {
		e.checked = row.Result.Answer.Evidence
	}
	e.load(row.spec)
}

// Return takes nothing from the explorer, since the board shows what is deployed.
func (c checking) Return(*tableRow, *explorer) { c.reload() }

func (c checking) reload() {
	all, err := c.shell.host.Flows(c.file)
	if err != nil {
		c.shell.fail(err)
		return
	}
	c.list(all)
}

func (checking) Prospect() string { return "" }
func (checking) Parting() string  { return "" }
func (checking) Stop()            {}

// watchPlace is where an explorer's setting belongs: in the file of the board or the
// flow that led to it, and if that is a flow with these very rows, in that flow.
func (s *shell) watchPlace(e *explorer) flows.Place {
	place := flows.Place{File: cmp.Or(s.start.Flow.File, flows.DefaultFile)}
	if len(e.session.shown.Evidence.Trail) == 0 {
		place.Name = s.start.Flow.Name
	}
	for _, open := range s.stack {
		b, isBoard := open.(*tableBoard)
		if !isBoard {
			continue
		}
		place.File = b.file
		if _, isFlow := b.purpose.(checking); isFlow && b.explorer == e && b.visited != nil {
			place.Name = b.visited.Name
		}
	}
	return place
}
