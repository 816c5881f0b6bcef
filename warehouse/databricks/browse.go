package databricks

import (
	"context"
	"fmt"
	"slices"

	"skewscope/model/sqltext"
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
