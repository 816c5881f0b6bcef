package cli

import (
	"errors"
	"fmt"

	"skewscope/fixtures/flows"
	"skewscope/fixtures/probe"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/report"
)

type checkCommand struct {
	File   string      `arg:"" optional:"" default:"skewscope.yaml" help:"The flows to judge."`
	Within int         `default:"30" placeholder:"DAYS" help:"A flow with fewer days left than this is soon to break; 30 by default."`
	Output formatFlags `embed:""`

	MemoryLimit answer.Size     `group:"Files" placeholder:"SIZE" help:"Keep a scan within this much memory."`
	Threads     answer.Count    `group:"Files" placeholder:"N" help:"Scan with this many threads."`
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
	all, err := c.flows()
	if err != nil {
		return err
	}
	progress := p.showProgress()
	begun := 0
	begin := func(group []flows.Flow) {
		begun += len(group)
		progress.note(fmt.Sprintf("checking %s (%d of %d)", flowNames(group), begun, len(all)))
	}
	results, err := p.sources.Check(p.ctx, all, begin, progress.follow)
	progress.stop()
	if err != nil {
		return err
	}
	if err := report.WriteFlows(p.stdout, results, c.Output.format()); err != nil {
		return err
	}
	return exit(results.ExitStatus(), say.N(results.Count(flows.Unknown), "flow")+" could not be judged")
}

// flows reads the file, and gives each flow the flags that they all share.
func (c *checkCommand) flows() ([]flows.Flow, error) {
	if c.Within < 0 {
		return nil, errors.New("--within takes a number of days, 0 or more")
	}
	all, err := flows.Load(c.File)
	if err != nil {
		return nil, err
	}
	probed, err := probe.Remembered()
	shared := answer.Spec{MemoryLimit: int64(c.MemoryLimit), Threads: int(c.Threads), DebugLog: c.Databricks.DebugLog, Connection: c.Databricks.connection()}
	for i := range all {
		all[i] = all[i].In(c.File, shared, answer.Request{Probed: probed, Within: &c.Within})
	}
	return all, err
}
