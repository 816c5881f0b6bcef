package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"skewscope/fixtures"
	"skewscope/model/say"
	"skewscope/tui/internal/answer"
	"skewscope/tui/internal/format"
	"skewscope/tui/internal/page"
	"skewscope/tui/internal/screen"
	"skewscope/tui/internal/shell"
	"skewscope/tui/internal/source"
	"skewscope/warehouse/editor"
)

type planCommand struct {
	Flags    sourceFlags `embed:""`
	JSON     bool        `name:"json" xor:"format" help:"Print JSON."`
	Markdown bool        `xor:"format" help:"Print a page for a ticket, with charts."`
	HTML     bool        `name:"html" xor:"format" help:"Print one web page to mail, with charts and a loads slider."`
}

func (*planCommand) Help() string {
	return `Exits 0 if what was asked about fits, 1 if it doesn't, and 2 if there is no answer.

Examples:

	skewscope plan main.sales.orders
	skewscope plan orders.parquet --size 120GB --suggest --markdown
	skewscope plan main.sales.orders --key order_date --loads 65 --since may.json
	skewscope plan --counts dates.csv --size 7GB --json`
}

func (c *planCommand) Run(p *process) error {
	j, err := c.Flags.job()
	if err != nil {
		return err
	}
	a, failure := p.answer(j)
	if a == nil {
		return failure
	}
	if a.Void {
		return cmp.Or(failure, a.Problem)
	}
	text, err := c.format(a)
	if err != nil {
		return err
	}
	if err := p.print(text); err != nil {
		return err
	}
	return cmp.Or(failure, statusOf(a))
}

func (c *planCommand) format(a *answer.Answer) (string, error) {
	switch {
	case c.JSON:
		return format.JSON(a), nil
	case c.Markdown:
		return format.Markdown(a), nil
	case c.HTML:
		return page.Plan(a)
	}
	return format.Text(a), nil
}

// statusOf is the error that stands for an answer's exit status.
func statusOf(a *answer.Answer) error {
	if a.Outcome == answer.Fails {
		return errDoesNotFit
	}
	return a.Problem
}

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
	if !p.interactive() || c.Plan.JSON || c.Plan.Markdown || c.Plan.HTML {
		return c.Plan.Run(p)
	}
	j, err := c.Plan.Flags.job()
	if err != nil {
		return err
	}
	return p.explore(j.reading, screen.Start{Source: j.source, Picked: len(j.reading.Scan.Columns) > 0, Request: j.request})
}

func (p *process) explore(reading source.Options, start screen.Start) error {
	opener, err := source.NewOpener(reading)
	if err != nil {
		return err
	}
	defer opener.Close(p.note)
	parting, err := shell.Run(p.ctx, opener, start, p.stdin, p.stdout)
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
	return p.explore(source.Options{}, screen.Start{Tour: true})
}

type captureCommand struct {
	Flags  sourceFlags `embed:""`
	Output string      `short:"o" required:"" placeholder:"FILE" help:"Where to save. Only a capture is ever replaced."`
	Redact bool        `help:"Leave out every data value, the query text, and any table name or path."`
}

func (*captureCommand) Help() string {
	return `Examples:

	skewscope capture main.sales.orders -o orders.json
	skewscope capture orders.parquet --size 120GB --suggest --redact -o share.json`
}

func (c *captureCommand) Run(p *process) error {
	if err := fixtures.CanSave(c.Output); err != nil {
		return err
	}
	j, err := c.Flags.job()
	if err != nil {
		return err
	}
	j.request.WeighAll = true // a replay can't
	a, failure := p.answer(j)
	if a == nil {
		return failure
	}
	if failure != nil && exists(c.Output) {
		return fmt.Errorf("%w (%s was left as it was)", failure, c.Output)
	}
	if a.Void {
		return cmp.Or(failure, a.Problem)
	}
	if err := source.Save(c.Output, a.Capture(), c.Redact); err != nil {
		return cmp.Or(failure, err)
	}
	c.report(p, a)
	return failure
}

func (c *captureCommand) report(p *process, a *answer.Answer) {
	profile := a.Plan.Profile
	p.note(fmt.Sprintf("saved %s of %s to %s", say.N(len(profile.Columns), "column"), say.N(profile.Rows, "row"), c.Output))
	if chosen := a.Chosen; chosen != nil && chosen.Loads > 0 {
		p.note(fmt.Sprintf("it records %s, with %s %d, for --since to judge", chosen.Key, a.About.Setting, chosen.Loads))
	}
	for _, w := range a.Warnings {
		p.note(w.Message)
	}
	if !profile.Size.Known() {
		p.note("the table's size is unknown; pass --size when you open the capture")
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

type sqlCommand struct {
	Table string    `arg:"" help:"catalog.schema.table"`
	Scan  scanFlags `embed:""`
}

func (*sqlCommand) Help() string {
	return `It needs no token. Download the result, and open that file as a source.

Example:

	skewscope sql main.sales.orders --columns order_date,store_id`
}

func (c *sqlCommand) Run(p *process) error {
	scan := c.Scan.options()
	scan.Source = c.Table
	statement, err := editor.Statement(scan, !c.Scan.NoWeigh)
	if err != nil {
		return err
	}
	if isTerminal(p.stdout) {
		statement = say.SafeLines(statement)
	}
	return p.print(statement)
}
