package tui

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/report"
	"skewscope/warehouse/source"
)

// surveying is a board's purpose when it lists the tables of a schema or a folder.
type surveying struct {
	*tableBoard
	request answer.Request // of every table
	sizes   *queue
}

// survey lists the schema or the folder that the start names.
func (e entrance) survey() {
	var schema source.Schema
	list := func(ctx context.Context) (err error) {
		schema, err = e.shell.host.List(ctx, e.start.Spec, e.start.Request)
		return err
	}
	e.shell.await("Listing tables", list, func() { e.showTables(schema) })
}

// showTables shows the names at once, and starts on the sizes.
func (e entrance) showTables(schema source.Schema) {
	b := &tableBoard{entrance: e, title: schema.Name, notes: schema.Notes, file: cmp.Or(e.start.SaveTo, flows.DefaultFile)}
	b.scans = &queue{shell: e.shell, label: "Scanning"}
	s := &surveying{tableBoard: b, request: e.start.Request.ForAnyTable()}
	b.facts = report.Assumes(s.request)
	s.sizes = &queue{shell: e.shell, label: "Sizing", atOnce: source.SizesAtOnce}
	for _, entry := range schema.Tables {
		row := &tableRow{Standing: report.Unanswered(entry.Name), spec: entry.Spec, request: e.start.Request}
		b.rows = append(b.rows, row)
		if entry.Doubt != nil {
			row.Standing = row.Failed(entry.Doubt)
			row.sized = true
			continue
		}
		s.sizes.add(s.sizing(row))
	}
	if len(b.rows) > 0 {
		b.scans.atOnce = source.SearchesAtOnce(b.rows[0].spec)
	}
	s.markWatched()
	b.show(s)
}

// sizing ticks a table that needs a setting, unless it has a flow already.
func (s *surveying) sizing(row *tableRow) errand {
	spec := row.spec
	var size model.Size
	work := func(ctx context.Context) (err error) {
		size, err = s.shell.host.Size(ctx, spec, s.request)
		return err
	}
	return errand{work: work, done: func(err error) {
		row.sized = true
		standing := row.Sized(size, s.request)
		switch {
		case row.chosen:
			standing = row.Standing
			standing.Size = size
		case err != nil:
			standing = row.Failed(err)
		}
		s.set(row, standing)
		row.ticked = row.Pending() && len(row.watched) == 0
	}}
}

func (s *surveying) searching(row *tableRow) errand {
	spec, standing := row.spec, row.Standing
	work := func(ctx context.Context) error {
		a, err := s.shell.host.Search(ctx, spec, s.request)
		if err == nil {
			standing = standing.Searched(a, spec)
		}
		return err
	}
	return errand{rows: []*tableRow{row}, work: work, done: func(err error) {
		row.ticked = false
		switch {
		case row.chosen:
		case err != nil:
			s.set(row, row.Failed(err))
		default:
			s.settle(row, standing, s.request)
		}
	}}
}

// settle gives a row its standing, so that Enter starts from any setting in it, and --save keeps that.
func (s *surveying) settle(row *tableRow, standing report.Standing, r answer.Request) {
	s.set(row, standing)
	row.ticked = false
	if standing.Key == "" {
		return
	}
	row.request = r.WithKey(standing.Key)
	row.request.Suggest = standing.Suggested // so that it is made again, with its SELECT for the tile
	if standing.Suggested {
		row.request.Loads = standing.Loads
	}
	if standing.Flow != nil && !standing.Suggested {
		row.spec.Derive = standing.Flow.Spec.Derive
	}
	if s.start.SaveTo != "" {
		s.saveFound(row)
	}
}

// scannable reports whether a search could tell more of a table than is known.
func (row *tableRow) scannable() bool {
	return row.Size.Known() && row.Status == flows.Unknown && row.activity == ""
}

func (s *surveying) ticked() []*tableRow {
	s.shown() // which sorts them
	return slices.DeleteFunc(slices.Clone(s.rows), func(row *tableRow) bool { return !row.ticked || !row.scannable() })
}

