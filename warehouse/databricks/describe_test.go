package databricks_test

import (
	"maps"
	"reflect"
	"slices"
	"testing"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/doubt"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
	"skewscope/warehouse/databricks/internal/standin"
)

func on(containing string, do standin.Effect) standin.Rule {
	return standin.Rule{Method: standin.Execute, Containing: containing, Do: do}
}

func TestDescribe(t *testing.T) {
	t.Parallel()
	detail := func(size string) standin.Rule {
		return on("DESCRIBE DETAIL", standin.Rows(
			[]string{"sizeInBytes", "new", "clusteringColumns", "partitionColumns"}, []string{size, "", "[\"`a ``b`\"]", `["day"]`}))
	}
	extended := func(rows ...[]string) standin.Rule {
		return on("EXTENDED", standin.Rows([]string{"col_name", "data_type"}, rows...))
	}
	var (
		heading   = []string{"# Detailed Table Information", ""}
		history   = on("DESCRIBE HISTORY", standin.Rows([]string{"timestamp", "version"}, []string{"", "17"}))
		travels   = on("VERSION AS OF 17", standin.Rows([]string{"1"}))
		bothRoles = map[string]warehouse.Hint{"day": {Role: model.RolePartition}, "a `b": {Role: model.RoleClustering}}
	)
	for _, test := range []struct {
		name     string
		rules    []standin.Rule // every other statement is refused
		size     model.Size
		hints    map[string]warehouse.Hint
		snapshot string
	}{
		{
			name: "Delta", rules: []standin.Rule{detail("9007199254740993"), history, travels},
			size: model.Size{Bytes: 9007199254740993, Origin: model.SizeFromDetail}, hints: bothRoles, snapshot: "17",
		},
		{
			name: "a row filter refuses time travel", rules: []standin.Rule{detail("5"), history},
			size: model.Size{Bytes: 5, Origin: model.SizeFromDetail}, hints: bothRoles,
		},
		{
			name: "another format", rules: []standin.Rule{detail(""), extended(heading, []string{"Statistics", "640 bytes, 3 rows"})},
			size: model.Size{Bytes: 640, Origin: model.SizeFromStatistics}, hints: bothRoles,
		},
		{
			name: "columns named like the listing", rules: []standin.Rule{extended(
				[]string{heading[0], "int"}, []string{"Statistics", "7 bytes"},
				[]string{"# Clustering Information", ""}, []string{"# col_name", "data_type"}, []string{"id", "int"}, heading,
			)},
			hints: map[string]warehouse.Hint{"id": {Role: model.RoleClustering}},
		},
		{
			name: "a materialized view", size: model.Size{Bytes: 900, Origin: model.SizeFromView}, rules: []standin.Rule{extended(
				[]string{"size bytes", "7"}, heading, []string{"Type", "MATERIALIZED_VIEW"}, []string{"Statistics", "640 bytes"},
				[]string{"# Refresh Information", ""}, []string{"Total Size (bytes)", "900"},
			)},
		},
		{name: "a placeholder for a size", rules: []standin.Rule{extended(heading, []string{"Statistics", "9223372036854775807 bytes"})}},
		{name: "a view"},
	} {
		t.Run(test.name, func(t *testing.T) {
			client, proxy := connect(t, nil)
			proxy.Add(append(test.rules, on("", standin.Refuse("0A000", "not supported")))...)
			got, err := client.Table([]string{"main", "sales", "big orders"}).Describe(t.Context())
			must(t, err)
			if got.Size != test.size || !maps.Equal(got.Hints, test.hints) {
				t.Errorf("got size %+v and hints %v, want %+v and %v", got.Size, got.Hints, test.size, test.hints)
			}
			const from = "`main`.`sales`.`big orders`"
			if s := got.Source; s.Name != "main.sales.`big orders`" || s.From != from || s.Snapshot != test.snapshot {
				t.Errorf("source is %+v", s)
			}
			pinned := got.Pinned == from+" VERSION AS OF 17" && len(got.Warnings) == 0
			unpinned := got.Pinned == "" && len(got.Warnings) == 1 && got.Warnings[0].Code == doubt.Unpinned
			if test.snapshot != "" && !pinned || test.snapshot == "" && !unpinned {
				t.Errorf("reads %q, with warnings %v", got.Pinned, got.Warnings)
			}
		})
	}
}

func TestDescribeKeepsTheDaysOfTheHistory(t *testing.T) {
	t.Parallel()
	history := on("DESCRIBE HISTORY", standin.Rows(
		[]string{"version", "timestamp", "userName", "operation", "operationParameters", "operationMetrics"},
		[]string{"2", "2026-03-02 09:00:00", "ann", "DELETE", `{"predicate":"["(id = 7)"]"}`, `{"numDeletedRows":"2"}`},
		[]string{"1", "2026-03-02 08:00:00", "ann", "WRITE", `{"mode":"Append"}`, `{"numOutputRows":"9"}`},
	))
	for name, c := range map[string]struct {
		rules []standin.Rule
		want  *model.Log
	}{
		"allowed": {
			[]standin.Rule{history, on("VERSION AS OF 2", standin.Rows([]string{"1"}))},
			&model.Log{Days: []model.LogDay{{Date: time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC), Rows: 7}}},
		},
		"behind a row filter": {rules: []standin.Rule{history}},
		"forbidden":           {},
	} {
		client, proxy := connect(t, nil)
		proxy.Add(append(c.rules, on("", standin.Refuse("42501", "not allowed")))...)
		got, err := client.Table([]string{"t"}).Describe(t.Context())
		must(t, err)
		if !reflect.DeepEqual(got.Log, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got.Log, c.want)
		}
	}
}

