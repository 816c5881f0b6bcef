//go:build cgo

package local_test

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/doubt"
	"skewscope/warehouse"
	"skewscope/warehouse/local"
	dt "skewscope/warehouse/local/internal/deltatest"
)

// enterDelta writes a table of one commit in the current folder's "t".
func enterDelta(t *testing.T, commit string, data files) {
	t.Helper()
	all := files{"t/" + dt.Commit(0): ""}
	for name, content := range data {
		all["t/"+name] = content
	}
	all.enter(t)
	for name := range data {
		info, err := os.Stat("t/" + name)
		must(t, err)
		commit = strings.ReplaceAll(commit, fmt.Sprintf(`%q,"size":1`, name), fmt.Sprintf(`%q,"size":%d`, name, info.Size()))
	}
	must(t, os.WriteFile("t/"+dt.Commit(0), []byte(commit), 0o600))
}

// withIDs writes a Parquet file whose columns have field ids.
func withIDs(t *testing.T, path, query, ids string) {
	t.Helper()
	execute(t, fmt.Sprintf("COPY (%s) TO '%s' (FORMAT parquet, FIELD_IDS {%s})", query, path, ids))
}

func plainTable(fields ...string) string {
	return dt.Protocol() + dt.Metadata(dt.Struct(fields...), "")
}

