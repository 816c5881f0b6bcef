package cli

import (
	"cmp"
	"errors"

	"skewscope/model/answer"
	"skewscope/model/diagnose"
	"skewscope/model/say"
	"skewscope/model/target"
	"skewscope/tui/report"
	"skewscope/warehouse/source"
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
	spec, request, err := c.Flags.question()
	if err != nil {
		return err
	}
	request.AsItIs = true
	var a *answer.Answer
	err = p.withSource(spec, func(src *source.Source) (err error) {
		a, err = p.ask(src, request)
		return err
	})
	if err != nil {
		return err
	}
	d := diagnose.Of(a, c.LoadedRows.rows)
	if err := report.WriteDiagnosis(p.stdout, d, formatFlags{JSON: c.JSON}.format()); err != nil {
		return err
	}
	if failure := a.Evidence.Failure; failure != nil && len(d.Causes) > 0 { // what was found before it still stands
		p.note(failure.Error())
	}
	return exit(d.ExitStatus(), report.Gap(d))
}

// check refuses the flags that ask about something other than a load that has run.
func (c *diagnoseCommand) check() error {
	s := c.Flags.Setting
	switch {
	case c.Flags.Tool.Target != target.Name(answer.Domo):
		return errors.New("diagnose is for Domo's tile; leave out --target")
	case cmp.Or(s.Growth, 1) != 1 || !s.Until.Day.IsZero():
		return errors.New("diagnose looks at the table as it is; leave out --growth and --until, or use skewscope plan")
	}
	return nil
}
