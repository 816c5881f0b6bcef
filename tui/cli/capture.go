package cli

import (
	"cmp"
	"fmt"
	"os"

	"skewscope/fixtures"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/warehouse/source"
)

type captureCommand struct {
	Flags   sourceFlags `embed:""`
	Output  string      `short:"o" required:"" placeholder:"FILE" help:"Where to save. Only a capture of the same source is replaced."`
	Replace bool        `help:"Replace any capture: another source's, or a full one with a redacted one."`
	Redact  bool        `help:"Leave out every data value, the query text, and any table name or path."`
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
	spec, request, err := c.Flags.question()
	if err != nil {
		return err
	}
	request.Reach = answer.EveryKey // a replay can't measure
	var a *answer.Answer
	err = p.withSource(spec, func(src *source.Source) (err error) {
		if err := c.canReplace(src.Evidence().Profile); err != nil {
			return err
		}
		a, err = p.ask(src, request)
		return err
	})
	if err != nil {
		return err
	}
	failure := a.Evidence.Failure
	if failure != nil && exists(c.Output) {
		return fmt.Errorf("%w (%s was left as it was)", failure, c.Output)
	}
	capture := a.Capture()
	save := fixtures.Save
	if c.Redact {
		save = fixtures.SaveRedacted
	}
	if err := save(c.Output, capture); err != nil {
		return cmp.Or(failure, err)
	}
	c.tell(p, a, capture)
	return failure
}

// canReplace is asked before the scan, which may cost money.
func (c *captureCommand) canReplace(p *model.Profile) error {
	if c.Replace {
		return nil
	}
	if err := fixtures.CanReplace(c.Output, p, c.Redact); err != nil {
		return fmt.Errorf("%w; choose another name, or pass --replace", err)
	}
	return nil
}

func (c *captureCommand) tell(p *process, a *answer.Answer, capture *model.Profile) {
	p.note(fmt.Sprintf("saved %s of %s to %s", say.N(len(capture.Columns), "column"), say.N(capture.Rows, "row"), c.Output))
	if chosen := capture.Chosen; chosen != nil && chosen.Key != "" && chosen.Loads > 0 {
		p.note(fmt.Sprintf("it records %s, with %s %d, which a replay starts from and --since judges", say.Safe(chosen.Key), a.About.Dial, chosen.Loads))
	}
	for _, w := range a.Warnings {
		p.note(w.Message)
	}
	if !capture.Size.Known() {
		p.note("the table's size is unknown; pass --size when you open the capture")
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