func (s *surveying) Compare(a, b *tableRow) int { return report.BiggestFirst(&a.Standing, &b.Standing) }

func (s *surveying) Bindings() []binding {
	anyToScan := slices.ContainsFunc(s.rows, (*tableRow).scannable)
	anySetting := slices.ContainsFunc(s.rows, func(row *tableRow) bool { return row.Key != "" })
	return []binding{
		bindKey("s", "find a setting for each ticked table (scans)", s.scan).HintIf(anyToScan, "scan"),
		bindKey("A", "add the settings to "+s.file, s.save).HintIf(anySetting, "watch"),
		bindKey("space", "tick a table to scan", s.tick).HintIf(anyToScan, "tick"),
		bindKey("tab", "tick all, or none", s.tickAll).HintIf(anyToScan, "all/none"),
	}
}

func (s *surveying) tick() {
	row := s.current()
	switch {
	case row == nil:
	case row.scannable():
		s.cursor = row
		row.ticked = !row.ticked
	case !row.sized:
		s.shell.tell("Its size is yet to come.")
	case row.activity == "":
		s.shell.tell("A scan would tell no more. Enter explores it.")
	}
}

// tickAll ticks what is shown, or clears it if it is all ticked.
func (s *surveying) tickAll() {
	shown := s.shown()
	some := slices.ContainsFunc(shown, func(row *tableRow) bool { return row.scannable() && !row.ticked })
	for _, row := range shown {
		row.ticked = some && row.scannable()
	}
}

func (s *surveying) scan() {
	ticked := s.ticked()
	if len(ticked) == 0 {
		s.shell.fail(errors.New("no table is ticked; those that need a scan have a box for the space bar"))
	}
	for _, row := range ticked { // the last line has said what this reads
		s.scans.add(s.searching(row))
	}
}

func costOfSearching(rows []*tableRow) source.Cost {
	var bytes int64
	for _, row := range rows {
		bytes += row.Size.Bytes
	}
	return source.SearchCost(rows[0].spec, bytes)
}

func (s *surveying) Prospect() string {
	ticked := s.ticked()
	if len(ticked) == 0 {
		return ""
	}
	return "Press s to scan " + say.N(len(ticked), "table") + costOfSearching(ticked).Clause() + "."
}

func (s *surveying) Caption() string {
	if s.sizes.busy() && !s.scans.busy() {
		return s.sizes.progress()
	}
	return s.tally(flows.SurveyStatuses, "to scan")
}

func (s *surveying) Explore(row *tableRow) {
	e := s.entrance
	e.start.Request = row.request
	e.open(row.spec)
}

// Return takes the setting on show, if it passes.
func (s *surveying) Return(row *tableRow, e *explorer) {
	s.markWatched()
	e.session.refresh()
	a := e.session.shown
	switch {
	case !a.About.Batches:
	case a.Verdict.Passes():
		row.chosen = true
		s.settle(row, row.Searched(a, e.work.source.Spec).Beside(s.request, a), a.Request)
	case len(a.Lacking()) > 0:
		s.shell.tell("Not taken: " + report.Subject(a) + " was not fully measured.")
	case a.Key.Measured():
		s.shell.tell("Not taken: " + report.Subject(a) + ". " + report.Words(a.Verdict) + ".")
	}
}

func (s *surveying) Stop() { s.sizes.stop() }

// Parting prints the tables that were scanned, since a schema may have thousands that were not.
func (s *surveying) Parting() string {
	survey := report.Survey{Name: s.title, Request: s.request}
	for _, row := range s.rows {
		if row.Key != "" || row.Status == flows.Fails {
			survey.Tables = append(survey.Tables, row.Standing)
		}
	}
	if len(survey.Tables) == 0 {
		return ""
	}
	var text strings.Builder
	_ = report.WriteSurvey(&text, survey, report.Text) // a builder takes anything
	if rest := len(s.rows) - len(survey.Tables); rest > 0 {
		text.WriteString("\nNot listed: " + say.N(rest, "table") + " with no setting.\n")
	}
	return text.String()
}
