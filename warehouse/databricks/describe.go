package databricks

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"skewscope/model"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
)

// Table returns the engine for one table. Closing it leaves the client open.
func (c *Client) Table(parts []string) warehouse.Engine { return table{client: c, parts: parts} }

type table struct {
	client *Client
	parts  []string
}

func (t table) Query(ctx context.Context, statement string) (warehouse.Result, error) {
	return t.client.query(ctx, statement)
}

func (table) Close() error { return nil }

// Describe finds the size, the layout and a snapshot, from metadata alone.
func (t table) Describe(ctx context.Context) (warehouse.Table, error) {
	d := warehouse.Table{
		Source:   model.Source{Name: sqltext.FormatTable(t.parts), Engine: model.Databricks, Table: t.parts, From: dialect.Name(t.parts...)},
		Hints:    make(map[string]warehouse.Hint),
		InFlight: inFlight,
	}
	detail, err := t.try(ctx, "DESCRIBE DETAIL "+d.Source.From)
	if err != nil {
		return d, err
	}
	if readDetail(&d, detail); !d.Size.Known() {
		extended, err := t.try(ctx, "DESCRIBE TABLE EXTENDED "+d.Source.From)
		if err != nil {
			return d, err
		}
		readExtended(&d, extended)
	}
	if err := t.pin(ctx, &d); err != nil {
		return d, err
	}
	d.NotNull = t.declared(ctx, d.Source.From)
	if d.Pinned == "" {
		d.Warnings = append(d.Warnings, model.Warn("unpinned",
			"This source can't be read at one version, so a write during the scan may show in some columns only."))
	}
	return d, nil
}

// try runs a statement that views, other formats than Delta, and row filters
// may refuse. A refusal gives a result with no columns; if the table is missing
// or forbidden, the scanner's first statement says so.
func (t table) try(ctx context.Context, statement string) (warehouse.Result, error) {
	result, err := t.Query(ctx, statement)
	if _, refused := errors.AsType[*statementError](err); refused {
		return warehouse.Result{}, nil
	}
	return result, err
}

// pin makes every statement read the table's latest version, if it allows that.
func (t table) pin(ctx context.Context, d *warehouse.Table) error {
	history, err := t.try(ctx, "DESCRIBE HISTORY "+d.Source.From+" LIMIT 1")
	if err != nil || len(history.Rows) == 0 {
		return err
	}
	version, ok := wholeNumber(history.Get(history.Rows[0], "version"))
	if !ok {
		return nil
	}
	// A table can list its history and still refuse to be read at a version.
	pinned := fmt.Sprintf("%s VERSION AS OF %d", d.Source.From, version)
	probe, err := t.try(ctx, "SELECT 1 FROM "+pinned+" LIMIT 0")
	if len(probe.Names) > 0 {
		d.Pinned, d.Source.Snapshot = pinned, fmt.Sprint(version)
	}
	return err
}

// declared finds the NOT NULL columns, or nil on a runtime too old to describe a table
// as JSON. It gives no error: if the connection is lost, the next statement says so.
func (t table) declared(ctx context.Context, from string) map[string]bool {
	result, err := t.Query(ctx, "DESCRIBE TABLE EXTENDED "+from+" AS JSON")
	if err != nil || len(result.Rows) != 1 || len(result.Rows[0]) != 1 {
		return nil
	}
	var described struct {
		Columns []struct {
			Name     string `json:"name"`
			Nullable *bool  `json:"nullable"`
		} `json:"columns"`
	}
	err = json.Unmarshal([]byte(result.Rows[0][0].String), &described)
	if err != nil || len(described.Columns) == 0 {
		return nil
	}
	notNull := make(map[string]bool)
	for _, c := range described.Columns {
		if c.Nullable == nil {
			return nil
		}
		notNull[c.Name] = !*c.Nullable
	}
	return notNull
}

// readDetail reads DESCRIBE DETAIL by column name, since its columns vary by runtime.
func readDetail(d *warehouse.Table, detail warehouse.Result) {
	if len(detail.Rows) == 0 {
		return
	}
	row := detail.Rows[0]
	d.Size = sizeOf(detail.Get(row, "sizeInBytes"), model.SizeFromDetail)
	mark := func(column string, role model.Role) {
		var names []string
		_ = json.Unmarshal([]byte(detail.Get(row, column)), &names) // absent on older runtimes
		for _, name := range names {
			d.Hints[unquote(name)] = warehouse.Hint{Role: role}
		}
	}
	mark("partitionColumns", model.RolePartition)
	mark("clusteringColumns", model.RoleClustering)
}

// readExtended reads the sections of DESCRIBE TABLE EXTENDED. A heading has no
// second cell, which tells it from a column that is named like one.
func readExtended(d *warehouse.Table, extended warehouse.Result) {
	var section string
	for _, row := range extended.Rows {
		name, value := extended.Get(row, "col_name"), extended.Get(row, "data_type")
		switch {
		case value == "" && strings.HasPrefix(name, "# "):
			section = name
		case value == "" || name == "# col_name":
		case section == "# Partition Information":
			d.Hints[unquote(name)] = warehouse.Hint{Role: model.RolePartition}
		case section == "# Clustering Information":
			d.Hints[unquote(name)] = warehouse.Hint{Role: model.RoleClustering}
		case section == "# Detailed Table Information" && name == "Statistics":
			bytes, _, _ := strings.Cut(value, " bytes")
			d.Size = sizeOf(bytes, model.SizeFromStatistics)
		}
	}
}

// sizeOf leaves the size unknown unless text is a real one. Spark's "no idea" is the largest int64.
func sizeOf(text string, origin model.SizeOrigin) model.Size {
	if bytes, ok := wholeNumber(text); ok && bytes > 0 && bytes < math.MaxInt64 {
		return model.Size{Bytes: bytes, Origin: origin}
	}
	return model.Size{}
}

func wholeNumber(text string) (int64, bool) {
	n, err := strconv.ParseInt(text, 10, 64)
	return n, err == nil
}

// unquote removes the backticks that some listings put around an awkward name.
func unquote(name string) string {
	if parts, err := sqltext.ParseTable(name); err == nil && len(parts) == 1 && strings.HasPrefix(name, "`") {
		return parts[0]
	}
	return name
}
