package cli

import (
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/warehouse/editor"
)

type sqlCommand struct {
	Table string        `arg:"" help:"catalog.schema.table"`
	Scan  scanFlags     `embed:""`
	Clock answer.Filled `placeholder:"COL" help:"The column that says when a row arrived. With it, the download gets a date."`
}

func (*sqlCommand) Help() string {
	return `It needs no token. Download the result, and open that file as a source.

Example:

	skewscope sql main.sales.orders --columns order_date,store_id --clock order_date`
}

func (c *sqlCommand) Run(p *process) error {
	statement, err := editor.Statement(c.Scan.spec(c.Table), editor.Options{Weigh: !c.Scan.NoWeigh, Clock: string(c.Clock)})
	if err != nil {
		return err
	}
	if isTerminal(p.terminal) {
		statement = say.SafeLines(statement)
	}
	return p.print(statement)
}
