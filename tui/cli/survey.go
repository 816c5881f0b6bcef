package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"skewscope/fixtures/flows"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui"
	"skewscope/tui/report"
	"skewscope/warehouse/source"
)

type surveyCommand struct {
	Schema   answer.Filled `arg:"" name:"schema|folder" help:"catalog.schema, or a folder whose files and subfolders are tables."`
	Save     answer.Filled `placeholder:"FILE" help:"Add the settings to this watch file. A flow that is there is left as it is."`
	JSON     bool          `name:"json" xor:"format" help:"Print JSON."`
	Markdown bool          `xor:"format" help:"Print Markdown, for a ticket."`

	Setting    judgingFlags    `embed:"" group:"The settings"`
	NoWeigh    bool            `group:"The settings" help:"Take rows as equally wide, as Domo's guide does."`
	Files      readingFlags    `embed:"" group:"Files"`
	Databricks connectionFlags `embed:"" group:"Databricks"`
}

func (*surveyCommand) Help() string {
	return `A table that fits in one load is not scanned. In a terminal, you choose which of the rest are.
Exits 1 if some table has no usable key, else 2 if one has no answer, else 0.

Examples:

	skewscope survey main.sales
	skewscope survey exports --markdown
	skewscope survey main.sales --json --save skewscope.yaml`
}

func (c *surveyCommand) Run(p *process) error {
	spec, request, err := c.question(p)
	if err != nil {
		return err
	}
	format := formatFlags{JSON: c.JSON, Markdown: c.Markdown}.format()
	if p.interactive() && format == report.Text {
		return p.explore(tui.Start{Spec: spec, Request: request, Survey: true, SaveTo: string(c.Save)})
	}
	survey, err := p.survey(spec, request)
	if err != nil {
		return err
	}
	if c.JSON { // which has no place for them
		for _, note := range survey.Notes {
			p.note(note)
		}
	}
	writing := report.WriteSurvey(p.stdout, survey, format)
	saving := p.save(string(c.Save), survey)
	return cmp.Or(writing, saving, exit(survey.ExitStatus(), say.N(survey.Count(flows.Unknown), "table")+" got no answer"))
}

// question also tries the file to save to, so that no scan is spent on settings that can't be kept.
func (c *surveyCommand) question(p *process) (answer.Spec, answer.Request, error) {
	flags := sourceFlags{Source: string(c.Schema), Databricks: c.Databricks}
	flags.Setting.judgingFlags = c.Setting
	flags.Scan.NoWeigh = c.NoWeigh
	flags.Files.readingFlags = c.Files
	spec, request, err := flags.question()
	switch {
	case err != nil || c.Save == "":
	case c.NoWeigh:
		err = errors.New("check weighs the rows, so it could fail a setting from --no-weigh; leave out that or --save")
	default:
		_, err = p.sources.Add(string(c.Save), nil)
	}
	return spec, request, err
}

// survey sizes every table, and then searches those that need it, the biggest first. Once stopped, it gives what is done.
func (p *process) survey(spec answer.Spec, request answer.Request) (report.Survey, error) {
	progress := p.showProgress()
	defer progress.stop()
	schema, err := p.sources.List(p.ctx, spec, request)
	if err != nil {
		return report.Survey{}, err
	}
	survey := report.Survey{Name: schema.Name, Request: request, Notes: schema.Notes}
	survey.Tables = make([]report.Standing, len(schema.Tables))
	var tables []surveyed
	for i, entry := range schema.Tables {
		survey.Tables[i] = report.Unanswered(entry.Name)
		if entry.Doubt != nil {
			survey.Tables[i] = survey.Tables[i].Failed(entry.Doubt)
			continue
		}
		tables = append(tables, surveyed{&survey.Tables[i], entry.Spec})
	}

	p.each(progress, "Sizing", tables, source.SizesAtOnce, func(t surveyed) (report.Standing, error) {
		size, err := p.sources.Size(p.ctx, t.spec, request)
		return t.Sized(size, request), err
	})
	small := only(tables, func(t surveyed) bool { return t.Status == flows.OneLoad })
	if scanned := p.scan(progress, tables, request); !scanned || p.ctx.Err() != nil {
		return survey, nil
	}
	// Scans take long, and a small file may have been replaced by a big one meanwhile.
	p.each(progress, "Sizing again", small, source.SizesAtOnce, func(t surveyed) (report.Standing, error) {
		size, err := p.sources.Resize(p.ctx, t.spec, request, t.Size)
		return report.Unanswered(t.Name).Sized(size, request), err
	})
	p.scan(progress, small, request)
	return survey, nil
}

// scan searches those of some tables that await it, and reports whether there were any.
func (p *process) scan(progress *progress, tables []surveyed, request answer.Request) bool {
	tables = only(tables, surveyed.Pending)
	if len(tables) == 0 || p.ctx.Err() != nil {
		return false
	}
	slices.SortStableFunc(tables, func(a, b surveyed) int { return report.BiggestFirst(a.Standing, b.Standing) })
	progress.note(costOf(tables))
	p.each(progress, "Scanning", tables, source.SearchesAtOnce(tables[0].spec), func(t surveyed) (report.Standing, error) {
		a, err := p.sources.Search(p.ctx, t.spec, request)
		if err != nil {
			return report.Standing{}, err
		}
		return t.Searched(a, t.spec), nil
	})
	return true
}

// surveyed is a table, and its line of the report.
type surveyed struct {
	*report.Standing
	spec answer.Spec
}

func only(tables []surveyed, keep func(surveyed) bool) []surveyed {
	return slices.DeleteFunc(slices.Clone(tables), func(t surveyed) bool { return !keep(t) })
}

func costOf(tables []surveyed) string {
	var bytes int64
	for _, t := range tables {
		bytes += t.Size.Bytes
	}
	return "scanning " + say.N(len(tables), "table") + source.SearchCost(tables[0].spec, bytes).Clause()
}

var errStopped = errors.New("the survey was stopped before it had an answer")

// each gives every table a new standing, a few at a time.
func (p *process) each(progress *progress, stage string, tables []surveyed, atOnce int, step func(surveyed) (report.Standing, error)) {
	var running errgroup.Group
	running.SetLimit(atOnce)
	for i, t := range tables {
		if p.ctx.Err() != nil {
			*t.Standing = t.Failed(errStopped)
			continue
		}
		running.Go(func() error {
			progress.begin(fmt.Sprintf("%s %d/%d", stage, i+1, len(tables)))
			standing, err := step(t)
			switch {
			case err != nil && p.ctx.Err() != nil:
				standing = t.Failed(errStopped)
			case err != nil:
				standing = t.Failed(err)
			}
			*t.Standing = standing
			return nil
		})
	}
	_ = running.Wait() // each failure is its own table's reason
}

// save adds a survey's settings to a watch file, if one is named, and says which it left out.
func (p *process) save(file string, survey report.Survey) error {
	if file == "" {
		return nil
	}
	var all []flows.Flow
	for _, t := range survey.Tables {
		if t.Flow != nil {
			all = append(all, *t.Flow)
		}
		if t.Unsaved != nil {
			p.note(fmt.Sprintf("Left out %s: %v.", say.Safe(t.Name), t.Unsaved))
		}
	}
	changes, err := p.sources.Add(file, all)
	if err != nil {
		return err
	}
	for _, c := range changes {
		if c.Alters() {
			p.note(say.Safe(fmt.Sprintf("Left %s as it is. The survey would change %s.", c.Flow.Name, report.Alteration(c))))
		}
	}
	p.note(report.Added(file, changes))
	return nil
}
