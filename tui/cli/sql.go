package cli

import (
	"skewscope/model/say"
	"skewscope/warehouse/editor"
)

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
	statement, err := editor.Statement(c.Scan.spec(c.Table), !c.Scan.NoWeigh)
	if err != nil {
		return err
	}
	if isTerminal(p.terminal) {
		statement = say.SafeLines(statement)
	}
	return p.print(statement)
}
