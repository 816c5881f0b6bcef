package warehouse

import (
	"context"
	"fmt"
	"strings"
	"text/template"

	"skewscope/model"
)

// countFoldersSQL groups by the columns, then by the folder that each combination is
// written to, then by rows per folder. Every line of the result carries the totals.
var countFoldersSQL = template.Must(template.New("count").Parse(`WITH g AS (
  SELECT {{range .Levels}}{{.Text}} AS {{.Value}}, {{end}}count(*) AS n FROM {{.From}} GROUP BY {{.Places}}),
f AS (
  SELECT {{range .Levels}}{{.FolderOf .Value}} AS {{.Folder}}, {{end}}CAST(sum(n) AS BIGINT) AS n, count(*) - 1 AS merged
    {{- range .Levels}}, max(length({{.Value}})) AS {{.Longest}}{{end}}
  FROM g GROUP BY {{.Places}}),
h AS (
  SELECT n, count(*) AS c, sum(merged) AS merged, max({{.PathChars}}) AS path,
    {{range .Levels}}max({{.Longest}}) AS {{.Longest}}, {{end}}min({{.Struct}}({{.Folders}})) AS example
  FROM f GROUP BY n)
SELECT n, c, CAST(sum(n * c) OVER () AS BIGINT) AS total, CAST(sum(merged) OVER () AS BIGINT) AS merged, max(path) OVER () AS path
  {{- range .Levels}}, least(coalesce(max({{.Longest}}) OVER (), 0), {{$.MaxLabel}}) AS {{.Longest}}{{end}}
  {{- range .Levels}}, CASE WHEN n = max(n) OVER () THEN example.{{.Folder}} END AS {{.Folder}}{{end}}
FROM h`))

// weighFoldersSQL puts the folders in bins by weight. Every line of the result carries the total.
var weighFoldersSQL = template.Must(template.New("weigh").Parse(`SELECT c, n, s, w, CAST(sum(n) OVER () AS BIGINT) AS total
  {{- range .Levels}}, CASE WHEN w = max(w) OVER () THEN example.{{.Folder}} END AS {{.Folder}}{{end}}
FROM (
  SELECT count(*) AS c, CAST(sum(n) AS BIGINT) AS n, CAST(sum(weight) AS BIGINT) AS s, max(weight) AS w,
    min({{.Struct}}(lightness, {{.Folders}})) AS example
  FROM (
    SELECT {{.Folders}}, count(*) AS n, CAST(sum(width) AS BIGINT) AS weight, -CAST(sum(width) AS BIGINT) AS lightness
    FROM (SELECT {{range .Levels}}{{.FolderOf .Text}} AS {{.Folder}}, {{end}}{{.Width}} AS width FROM {{.From}}) AS t
    GROUP BY {{.Folders}}) AS g
  GROUP BY {{.WeightBin}}) AS b`))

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

func (s *Scanner) queryFolders(ctx context.Context, statement *template.Template, columns []*model.Column) (Result, error) {
	fields := folderFields{
		From: s.from, Struct: s.dialect.structMaker(), Width: s.width, WeightBin: WeightBinSQL("weight"), MaxLabel: model.MaxLabel,
	}
	for i, c := range columns {
		fields.Levels = append(fields.Levels, s.folderLevel(i, c))
	}
	var text strings.Builder
	if err := statement.Execute(&text, fields); err != nil {
		return Result{}, err
	}
	return s.query(ctx, text.String())
}

func (s *Scanner) folderLevel(i int, c *model.Column) folderLevel {
	k := s.keyOf(c)
	folder := fmt.Sprint("f", i)
	return folderLevel{
		Text:         k.text(k.expr),
		Value:        fmt.Sprint("v", i),
		Folder:       folder,
		Longest:      fmt.Sprint("l", i),
		place:        fmt.Sprint(i + 1),
		encodedChars: fmt.Sprintf("3 * length(%s) - 2 * length(%s)", folder, s.dialect.without(folder, model.FolderEscapes)),
	}
}
