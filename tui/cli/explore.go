package cli

import (
	"errors"

	"skewscope/tui"
	"skewscope/tui/report"
)

type exploreCommand struct {
	Plan planCommand `embed:""`
}

func (*exploreCommand) Help() string {
	return `Examples:

	skewscope demo:orders
	skewscope 'exports/*.parquet' --size 300GB --key order_date
	skewscope main.sales.orders --query 'SELECT * FROM main.sales.orders WHERE year > 2020'`
}

func (c *exploreCommand) Run(p *process) error {
	if !p.interactive() || c.Plan.Output.format() != report.Text {
		return c.Plan.Run(p)
	}
	spec, request, err := c.Plan.Flags.question()
	if err != nil {
		return err
	}
	return p.explore(tui.Start{Spec: spec, Request: request})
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
