package databricks

import (
	"context"
	"fmt"
	"slices"

	"skewscope/model"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
)

// List names the catalogs, the schemas of [catalog], or the tables of [catalog, schema], sorted.
func (c *Client) List(ctx context.Context, parents []string) ([]string, error) {
	var statement string
	switch len(parents) {
	case 0:
		statement = "SHOW CATALOGS"
	case 1:
		statement = "SHOW SCHEMAS IN " + dialect.Name(parents...)
	case 2:
		statement = "SHOW TABLES IN " + dialect.Name(parents...)
	default:
		return nil, fmt.Errorf("%s is a table, so there is nothing in it to list", sqltext.FormatTable(parents))
	}
	result, err := c.query(ctx, statement)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, row := range result.Rows {
		if len(parents) < 2 { // the one column's name varies by runtime
			names = append(names, unquote(row[0].String))
		} else if result.Get(row, "isTemporary") != "true" {
			names = append(names, result.Get(row, "tableName"))
		}
	}
	slices.Sort(names)
	return names, nil
}

// Size finds a table's size from metadata: in one statement for a Delta table, and else in two.
// It has no origin if it is not known, and an origin alone if the table is empty.
func (c *Client) Size(ctx context.Context, parts []string) (model.Size, error) {
	name := dialect.Name(parts...)
	detail, err := table{client: c, parts: parts}.try(ctx, "DESCRIBE DETAIL "+name)
	if err != nil {
		return model.Size{}, err
	}
	d := warehouse.Table{Hints: make(map[string]warehouse.Hint)}
	readDetail(&d, detail)
	isEmpty := len(detail.Rows) > 0 && detail.Get(detail.Rows[0], "format") == "delta" && detail.Get(detail.Rows[0], "sizeInBytes") == "0"
	if d.Size.Known() || isEmpty {
		return model.Size{Bytes: d.Size.Bytes, Origin: model.SizeFromDetail}, nil
	}
	extended, err := c.query(ctx, "DESCRIBE TABLE EXTENDED "+name) // a view answers this, so a refusal is the table's reason
	if err != nil {
		return model.Size{}, err
	}
	err = readExtended(&d, listing(extended))
	return d.Size, err
}