func TestDeltaRows(t *testing.T) {
	k := dt.Field("k", "long")
	both := dt.Add("a") + dt.Add("b")
	partitioned := func(dataType string, values ...string) string {
		commit := dt.Protocol() + dt.Metadata(dt.Struct(dt.Field("p", dataType)), "", "p")
		for i, value := range values {
			commit += dt.Add(string(rune('a'+i)), `"partitionValues":{"p":`+value+`}`)
		}
		return commit
	}
	three := files{"a": "SELECT 1 AS k FROM range(2)", "b": "SELECT 1 AS k", "c": "SELECT 9 AS p"}
	cases := map[string]struct {
		commit  string
		data    files
		nulls   []string
		want    string
		refusal string
	}{
		"only live files": {commit: plainTable(k) + dt.Add("b"), data: three, want: "k integer: 1"},
		"empty":           {commit: plainTable(k, dt.Field("v", "string")), want: "k integer:; v text:"},
		"added later":     {commit: plainTable(k, dt.Field("v", "string"), dt.Field("w", "date")) + both, data: files{"a": "SELECT 1 AS k", "b": "SELECT 'x' AS V, 1 AS k"}, want: "k integer: 1×2; v text: x ∅; w date: ∅×2"},
		"widened":         {commit: plainTable(dt.Field("k", "decimal(12,2)")) + both, data: files{"a": "SELECT 1 AS k", "b": "SELECT 1.0 AS k"}, want: "k decimal: 1.00×2"},
		"to a timestamp":  {commit: plainTable(dt.Field("k", "timestamp_ntz")) + both, data: files{"a": "SELECT DATE '2024-01-02' AS k", "b": "SELECT TIMESTAMP '2024-01-02' AS k"}, want: "k timestamp: 2024-01-02 00:00:00×2"},
		"narrowed":        {commit: plainTable(k) + both, data: files{"a": "SELECT 1 AS k", "b": "SELECT 1.2 AS k"}, refusal: `"b" holds the column "k" as DECIMAL(2,1)`},
		"integers":        {commit: partitioned("integer", `"10"`, `"9"`, `null`), data: three, want: "p integer: 9 10×2 ∅"},
		"text":            {commit: partitioned("string", `"01"`, `"it's"`, `""`), data: three, want: "p text: 01×2 it's ∅"},
		"a NULL marker":   {commit: partitioned("string", `"x"`, `"-"`), data: three, nulls: []string{"-"}, want: "p text: x×2 ∅"},
		"timestamps":      {commit: partitioned("timestamp", `"2024-01-02 03:04:05"`, `"2024-01-02T03:04:05.000000Z"`), data: three, want: "p timestamp: 2024-01-02 03:04:05+00×3"},
		"not a date":      {commit: partitioned("date", `"soon"`), data: three, refusal: `partition column "p"`},
		"variant":         {commit: plainTable(k, dt.Field("v", "variant")) + dt.Add("b"), data: three, want: "k integer: 1; !delta_columns_skipped"},
		"rewritten":       {commit: plainTable(k) + dt.Add("./b"), data: three, want: "k integer: 1; !delta_files_differ"},
		"lost a line":     {commit: plainTable(k), data: files{dt.Log(0, "crc"): `{"numFiles":1,"tableSizeBytes":9}`}, want: "k integer:; !delta_checksum"},
		"adds up":         {commit: plainTable(k), data: files{dt.Log(0, "crc"): `{"numFiles":0,"tableSizeBytes":0}`}, want: "k integer:"},
		"awkward names": {commit: plainTable(dt.Field(`a"'.b`, "long"), dt.Field("s", dt.Struct(dt.Field(`x" INT, "y`, "long")))) + dt.Add("p=%5B1%5D%5Ca"),
			data: files{`p=[1]\a`: `SELECT 1 AS "a""'.b", {'x" INT, "y': 2} AS s`}, want: `a"'.b integer: 1; s nested: unsupported; !delta_files_differ`},
		"all fields replaced": {commit: plainTable(k, dt.Field("s", dt.Struct(dt.Field("new", "long")))) + both,
			data: files{"a": "SELECT 1 AS k, {old: 1} AS s", "b": "SELECT 1 AS k, {new: 1} AS s"}, want: "k integer: 1×2; s nested: unsupported"},
		"not Parquet": {commit: plainTable(k) + dt.Add("a"), data: files{"a": "some text that is long enough"}, refusal: "not whole Parquet"},
		"by name": {
			commit: dt.Protocol("columnMapping") + dt.Metadata(dt.Struct(dt.Mapped("new", "long", "old", 1), dt.Mapped("old", "long", "col-2", 2)), "name") + dt.Add("a"),
			data:   files{"a": "SELECT 1 AS old, 2 AS new"}, want: "new integer: 1; old integer: ∅",
		},
		"no ids": {
			commit: dt.Protocol("columnMapping") + dt.Metadata(dt.Struct(dt.Mapped("k", "long", "k", 1)), "id") + dt.Add("b"),
			data:   three, refusal: `"b" has none for "k"`,
		},
		"deleted": {
			commit: plainTable(dt.Field("file_row_number", "long")) + dt.Add("a", dt.Inline(0, 1)) + dt.Add("b") + dt.Add("c", dt.Inline(2)),
			data:   files{"a": "SELECT 1 AS file_row_number FROM range(2)", "b": "SELECT 2 AS file_row_number", "c": "SELECT 5 - range AS file_row_number FROM range(3)"},
			want:   "file_row_number integer: 2 4 5",
		},
		"deleted twice over": {commit: plainTable(k) + dt.Add("a", dt.Inline(2)), data: three, refusal: `deletion vector of "a"`},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			enterDelta(t, c.commit, c.data)
			p, err := scan(t, "t", answer.Spec{Nulls: c.nulls})
			switch {
			case err != nil && (c.refusal == "" || !strings.Contains(err.Error(), c.refusal)):
				t.Errorf("got the error %q, want %q", err, c.want+c.refusal)
			case err == nil && summary(p) != c.want:
				t.Errorf("\n got %s\nwant %s", summary(p), c.want+c.refusal)
			}
		})
	}
}

// selectText gives one cell from the table "t".
func selectText(t *testing.T, expression string) string {
	t.Helper()
	engine, err := local.Open("t", answer.Spec{}, nil)
	must(t, err)
	defer engine.Close()
	table, err := engine.Describe(t.Context())
	must(t, err)
	result, err := engine.Query(t.Context(), fmt.Sprintf("SELECT CAST(%s AS VARCHAR) FROM %s", expression, table.Source.From))
	must(t, err)
	return result.Rows[0][0].String
}

