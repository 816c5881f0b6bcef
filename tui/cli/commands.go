package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"skewscope/fixtures"
	"skewscope/model/say"
	"skewscope/tui"
	"skewscope/warehouse"
)

type planCommand struct {
	Request  request `embed:""`
	JSON     bool    `name:"json" xor:"format" help:"Print JSON."`
	Markdown bool    `xor:"format" help:"Print a page for a ticket, with charts."`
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
	a, failure := p.measure(&c.Request)
	if a == nil {
		return failure
	}
	fits, noAnswer := a.Fits()
	if a.Key != "" && a.Plan.Find(a.Key) == nil || !a.Plan.Profile.Measured() && (failure != nil || noAnswer != nil) {
		return cmp.Or(failure, noAnswer)
	}
	text := a.Text
	if c.JSON {
		text = a.JSON
	} else if c.Markdown {
		text = a.Markdown
	}
	if err := cmp.Or(p.print(text()), failure, noAnswer); err != nil || fits {
		return err
	}
	return errDoesNotFit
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
	if !p.interactive() || c.Plan.JSON || c.Plan.Markdown {
		return c.Plan.Run(p)
	}
	opts, err := c.Plan.Request.options()
	if err != nil {
		return err
	}
	return p.explore(&c.Plan.Request, opts)
}

func (p *process) explore(r *request, opts tui.Options) error {
	h, err := newHost(r)
	if err != nil {
		return err
	}
	defer h.close(p.note)
	parting, err := tui.Run(p.ctx, h, opts, p.stdin, p.stdout)
	return cmp.Or(err, p.print(parting))
}

type demoCommand struct{}

func (*demoCommand) Help() string {
	return "It needs no data and no network.\n\nExample:\n\n\tskewscope demo"
}

func (*demoCommand) Run(p *process) error {
	if !p.interactive() {
		return errors.New("the tour needs a terminal; for text, try skewscope plan demo:orders")
	}
	return p.explore(&request{}, tui.Options{Tour: true})
}

type captureCommand struct {
	Request request `embed:""`
	Output  string  `short:"o" required:"" placeholder:"FILE" help:"Where to save. Only a capture is ever replaced."`
	Redact  bool    `help:"Leave out every data value, the query text, and any table name or path."`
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
	a, failure := p.measure(&c.Request)
	if a == nil {
		return failure
	}
	if _, err := os.Stat(c.Output); failure != nil && err == nil {
		return fmt.Errorf("%w (%s was left as it was)", failure, c.Output)
	}
	profile := a.Plan.Profile
	if _, why := a.Fits(); !profile.Measured() && why != nil {
		return cmp.Or(failure, why)
	}
	if err := save(c.Output, profile, c.Redact); err != nil {
		return cmp.Or(failure, err)
	}
	p.note(fmt.Sprintf("saved %s of %s to %s", say.N(len(profile.Columns), "column"), say.N(profile.Rows, "row"), c.Output))
	for _, w := range a.Plan.Warnings() {
		p.note(w.Message)
	}
	if !profile.Size.Known() {
		p.note("the table's size is unknown; pass --size when you open the capture")
	}
	return failure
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
	table, err := warehouse.ParseTable(c.Table)
	if err != nil {
		return err
	}
	statement, err := warehouse.EditorStatement(table, c.Scan.options())
	if err != nil {
		return err
	}
	if isTerminal(p.stdout) {
		statement = say.SafeLines(statement)
	}
	return p.print(statement)
}
