package cli

import (
	"cmp"
	"errors"

	"skewscope/model/say"
	"skewscope/tui/internal/diagnose"
	"skewscope/tui/internal/request"
)

// rowCount is a flag that is a whole number. Unlike a count it may be 0, as after a load that brought nothing.
type rowCount struct{ rows *int64 }

func (c *rowCount) UnmarshalText(text []byte) error {
	rows, err := say.ParseCount(string(text))
	c.rows = &rows
	return err
}

type diagnoseCommand struct {
	Flags      sourceFlags `embed:""`
	LoadedRows rowCount    `placeholder:"N" help:"How many rows the DataSet has."`
	JSON       bool        `name:"json" help:"Print JSON."`
}

func (*diagnoseCommand) Help() string {
	return `Give whichever of --loaded-rows, --key, --loads, --query and --since you know.
Exits 1 if it finds a cause, 0 if it doesn't, and 2 if it couldn't look.

Examples:

	skewscope diagnose demo:flights --loaded-rows 328521
	skewscope diagnose main.sales.orders --key order_date --loads 65
	skewscope diagnose main.sales.orders --since may.json --loaded-rows 91200417 --json`
}

func (c *diagnoseCommand) Run(p *process) error {
	if err := c.check(); err != nil {
		return err
	}
	j, err := c.Flags.job()
	if err != nil {
		return err
	}
	j.request.CountDays = c.LoadedRows.rows != nil
	a, failure := p.answer(j)
	if a == nil {
		return failure
	}
	if a.Void {
		return cmp.Or(failure, a.Problem)
	}
	d := diagnose.Of(a, c.LoadedRows.rows)
	if err := p.print(c.format(d)); err != nil {
		return err
	}
	if len(d.Causes) == 0 {
		return cmp.Or(failure, d.Problem)
	}
	if failure != nil { // what was found before it still stands
		p.note(failure.Error())
	}
	return errDoesNotFit
}

// check refuses the flags that ask about something other than a load that has run.
func (c *diagnoseCommand) check() error {
	s := c.Flags.Setting
	switch {
	case c.Flags.Tool.Target != request.Domo:
		return errors.New("diagnose is for Domo's tile; leave out --target")
	case s.Growth != 1 || !s.Until.day.IsZero():
		return errors.New("diagnose looks at the table as it is; leave out --growth and --until, or use skewscope plan")
	}
	return nil
}

func (c *diagnoseCommand) format(d *diagnose.Diagnosis) string {
	if c.JSON {
		return diagnose.JSON(d)
	}
	return diagnose.Text(d)
}
