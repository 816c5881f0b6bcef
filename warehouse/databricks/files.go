package databricks

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/warehouse"
)

// describeFiles says how to find the ranges that a table's files are skipped by. A format such as CSV keeps none.
func (t table) describeFiles(ctx context.Context, d *warehouse.Table, detail warehouse.Result, lines []line) error {
	if len(detail.Rows) == 0 {
		return nil
	}
	row := detail.Rows[0]
	format := strings.ToLower(detail.Get(row, "format"))
	hasLog := format == "delta" || format == "iceberg"
	if !hasLog && format != "parquet" {
		return nil
	}
	columns := slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return l.section != "" })
	metadata := metadataColumn(columns)
	name := "xxhash64(" + metadata + ".file_path)" // a number is quicker to group by than a long path
	d.Files = warehouse.Files{NameSQL: name, BytesSQL: "max(" + metadata + ".file_size)"}
	d.Files.Count, _ = wholeNumber(detail.Get(row, "numFiles"))
	if !hasLog {
		return nil
	}
	if err := t.spellOutStructs(ctx, columns); err != nil {
		return err
	}
	var all map[string]string
	_ = json.Unmarshal([]byte(detail.Get(row, "properties")), &all) // without them, the defaults hold
	properties := warehouse.LogPropertiesOf(format, all)
	logged := make([]warehouse.LoggedColumn, len(columns))
	for i, c := range columns {
		logged[i] = warehouse.LoggedColumn{Name: c.name, Kind: model.KindOf(c.value), Role: d.Hints[c.name].Role, Leaves: leavesOf(c.value)}
	}
	d.Files.Unranged = properties.Unranged(logged)
	d.Files.TextChars = properties.TextChars()
	return nil
}

// metadataColumn names the built-in column that describes a row's file. It gains an underscore while the table has one of that name.
func metadataColumn(columns []line) string {
	name := "_metadata"
	for slices.ContainsFunc(columns, func(c line) bool { return strings.EqualFold(c.name, name) }) {
		name = "_" + name
	}
	return name
}

var elidedFields = regexp.MustCompile(`\.\.\. \d+ more fields`)

// spellOutStructs asks for the whole of each type that a listing has cut short. It reads no rows.
func (t table) spellOutStructs(ctx context.Context, columns []line) error {
	var cut []*line
	var types []string
	for i, c := range columns {
		if elidedFields.MatchString(c.value) {
			cut = append(cut, &columns[i])
			types = append(types, "typeof(first("+dialect.Name(c.name)+"))")
		}
	}
	if len(cut) == 0 {
		return nil
	}
	result, err := t.try(ctx, fmt.Sprintf("SELECT %s FROM (SELECT * FROM %s LIMIT 0)", strings.Join(types, ", "), dialect.Name(t.parts...)))
	for _, row := range result.Rows {
		for i, c := range cut {
			c.value = row[i].String
		}
	}
	return err
}

var typeMarks = regexp.MustCompile("`[^`]*`|struct<|[<(,)>]")

// leavesOf counts the fields of a type such as struct<a:int,b:struct<c:date,d:array<int>>>, which has 3.
func leavesOf(typeName string) int {
	leaves := 1
	var open []string // the brackets around a mark, outermost first
	for _, mark := range typeMarks.FindAllString(typeName, -1) {
		switch mark {
		case "struct<", "<", "(":
			open = append(open, mark)
		case ">", ")":
			open = open[:max(0, len(open)-1)]
		case ",":
			if !slices.Contains(open, "<") && !slices.Contains(open, "(") {
				leaves++
			}
		}
	}
	return leaves
}