func TestDeltaVectorsAcrossRowGroups(t *testing.T) {
	const rows = 300_000
	var deleted []uint64
	var sum uint64
	for row := range uint64(rows) {
		if row%7 == 0 || row/1000 == 123 {
			deleted = append(deleted, row)
		} else if row > 100_000 {
			sum += row
		}
	}
	enterDelta(t, plainTable(dt.Field("k", "long"))+dt.Add("a", dt.Inline(deleted...)), files{"a": fmt.Sprintf("SELECT range AS k FROM range(%d)", rows)})
	got := selectText(t, "[count(*), sum(k) FILTER (k > 100000)]")
	if want := fmt.Sprintf("[%d, %d]", rows-len(deleted), sum); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDeltaMapsByID(t *testing.T) {
	inner := func(id int) string { return dt.Struct(dt.Mapped("x", "long", fmt.Sprint("c", id), id)) }
	schema := dt.Struct(
		dt.Mapped("k", "long", "c1", 1),
		dt.Mapped("later", "long", "c9", 9),
		dt.Mapped("s", inner(3), "c2", 2),
		dt.Mapped("l", `{"type":"array","elementType":`+inner(5)+`}`, "c4", 4),
		dt.Mapped("m", `{"type":"map","keyType":"string","valueType":`+inner(7)+`}`, "c6", 6),
	)
	enterDelta(t, dt.Protocol("columnMapping")+dt.Metadata(schema, "id")+dt.Add("a"), nil)
	withIDs(t, "t/a", "SELECT 1 AS other, 0 AS c1, {c3: 3} AS c2, [{c5: 5}, NULL] AS c4, MAP {'z': {c7: 7}} AS c6",
		"other: 1, c1: 8, c2: {__duckdb_field_id: 2, c3: 3}, c4: 4, c6: 6")
	if got, want := selectText(t, "(k, later, s.x, l, m['z'].x)"), "(1, NULL, 3, [{'x': 5}, NULL], 7)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDeltaCheckpointAndDetail(t *testing.T) {
	schema := dt.Struct(dt.Required(dt.Field("k", "long")), dt.Field("p", "date"))
	files{
		"t/a": "SELECT 1 AS k FROM range(3)", "t/b": "SELECT 2 AS k", "t/gone": "SELECT 3 AS k",
		"t/" + dt.Log(7, "checkpoint.parquet"): `SELECT {minReaderVersion: 3, readerFeatures: ['v2Checkpoint']} AS protocol
UNION ALL BY NAME SELECT {schemaString: '` + schema + `', partitionColumns: ['p'], configuration: MAP {'a': 'b'}} AS metaData
UNION ALL BY NAME SELECT {domain: 'delta.clustering', configuration: '{"clusteringColumns":[["k"]]}', removed: false} AS domainMetadata
UNION ALL BY NAME SELECT {path: 's.parquet'} AS sidecar`,
		"t/_delta_log/_sidecars/s.parquet": `SELECT {path: 'a', size: 100, partitionValues: MAP {'p': '2024-01-02'}, stats: '{}',
  deletionVector: {storageType: 'p', pathOrInlineDv: 'v', "offset": 1, sizeInBytes: ` + fmt.Sprint(len(dt.Bitmap(1))) + `, cardinality: 1}} AS add
UNION ALL BY NAME SELECT {path: 'gone', size: 50} AS add`,
		"t/v":               "\x01" + dt.Framed(1),
		"t/" + dt.Commit(8): dt.Remove("gone") + dt.Add("b", `"partitionValues":{"p":null}`),
	}.enter(t)
	p := mustScan(t, "t")
	if got, want := summary(p), "k integer: 1×2 2; p date: 2024-01-02×2 ∅; !delta_files_differ"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	layout := &model.Layout{Files: []model.File{{Name: "a", Bytes: 100}, {Name: "b", Bytes: 1}}, Partitions: []string{"p"}}
	if p.Size.Bytes != 101 || p.Source.Snapshot != "8" || !reflect.DeepEqual(p.Layout, layout) {
		t.Errorf("got %d bytes at version %s, laid out as %+v", p.Size.Bytes, p.Source.Snapshot, p.Layout)
	}
	roles := []model.Role{p.Column("k").Role, p.Column("p").Role}
	if !slices.Equal(roles, []model.Role{model.RoleClustering, model.RolePartition}) || !p.Column("k").Guaranteed() || p.Column("p").Guaranteed() {
		t.Errorf("got the columns %+v", p.Columns)
	}
}

// A filter lets DuckDB skip files by their statistics, which must not shift the rest.
func TestDeltaFilters(t *testing.T) {
	commit := dt.Protocol() + dt.Metadata(dt.Struct(dt.Field("k", "decimal(12,2)"), dt.Field("p", "string")), "", "p") +
		dt.Add("a", `"partitionValues":{"p":"a"}`) + dt.Add("b", `"partitionValues":{"p":"b"}`) + dt.Add("c", `"partitionValues":{"p":"c"}`, dt.Inline(0))
	enterDelta(t, commit, files{"a": "SELECT 1 AS other", "b": "SELECT 2 AS k", "c": "SELECT 3.5 AS k FROM range(3)"})
	for filter, want := range map[string]string{"k > 3": "cc", "k = 2": "b", "k IS NULL": "a", "p > 'a'": "bcc"} {
		if got := selectText(t, "(SELECT string_agg(p, '' ORDER BY p) FROM source WHERE "+filter+")"); got != want {
			t.Errorf("%s: got %q, want %q", filter, got, want)
		}
	}
}

func TestAQueryOfDeltaSeesOneVersion(t *testing.T) {
	enterDelta(t, plainTable(dt.Field("k", "long"))+dt.Add("a"), files{"a": "SELECT 1 AS k"})
	engine, err := local.Open("t", answer.Spec{}, nil)
	must(t, err)
	s, err := warehouse.Open(t.Context(), engine, answer.Spec{Query: "SELECT k FROM source"})
	must(t, err)
	defer s.Close()
	if p := s.Profile(); p.Warnings.Has(doubt.Unpinned) || p.Source.Snapshot != "0" {
		t.Errorf("got version %q, with the warnings %v", p.Source.Snapshot, p.Warnings)
	}
}

func TestDeltaChangeTypeNeedsNoID(t *testing.T) {
	enterDelta(t, dt.Protocol("columnMapping")+dt.Metadata(dt.Struct(dt.Mapped("k", "long", "col-1", 1)), "id")+dt.Add("a"), nil)
	withIDs(t, "t/a", `SELECT 7 AS "col-1", CAST(NULL AS VARCHAR) AS _change_type`, `"col-1": 1`)
	p, err := scan(t, "t", answer.Spec{})
	must(t, err)
	if got := summary(p); !strings.HasPrefix(got, "k integer: 7") {
		t.Errorf("got %s", got)
	}
}

func TestDeltaCollationIsADoubtOfItsColumnAlone(t *testing.T) {
	const collated = `{"name":"name","type":"string","metadata":{"__COLLATIONS":{"name":"spark.UTF8_LCASE"}}}`
	enterDelta(t, plainTable(collated, dt.Field("k", "long"))+dt.Add("a"), files{"a": "SELECT 'x' AS name, 1 AS k"})
	p, err := scan(t, "t", answer.Spec{})
	must(t, err)
	doubts := p.Column("name").Doubts
	if doubts == nil || !doubts.Collation || p.Column("k").Doubts != nil || len(p.Warnings) > 0 {
		t.Errorf("got the doubts %+v and %+v, and the warnings %v", doubts, p.Column("k").Doubts, p.Warnings)
	}
}

func TestDeltaShapesAreWeighed(t *testing.T) {
	schema := dt.Struct(dt.Field("k", "long"), dt.Field("g", "geometry(OGC:CRS84)"))
	for _, version := range []string{"V2", "BOTH"} { // Parquet's own type, and with GeoParquet's metadata too
		t.Run(version, func(t *testing.T) {
			enterDelta(t, dt.Protocol("geospatial")+dt.Metadata(schema, "")+dt.Add("a"), nil)
			const rows = `SELECT 1 AS k, CAST('POINT (1 2)' AS GEOMETRY) AS g UNION ALL SELECT 2, CAST('LINESTRING (1 2, 3 4, 5 6, 7 8)' AS GEOMETRY)`
			execute(t, "COPY ("+rows+") TO 't/a' (FORMAT parquet, GEOPARQUET_VERSION '"+version+"')")
			engine, err := local.Open("t", answer.Spec{}, nil)
			must(t, err)
			s, err := warehouse.Open(t.Context(), engine, answer.Spec{})
			must(t, err)
			defer s.Close()
			must(t, s.Scan(t.Context()))
			must(t, s.Measure(t.Context(), ask.Widths{}, warehouse.Occasion{}))
			p := s.Profile()
			if got := summary(p); !strings.HasPrefix(got, "k integer: 1 2; g nested: unsupported") || !p.Widths.Uneven() {
				t.Errorf("got %s, with the widths %+v", got, p.Widths)
			}
		})
	}
}
