package warehouse

import (
	"fmt"
	"strings"

	"skewscope/model"
)

// countFolders groups by the columns, then by the folder that each combination is written to, then by rows per folder.
var countFolders = newStatement[folderFields](`WITH combinations AS (
  SELECT {{range .Levels}}{{.Text}} AS {{.Value}}, {{end}}count(*) AS combination_rows FROM {{.From}} GROUP BY {{.Places}}
), folders AS (
  SELECT {{range .Levels}}{{.FolderOf .Value}} AS {{.Folder}}, {{end}}CAST(sum(combination_rows) AS BIGINT) AS folder_rows, count(*) - 1 AS merged
    {{- range .Levels}}, max(length({{.Value}})) AS {{.Longest}}{{end}}
  FROM combinations GROUP BY {{.Places}}
), bins AS (
  SELECT folder_rows, count(*) AS members, sum(merged) AS merged, max({{.PathChars}}) AS path_chars,
    {{range .Levels}}max({{.Longest}}) AS {{.Longest}}, {{end}}min({{.Struct}}({{.Folders}})) AS example
  FROM folders GROUP BY folder_rows
)
SELECT folder_rows, members, count(*) OVER () AS line_count, CAST(sum(merged) OVER () AS BIGINT) AS merged, max(path_chars) OVER () AS path_chars
  {{- range .Levels}}, least(coalesce(max({{.Longest}}) OVER (), 0), {{$.MaxLabel}}) AS {{.Longest}}{{end}}
  {{- range .Levels}}, CASE WHEN folder_rows = max(folder_rows) OVER () THEN example.{{.Folder}} END AS {{.Folder}}{{end}}
FROM bins`)

// binFolders puts the folders in bins by weight.
var binFolders = newStatement[folderFields](`WITH weighed_rows AS (
  SELECT {{range .Levels}}{{.FolderOf .Text}} AS {{.Folder}}, {{end}}{{.Width}} AS width FROM {{.From}}
), folders AS (
  SELECT {{.Folders}}, count(*) AS folder_rows, CAST(sum(width) AS BIGINT) AS weight, -CAST(sum(width) AS BIGINT) AS lightness
  FROM weighed_rows GROUP BY {{.Folders}}
), bins AS (
  SELECT count(*) AS members, CAST(sum(folder_rows) AS BIGINT) AS line_rows, CAST(sum(weight) AS BIGINT) AS line_weight, max(weight) AS most_weight,
    min({{.Struct}}(lightness, {{.Folders}})) AS example
  FROM folders GROUP BY {{.WeightBin}}
)
SELECT members, line_rows, line_weight, most_weight, count(*) OVER () AS line_count
  {{- range .Levels}}, CASE WHEN most_weight = max(most_weight) OVER () THEN example.{{.Folder}} END AS {{.Folder}}{{end}}
FROM bins`)

// folderFields are the pieces of SQL that fill in those statements.
type folderFields struct {
	Levels    []folderLevel
	From      string
	Struct    string // the function that packs columns into a struct
	Width     width
	WeightBin string
	MaxLabel  int
}

// folderLevel is one column's part of a folder's path.
type folderLevel struct {
	Text                   string // the column, as text
	Value, Folder, Longest string // aliases: of that text, of its folder's name, and of its greatest length

	place        string // in a select list
	encodedChars string // the length of the folder's name once it is escaped
}

// FolderOf is the folder that some text is written to.
func (folderLevel) FolderOf(text string) string {
	return fmt.Sprintf("coalesce(nullif(substr(%s, 1, %d), ''), '%s')", text, model.FolderValueChars, model.NullFolder)
}

func (f folderFields) Places() string {
	return f.join(", ", func(l folderLevel) string { return l.place })
}

func (f folderFields) Folders() string {
	return f.join(", ", func(l folderLevel) string { return l.Folder })
}

func (f folderFields) PathChars() string {
	return f.join(" + ", func(l folderLevel) string { return l.encodedChars })
}

func (f folderFields) join(separator string, part func(folderLevel) string) string {
	parts := make([]string, len(f.Levels))
	for i, level := range f.Levels {
		parts[i] = part(level)
	}
	return strings.Join(parts, separator)
}

func (s *Scanner) folderFields(columns []*model.Column) folderFields {
	fields := folderFields{
		From: s.from, Struct: s.dialect.structMaker(), Width: s.width, WeightBin: WeightBinSQL("weight"), MaxLabel: model.MaxLabel,
	}
	for i, c := range columns {
		fields.Levels = append(fields.Levels, s.folderLevel(i, c))
	}
	return fields
}

func (s *Scanner) folderLevel(i int, c *model.Column) folderLevel {
	k := s.keyOf(c)
	folder := numbered("folder", i)
	return folderLevel{
		Text:         k.Text(k.Expr),
		Value:        numbered("value", i),
		Folder:       folder,
		Longest:      numbered("longest", i),
		place:        fmt.Sprint(i + 1),
		encodedChars: fmt.Sprintf("3 * length(%s) - 2 * length(%s)", folder, s.dialect.without(folder, model.FolderEscapes)),
	}
}
