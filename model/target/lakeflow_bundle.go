package target

import (
	"bytes"
	"cmp"
	"regexp"

	"go.yaml.in/yaml/v3"

	"skewscope/model"
	"skewscope/model/answer"
)

// anyPrimaryKey holds the place of a key that the user must supply.
const anyPrimaryKey = "your_key"

var idName = regexp.MustCompile(`(?i:(^|[^a-z])(id|key|pk|uuid|guid))$|[a-z](Id|ID|Key)$`)

// primaryKey offers a column to merge rows by, or "". One that is named like an id
// comes first, and then the earliest in the table.
func primaryKey(in input, cursor *model.Candidate) string {
	var first string
	for i := range in.Plan.Profile.Columns {
		c := &in.Plan.Profile.Columns[i]
		if !identifies(c, cursor) {
			continue
		}
		if idName.MatchString(c.Name) {
			return c.Name
		}
		first = cmp.Or(first, c.Name)
	}
	return first
}

// identifies reports whether a column tells every row apart, and may still do so after an update.
func identifies(c *model.Column, cursor *model.Candidate) bool {
	stored := c.Expr == "" && c.Stability == ""
	counted := c.State == model.StateDone && c.Rows > 0
	unique := c.NullRows == 0 && c.Histogram.Distinct() == c.Rows
	uniqueByChance := c.Kind == model.KindFloat || c.Kind == model.KindBoolean
	movesOnUpdate := c.Kind.Temporal() && (c.Name == cursor.Name || changeName.MatchString(c.Name))
	return stored && counted && unique && !uniqueByChance && !movesOnUpdate
}

func explainPrimaryKey(in input, a *advice, primary string) {
	switch {
	case in.Connection != "":
	case primary == "":
		a.add(answer.Note, "No scanned column can be the primary key. Replace %s in the snippet, or set scd_type: APPEND_ONLY.", anyPrimaryKey)
	default:
		a.add(answer.Note, "The snippet's primary key is %s, which is unique and never NULL today. Check that it never changes.", primary)
	}
}

type pipeline struct {
	Name      string `yaml:"name"`
	Catalog   string `yaml:"catalog"`
	Schema    string `yaml:"schema"`
	Ingestion struct {
		Connection     string           `yaml:"connection_name,omitempty"`
		ForeignCatalog bool             `yaml:"ingest_from_uc_foreign_catalog,omitempty"`
		Objects        []ingestedObject `yaml:"objects"`
	} `yaml:"ingestion_definition"`
}

type ingestedObject struct {
	Table struct {
		SourceCatalog      string `yaml:"source_catalog"`
		SourceSchema       string `yaml:"source_schema"`
		SourceTable        string `yaml:"source_table"`
		DestinationCatalog string `yaml:"destination_catalog"`
		DestinationSchema  string `yaml:"destination_schema"`
		Configuration      struct {
			PrimaryKeys []string `yaml:"primary_keys,omitempty,flow"`
			QueryBased  struct {
				CursorColumns []string `yaml:"cursor_columns"`
			} `yaml:"query_based_connector_config"`
		} `yaml:"table_configuration"`
	} `yaml:"table"`
}

var notInKey = regexp.MustCompile(`\W+`)

func bundle(in input, cursor, primary string) string {
	var object ingestedObject
	table := &object.Table
	table.SourceCatalog, table.SourceSchema, table.SourceTable = tableName(in.Plan.Profile)
	table.DestinationCatalog, table.DestinationSchema = "your_destination_catalog", "your_destination_schema"
	table.Configuration.QueryBased.CursorColumns = []string{cursor}
	if in.Connection == "" { // only a foreign catalog must be told its key
		table.Configuration.PrimaryKeys = []string{cmp.Or(primary, anyPrimaryKey)}
	}
	p := pipeline{Name: "ingest_" + notInKey.ReplaceAllString(table.SourceTable, "_"), Catalog: table.DestinationCatalog, Schema: table.DestinationSchema}
	p.Ingestion.Connection, p.Ingestion.ForeignCatalog, p.Ingestion.Objects = in.Connection, in.Connection == "", []ingestedObject{object}
	var root struct {
		Resources struct {
			Pipelines map[string]pipeline `yaml:"pipelines"`
		} `yaml:"resources"`
	}
	root.Resources.Pipelines = map[string]pipeline{p.Name: p}
	var b bytes.Buffer
	encoder := yaml.NewEncoder(&b)
	encoder.SetIndent(2)
	_ = encoder.Encode(root) // it holds only strings and a boolean
	return b.String()
}
