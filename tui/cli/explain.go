package cli

import (
	"context"
	"errors"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/tui/report"
	"skewscope/warehouse/source"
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
	if len(request.Keys) != 1 || c.Value == nil && !c.Nulls {
		return errors.New("say which rows: --key COL, with --value V or --nulls")
	}
	var explained *answer.Explained
	err = p.withSource(spec, func(src *source.Source) (err error) {
		explained, err = c.explain(p.ctx, src, request)
		return err
	})
	if err != nil {
		return err
	}
	return report.WriteExplanation(p.stdout, explained, formatFlags{JSON: c.JSON, Markdown: c.Markdown}.format())
}

func (c *explainCommand) explain(ctx context.Context, src *source.Source, request answer.Request) (*answer.Explained, error) {
	request, err := src.Prepare(ctx, request)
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
	return src.Explain(ctx, request, rows)
}
