package cli

import (
	"context"
	"errors"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/tui/report"
	"skewscope/warehouse/source"
)

type explainCommand struct {
	Flags    sourceFlags  `embed:""`
	Value    *string      `placeholder:"V" xor:"rows" help:"The value of --key whose rows to explain."`
	Nulls    bool         `xor:"rows" help:"Explain the rows whose key is NULL."`
	Batch    bool         `xor:"rows" help:"Explain the rows of the worst batch at --key and --loads."`
	Sample   answer.Count `placeholder:"N" help:"Also show this many of the rows."`
	JSON     bool         `name:"json" xor:"format" help:"Print JSON."`
	Markdown bool         `xor:"format" help:"Print Markdown, for a ticket."`
}

func (*explainCommand) Help() string {
	return `Exits 0, or 2 if there are no such rows or it couldn't look.

Examples:

	skewscope explain demo:flights --key dep_time --nulls
	skewscope explain main.sales.orders --key customer_id --value 1042 --markdown
	skewscope explain --flow orders --batch --sample 10`
}

func (c *explainCommand) Run(p *process) error {
	spec, request, err := c.Flags.question()
	if err != nil {
		return err
	}
	switch {
	case len(request.Keys) != 1 || c.Value == nil && !c.Nulls && !c.Batch:
		return errors.New("say which rows: --key COL, with --value V, --nulls or --batch")
	case c.Batch && (request.Loads == 0 || !request.About().Batches):
		return errors.New("--batch needs --loads, the # of Loads of Domo's tile")
	case c.Sample > model.MaxSample:
		return errors.New("--sample shows at most " + say.N(model.MaxSample, "row"))
	}
	var explained *answer.Explained
	var sample *model.Sample
	err = p.withSource(spec, func(src *source.Source) (err error) {
		explained, err = c.explain(p.ctx, src, request)
		if err == nil && c.Sample > 0 {
			sample, err = src.Sample(p.ctx, request, int(c.Sample), explained.Of)
		}
		return err
	})
	if err != nil {
		return err
	}
	return report.WriteExplanation(p.stdout, explained, sample, formatFlags{JSON: c.JSON, Markdown: c.Markdown}.format())
}

func (c *explainCommand) explain(ctx context.Context, src *source.Source, request answer.Request) (*answer.Explained, error) {
	request, err := src.Prepare(ctx, request)
	if err != nil {
		return nil, err
	}
	profile := src.Evidence().Profile
	key := profile.Key(request.Key())
	switch {
	case key == nil:
		return nil, profile.Missing(request.Key())
	case c.Batch:
		return src.ExplainWorst(ctx, request)
	}
	rows := model.Match{Column: key.Name, Null: c.Nulls}
	if c.Value != nil {
		rows.Label = *c.Value
	}
	return src.Explain(ctx, request, rows)
}
