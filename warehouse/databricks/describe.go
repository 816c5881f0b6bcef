package databricks

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/doubt"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
	"skewscope/warehouse/commits"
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

// Describe finds the size, the layout, a snapshot and any access policies, from metadata alone.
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
	readDetail(&d, detail)
	extended, err := t.try(ctx, "DESCRIBE TABLE EXTENDED "+d.Source.From)
	if err != nil {
		return d, err
	}
	lines := listing(extended)
	if err := readExtended(&d, lines); err != nil {
		return d, err
	}
	if err := t.describeFiles(ctx, &d, detail, lines); err != nil {
		return d, err
	}
	var access policies
	for _, line := range lines {
		access.readLine(line)
	}
	if err := t.pin(ctx, &d, &access); err != nil {
		return d, err
	}
	asJSON := t.describeAsJSON(ctx, d.Source.From)
	d.NotNull = asJSON.notNull()
	access.readJSON(asJSON)
	access.mark(&d)
	if d.Pinned == "" {
		d.Warnings = append(d.Warnings, doubt.Warn(doubt.Unpinned,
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

// pin makes every statement read the table's latest version, if it allows that, and keeps the history up to it.
func (t table) pin(ctx context.Context, d *warehouse.Table, access *policies) error {
	history, err := t.try(ctx, fmt.Sprintf("DESCRIBE HISTORY %s LIMIT %d", d.Source.From, commits.Most))
	if err != nil || len(history.Rows) == 0 {
		return err
	}
	version, ok := wholeNumber(history.Get(history.Rows[0], "version"))
	if !ok {
		return nil
	}
	// A table can list its history and still refuse to be read at a version.
	pinned := sqltext.AtVersion(d.Source.From, fmt.Sprint(version))
	_, err = t.Query(ctx, "SELECT 1 FROM "+pinned+" LIMIT 0")
	refusal, refused := errors.AsType[*statementError](err)
	switch {
	case err == nil:
		d.Pinned, d.Source.Snapshot = pinned, fmt.Sprint(version)
		d.Log = logOf(history) // a refusal may be for a row filter, and the log counts every row
	case refused:
		access.readRefusal(refusal)
	case !errors.Is(err, warehouse.ErrExpired):
		return err
	}
	return nil
}

// described is what DESCRIBE TABLE EXTENDED … AS JSON says.
type described struct {
	Columns []struct {
		Name     string `json:"name"`
		Nullable *bool  `json:"nullable"`
	} `json:"columns"`
	RowFilter any `json:"row_filter"`
	Masks     []struct {
		Column string `json:"column_name"`
	} `json:"column_masks"`
}

// describeAsJSON is empty on a runtime too old for it. It gives no error:
// if the connection is lost, the next statement says so.
func (t table) describeAsJSON(ctx context.Context, from string) described {
	result, err := t.Query(ctx, "DESCRIBE TABLE EXTENDED "+from+" AS JSON")
	if err != nil || len(result.Rows) != 1 || len(result.Rows[0]) != 1 {
		return described{}
	}
	var d described
	if json.Unmarshal([]byte(result.Rows[0][0].String), &d) != nil {
		return described{}
	}
	return d
}

// notNull is nil unless every column says whether it may be NULL.
func (d described) notNull() map[string]bool {
	if len(d.Columns) == 0 {
		return nil
	}
	notNull := make(map[string]bool)
	for _, c := range d.Columns {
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
	d.ID = detail.Get(row, "id")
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

// line is an entry of DESCRIBE TABLE EXTENDED. The columns come first, in no section.
type line struct{ section, name, value string }

const detailSection = "# Detailed Table Information"

// listing puts each entry in its section. A heading has no second cell, which tells it from a column that is named like one.
func listing(extended warehouse.Result) (lines []line) {
	var section string
	for _, row := range extended.Rows {
		name, value := extended.Get(row, "col_name"), extended.Get(row, "data_type")
		switch {
		case value == "" && strings.HasPrefix(name, "# "):
			section = name
		case value != "" && name != "# col_name":
			lines = append(lines, line{section: section, name: name, value: value})
		}
	}
	return lines
}

// viewSize matches the line with a materialized view's bytes, whose label is not documented.
var viewSize = regexp.MustCompile(`(?i)^(total|data|size)\b.*\bbytes\b`)

// readExtended notes the roles, and a size where DESCRIBE DETAIL gave none.
func readExtended(d *warehouse.Table, lines []line) error {
	if slices.Contains(lines, line{detailSection, "Type", "METRIC_VIEW"}) {
		return answer.ErrMetricView
	}
	isMaterialized := slices.Contains(lines, line{detailSection, "Type", "MATERIALIZED_VIEW"})
	for _, l := range lines {
		if isMaterialized && l.section != "" && viewSize.MatchString(l.name+" "+l.value) && !d.Size.Known() {
			d.Size = sizeOf(strings.TrimSuffix(l.value, " bytes"), model.SizeFromView)
		}
	}
	for _, l := range lines {
		readLine(d, l)
	}
	return nil
}

func readLine(d *warehouse.Table, l line) {
	switch {
	case l.section == "# Partition Information":
		d.Hints[unquote(l.name)] = warehouse.Hint{Role: model.RolePartition}
	case l.section == "# Clustering Information":
		d.Hints[unquote(l.name)] = warehouse.Hint{Role: model.RoleClustering}
	case l.section == detailSection && l.name == "Statistics" && !d.Size.Known():
		bytes, rows, _ := strings.Cut(l.value, " bytes")
		d.Size = sizeOf(bytes, model.SizeFromStatistics)
		count, counted := wholeNumber(strings.TrimSuffix(strings.TrimPrefix(rows, ", "), " rows"))
		if counted && d.Size.Known() {
			d.SizeRows = count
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
