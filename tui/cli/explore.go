package cli

import (
	"errors"

	"skewscope/model/answer"
	"skewscope/tui"
	"skewscope/tui/report"
	"skewscope/warehouse/source"
)

type exploreCommand struct {
	Plan planCommand `embed:""`
}

func (*exploreCommand) Help() string {
	return `Examples:

	skewscope demo:orders
	skewscope skewscope.yaml
	skewscope 'exports/*.parquet' --size 300GB --key order_date
	skewscope main.sales.orders --query 'SELECT * FROM main.sales.orders WHERE year > 2020'`
}

func (c *exploreCommand) Run(p *process) error {
	flags := c.Plan.Flags
	file := source.WatchFile(flags.spec())
	if flags.Flow != "" { // the file only says where that is
		file = ""
	}
	prints := !p.interactive() || c.Plan.format() != report.Text
	switch {
	case file != "" && flags.asksOfOne():
		return errors.New("each flow has its own setting, so a watch file takes only the connection's flags; edit the file, or name one with --flow")
	case file != "" && prints:
		check := checkCommand{
			File: file, Within: answer.DefaultWithin, Output: c.Plan.Output,
			MemoryLimit: flags.Files.MemoryLimit, Threads: flags.Files.Threads, Databricks: flags.Databricks,
		}
		return check.Run(p)
	case prints:
		return c.Plan.Run(p)
	}
	spec, request, err := flags.question()
	if err != nil {
		return err
	}
	return p.explore(tui.Start{Spec: spec, Request: request, Flow: flags.place()})
}

func (p *process) explore(start tui.Start) error {
	parting, err := tui.Run(p.ctx, &p.sources, start, p.stdin, p.terminal)
	if err != nil {
		return err
	}
	return p.print(parting)
}

type demoCommand struct{}

func (*demoCommand) Help() string {
	return "It needs no data and no network.\n\nExample:\n\n\tskewscope demo"
}

func (*demoCommand) Run(p *process) error {
	if !p.interactive() {
		return errors.New("the tour needs a terminal; for text, try skewscope plan demo:orders")
	}
	return p.explore(tui.Start{Tour: true})
}
