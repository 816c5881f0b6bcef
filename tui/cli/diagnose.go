package cli

import (
	"cmp"
	"errors"

	"skewscope/fixtures/flows"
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
	JSON       bool        `name:"json" xor:"format" help:"Print JSON."`
	Markdown   bool        `xor:"format" help:"Print Markdown, for a ticket."`
	HTML       bool        `name:"html" xor:"format" help:"Print one web page to mail."`
}

func (*diagnoseCommand) Help() string {
	return `Give whichever of --loaded-rows, --key, --loads, --query and --since you know.
Exits 1 if it finds a cause, 0 if it doesn't, and 2 if it couldn't look.

Examples:

	skewscope diagnose --flow orders --html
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
	request.Growth = 0 // a flow may have one
	request.Deployed = c.Flags.Flow != ""
	var a *answer.Answer
	var flow *flows.Result
	err = p.withSource(spec, func(src *source.Source) (err error) {
		if a, err = p.ask(src, request); err == nil && isReviewable(a) {
			flow = new(src.Review(p.ctx, flows.Flow{Name: string(c.Flags.Flow), Spec: spec, Request: a.Request}, a))
		}
		return cmp.Or(err, p.ctx.Err())
	})
	if err != nil {
		return err
	}
	d, err := c.write(p, a, flow)
	if err != nil {
		return err
	}
	if failure := a.Evidence.Failure; failure != nil && len(d.Causes) > 0 { // what was found before it still stands
		p.note(failure.Error())
	}
	return exit(d.ExitStatus(), report.Gap(d))
}

// isReviewable reports whether an answer's verdict is on the user's own setting, and is the one that check would give.
func isReviewable(a *answer.Answer) bool {
	r := a.Request
	failsAtAnyLoads := a.Verdict.Outcome == answer.Fails
	overridesProbe := !r.Deployed && r.Probed != "" && r.Probed != a.Plan.Settings.Reading
	return r.Key() != "" && (r.Loads > 0 || failsAtAnyLoads) && !overridesProbe
}

// write puts the note first, if there is a flow to write one of.
func (c *diagnoseCommand) write(p *process, a *answer.Answer, flow *flows.Result) (*diagnose.Diagnosis, error) {
	loaded := c.LoadedRows.rows
	format := formatFlags{JSON: c.JSON, Markdown: c.Markdown, HTML: c.HTML}.format()
	if flow != nil && flow.Answer != nil {
		return flow.Diagnose(loaded), report.WriteNote(p.stdout, *flow, loaded, format)
	}
	d := diagnose.Of(a, loaded)
	return d, report.WriteDiagnosis(p.stdout, d, format)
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