func TestWhatOnlyDatabricksSaysOfRanges(t *testing.T) {
	t.Parallel()
	for format, properties := range map[string]string{
		"delta":   `{"delta.dataSkippingNumIndexedCols": "1", "delta.workloadBasedColumns.deltaFileStatistics": "` + "`C`,`s`.`b`" + `"}`,
		"iceberg": `{"iceberg.dataSkippingStatsColumns": "a, c"}`,
	} {
		client, proxy := connect(t, nil)
		proxy.Add(
			on("DESCRIBE DETAIL", standin.Rows([]string{"format", "properties"}, []string{format, properties})),
			listed([]string{"a", "int"}, []string{"b", "int"}, []string{"c", "string collate UTF8_BINARY"}),
			on("", standin.Refuse("0A000", "not supported")),
		)
		got, err := client.Table([]string{"t"}).Describe(t.Context())
		must(t, err)
		if want := map[string]bool{"a": false, "b": true, "c": false}; got.Files.NameSQL == "" || !maps.Equal(got.Files.Unranged, want) {
			t.Errorf("%s: got %+v", format, got.Files)
		}
	}
}

func TestAMetricViewIsPassedOver(t *testing.T) {
	client, proxy := connect(t, nil)
	useProxy(t, proxy)
	proxy.Add(listing("revenue"), listed(details, []string{"Type", "METRIC_VIEW"}), on("", standin.Refuse("42809", "it is a view")))
	_, err := client.Table([]string{"revenue"}).Describe(t.Context())
	wantError(t, err, "metric view", "name the table")
	if tables, status := survey(t, "main.sales"); status != 0 || tables[0].Status != "skipped" {
		t.Errorf("exited %d with %+v", status, tables)
	}
}

func TestDescribeDoesNotHideALostConnection(t *testing.T) {
	t.Parallel()
	client, proxy := connect(t, nil)
	proxy.Add(on("DESCRIBE HISTORY", standin.Drop()), on("", standin.Refuse("42809", "a view")))
	_, err := client.Table([]string{"t"}).Describe(t.Context())
	wantSourceError(t, err, "dropped")
}

func TestTheSizeOfAParquetTable(t *testing.T) {
	onSpark(t)
	describe := func() *model.Profile {
		engine, _ := sparkTable(t, "sized")
		return open(t, engine, answer.Spec{}).Profile()
	}
	exec(t, "CREATE TABLE sized USING parquet PARTITIONED BY (part) AS SELECT id, id % 2 AS part FROM range(100)")
	if p := describe(); p.Size.Known() || !p.Warnings.Has(doubt.Unpinned) || p.Column("part").Role != model.RolePartition {
		t.Errorf("with no statistics: %+v", p)
	}
	must(t, lab.spark.Exec("ANALYZE TABLE sized COMPUTE STATISTICS"))
	if p := describe(); !p.Size.Known() || p.Size.Origin != model.SizeFromStatistics {
		t.Errorf("with statistics: %+v", p)
	}
}

func TestAwkwardTableNameOnSpark(t *testing.T) {
	onSpark(t)
	// Spark's catalog allows such a name only for a temporary view.
	table := []string{"global_temp", "注文 a.b `c` 'd' ${env:home}"}
	must(t, lab.spark.Exec("CREATE OR REPLACE GLOBAL TEMP VIEW "+sqltext.Databricks.Name(table[1])+" AS SELECT id FROM range(7)"))
	client, _ := connect(t, lab.spark)
	if p := scan(t, client.Table(table), answer.Spec{}).Profile(); p.Rows != 7 || p.Size.Known() || !p.Warnings.Has(doubt.Unpinned) {
		t.Errorf("got %+v", p)
	}
}

func TestListOnSpark(t *testing.T) {
	onSpark(t)
	for _, statement := range []string{
		"CREATE SCHEMA IF NOT EXISTS `2024`",
		"CREATE TABLE IF NOT EXISTS `2024`.b (id INT) USING parquet",
		"CREATE VIEW IF NOT EXISTS `2024`.a AS SELECT 1 AS id",
	} {
		must(t, lab.spark.Exec(statement))
	}
	client, _ := connect(t, lab.spark)
	for _, test := range []struct{ parents, want []string }{
		{nil, []string{"spark_catalog"}},
		{[]string{"spark_catalog"}, []string{"2024", "default"}},
		{[]string{"spark_catalog", "2024"}, []string{"a", "b"}},
	} {
		if got, err := client.List(t.Context(), test.parents); err != nil || !slices.Equal(got, test.want) {
			t.Errorf("List(%q) = %q, %v; want %q", test.parents, got, err, test.want)
		}
	}
	_, err := client.List(t.Context(), []string{"spark_catalog", "absent"})
	wantError(t, err, "absent", "check the name")
}

func TestListAsDatabricksAnswers(t *testing.T) {
	t.Parallel()
	client, proxy := connect(t, nil)
	proxy.Add(
		on("SHOW SCHEMAS IN `my cat`", standin.Rows([]string{"databaseName"}, []string{"z"}, []string{"`a-b`"})),
		on("SHOW TABLES IN `my cat`.`a-b`", standin.Rows([]string{"database", "tableName", "isTemporary"},
			[]string{"a-b", "orders", "false"}, []string{"", "scratch", "true"})),
	)
	for _, test := range []struct{ parents, want []string }{
		{[]string{"my cat"}, []string{"a-b", "z"}},
		{[]string{"my cat", "a-b"}, []string{"orders"}},
	} {
		if got, err := client.List(t.Context(), test.parents); err != nil || !slices.Equal(got, test.want) {
			t.Errorf("List(%q) = %q, %v; want %q", test.parents, got, err, test.want)
		}
	}
}
