package cli

import (
	"cmp"
	"errors"

	"skewscope/model/answer"
	"skewscope/tui/report"
	"skewscope/warehouse/source"
)

type formatFlags struct {
	JSON     bool `name:"json" xor:"format" help:"Print JSON."`
	Markdown bool `xor:"format" help:"Print Markdown, for a ticket."`
	HTML     bool `name:"html" xor:"format" help:"Print one web page to mail, with charts and a loads slider."`
}

func (f formatFlags) format() report.Format {
	switch {
	case f.JSON:
		return report.JSON
	case f.Markdown:
		return report.Markdown
	case f.HTML:
		return report.HTML
	}
	return report.Text
}

type planCommand struct {
	Flags   sourceFlags `embed:""`
	Output  formatFlags `embed:"" group:"Output"`
	Details bool        `group:"Output" help:"Also print what the short answer leaves out."`
}

func (c *planCommand) format() report.Format {
	if format := c.Output.format(); format != report.Text || !c.Details {
		return format
	}
	return report.DetailedText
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
	spec, request, err := c.Flags.question()
	if err != nil {
		return err
	}
	if c.Output.HTML { // the page answers for every key
		request.Reach = answer.EveryKey
	}
	var a *answer.Answer
	err = p.withSource(spec, func(src *source.Source) (err error) {
		a, err = p.ask(src, request)
		if err == nil && request.Suggest && a.Evidence.Failure == nil {
			a.Split = p.split(src, a.Request)
		}
		return cmp.Or(err, p.ctx.Err())
	})
	if err != nil {
		return err
	}
	if err := report.Write(p.stdout, a, c.format()); err != nil {
		return err
	}
	if failure := a.Evidence.Failure; failure != nil && a.Verdict.Outcome == answer.Fails { // which it did before that
		p.note(failure.Error())
	}
	return exit(a.Verdict.ExitStatus(), report.Problem(a))
}

// split is nil if there is none. A failure to measure one is worth a note, but the answer stands.
func (p *process) split(src *source.Source, request answer.Request) *answer.Split {
	split, err := src.Split(p.ctx, request)
	if err != nil && p.ctx.Err() == nil {
		p.note(err.Error())
	}
	return split
}

// withSource opens a source, and shows the progress of some work on it.
func (p *process) withSource(spec answer.Spec, work func(*source.Source) error) error {
	if !spec.Named() {
		return errors.New("name a source: a file, catalog.schema.table, or a demo such as demo:flights; see skewscope --help")
	}
	if err := refuseWatchFile(spec); err != nil {
		return err
	}
	progress := p.showProgress()
	defer progress.stop()
	src, err := p.sources.Open(p.ctx, spec)
	if err != nil {
		return err
	}
	progress.follow(src)
	return work(src)
}

// ask measures what a request needs. It fails if there is nothing to show.
func (p *process) ask(src *source.Source, request answer.Request) (*answer.Answer, error) {
	a, err := src.Answer(p.ctx, request)
	if err == nil && a.Void() {
		return nil, errors.New(report.Problem(a))
	}
	return a, err
}
