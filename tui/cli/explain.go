package cli

import (
	"errors"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/tui/report"
)

type explainCommand struct {
	Flags    sourceFlags `embed:""`
	Value    *string     `placeholder:"V" xor:"rows" help:"The value of --key whose rows to explain."`
	Nulls    bool        `xor:"rows" help:"Explain the rows whose key is NULL."`
	JSON     bool        `name:"json" xor:"format" help:"Print JSON."`
	Markdown bool        `xor:"format" help:"Print Markdown, for a ticket."`
}

func (*explainCommand) Help() string {
	return `Exits 0, or 2 if there are no such rows or it couldn't look.

Examples:

	skewscope explain demo:flights --key dep_time --nulls
	skewscope explain main.sales.orders --key customer_id --value 1042 --markdown`
}

func (c *explainCommand) Run(p *process) error {
	spec, request, err := c.Flags.question()
	if err != nil {
		return err
	}
	switch {
	case !spec.Named():
		return errNoSource
	case len(request.Keys) != 1 || c.Value == nil && !c.Nulls:
		return errors.New("say which rows: --key COL, with --value V or --nulls")
	}
	explained, err := c.explain(p, spec, request)
	if err != nil {
		return err
	}
	return report.WriteExplanation(p.stdout, explained, formatFlags{JSON: c.JSON, Markdown: c.Markdown}.format())
}

func (c *explainCommand) explain(p *process, spec answer.Spec, request answer.Request) (*answer.Explained, error) {
	progress := p.showProgress()
	defer progress.stop()
	src, err := p.sources.Open(p.ctx, spec)
	if err != nil {
		return nil, err
	}
	request, err = src.Prepare(p.ctx, request)
	if err != nil {
		return nil, err
	}
	profile := src.Evidence().Profile
	key := profile.Key(request.Key())
	if key == nil {
		return nil, profile.Missing(request.Key())
	}
	rows := model.Match{Column: key.Name, Null: c.Nulls}
	if c.Value != nil {
		rows.Label = *c.Value
	}
	return src.Explain(p.ctx, request, rows)
}
