package target

import (
	"bytes"
	"encoding/json"
	"path"
	"strings"

	"skewscope/model"
	"skewscope/model/sqltext"
)

// tableName is the source's catalog, schema and table, with placeholders for what is not known.
func tableName(p *model.Profile) (catalog, schema, table string) {
	parts := p.Source.Table
	if len(parts) == 0 && p.Source.Engine == model.Databricks && !p.Redacted {
		parts, _ = sqltext.ParseTable(p.Source.Name) // a download from the SQL editor has only the name
	}
	if len(parts) == 0 {
		stem, _, _ := strings.Cut(path.Base(strings.TrimPrefix(p.Source.Name, "demo:")), ".")
		if stem == "" || p.Redacted || strings.Contains(stem, "*") {
			stem = model.AnyTable
		}
		parts = []string{stem}
	}
	parts = append([]string{"your_catalog", "your_schema"}[:max(0, 3-len(parts))], parts...)
	return parts[0], parts[1], parts[2]
}

func toJSON[T any](snippet T) string {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(snippet) // snippets hold only strings, integers and booleans
	return b.String()
}
