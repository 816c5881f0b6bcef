package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	spec "skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/internal/format"
	"skewscope/tui/internal/measure"
	"skewscope/tui/internal/page"
	"skewscope/tui/internal/probe"
	"skewscope/tui/internal/request"
	"skewscope/tui/internal/source"
	"skewscope/tui/internal/watch"
)

type checkCommand struct {
	File     string `arg:"" optional:"" default:"skewscope.yaml" help:"The flows to judge."`
	Within   int    `default:"30" placeholder:"DAYS" help:"A flow with fewer days left than this is soon to break; 30 by default."`
	JSON     bool   `name:"json" xor:"format" help:"Print JSON."`
	Markdown bool   `xor:"format" help:"Print a table for a ticket."`
	HTML     bool   `name:"html" xor:"format" help:"Print one web page to mail, with each flow's slider and forecast."`

	MemoryLimit size            `group:"Files" placeholder:"SIZE" help:"Keep a scan within this much memory."`
	Threads     count           `group:"Files" placeholder:"N" help:"Scan with this many threads."`
	Databricks  connectionFlags `embed:"" group:"Databricks"`
}

func (*checkCommand) Help() string {
	return `Exits 1 if a flow is broken or soon will be, else 2 if one couldn't be judged, else 0.
Press A in the explorer to add a flow.

Examples:

	skewscope check
	skewscope check flows.yaml --within 60 --markdown`
}

func (c *checkCommand) Run(p *process) error {
	if c.Within < 0 {
		return errors.New("--within takes a number of days, 0 or more")
	}
	flows, err := watch.Load(c.File)
	if err != nil {
		return err
	}
	base, err := probe.Apply(request.Default())
	if err != nil {
		return err
	}
	run := &checkRun{command: c, process: p, total: len(flows)}
	defer run.release()
	report, err := watch.Checker{Base: base, Within: c.Within, Open: run.open, Scanning: run.scanning}.Check(p.ctx, flows)
	run.release()
	if err != nil {
		return err
	}
	text, err := c.format(report)
	if err != nil {
		return err
	}
	if err := p.print(text); err != nil {
		return err
	}
	return statusOfFlows(report)
}

func (c *checkCommand) format(report watch.Report) (string, error) {
	switch {
	case c.JSON:
		return format.FlowsJSON(report), nil
	case c.Markdown:
		return format.FlowsMarkdown(report), nil
	case c.HTML:
		return page.Flows(report)
	}
	return format.FlowsText(report), nil
}

func statusOfFlows(report watch.Report) error {
	if report.Count(watch.Broken)+report.Count(watch.Soon) > 0 {
		return errDoesNotFit
	}
	if n := report.Count(watch.Unknown); n > 0 {
		return fmt.Errorf("%s could not be judged", say.N(n, "flow"))
	}
	return nil
}

// checkRun opens one source at a time, and says how far the check has come.
type checkRun struct {
	command      *checkCommand
	process      *process
	begun, total int
	opener       *source.Opener
	progress     *progress
}

func (r *checkRun) open(ctx context.Context, flows []watch.Flow) (measure.Source, error) {
	r.release()
	var names []string
	for _, flow := range flows {
		names = append(names, flow.Name)
	}
	r.begun += len(flows)
	r.process.note(fmt.Sprintf("checking %s (%d of %d)", say.List(names), r.begun, r.total))
	opener, err := source.NewOpener(r.command.reading(flows))
	if err != nil {
		return nil, err
	}
	r.opener = opener
	r.progress = r.process.showProgress(opener.Status)
	return opener.Open(ctx, flows[0].Source)
}

func (r *checkRun) scanning(opened measure.Source) {
	if cost := measure.CostOf(opened.Evidence(), request.Default()); cost.High() {
		r.progress.note(cost.String())
	}
	r.progress.follow(opened)
}

func (r *checkRun) release() {
	if r.opener != nil {
		r.progress.stop()
		r.opener.Close(r.process.note)
		r.opener = nil
	}
}

// reading is how to read the one source of some flows.
func (c *checkCommand) reading(flows []watch.Flow) source.Options {
	origin := flows[0].Origin
	connection := c.Databricks.flags()
	if origin.Profile != "" { // which is a whole connection of its own
		connection = spec.Connection{Profile: origin.Profile}
	}
	sizesTable := slices.ContainsFunc(flows, func(f watch.Flow) bool { return f.TableSize > 0 })
	return source.Options{
		Scan:        spec.Spec{Query: origin.Query},
		Weigh:       true,
		FindShare:   sizesTable,
		Nulls:       origin.Nulls,
		Sheet:       origin.Sheet,
		MemoryLimit: int64(c.MemoryLimit),
		Threads:     int(c.Threads),
		Databricks:  connection,
		DebugLog:    c.Databricks.DebugLog,
		Folder:      filepath.Dir(c.File),
	}
}
