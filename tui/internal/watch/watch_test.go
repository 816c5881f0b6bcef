package watch

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"skewscope/model"
	spec "skewscope/model/answer"
)

const orders = "flows:\n  - name: orders\n    source: main.sales.orders\n    key: order_date\n    loads: 112\n"

func fileOf(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), DefaultFile)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAWrongLineIsNamed(t *testing.T) {
	for content, want := range map[string]string{
		orders + "    lods: 3\n":                                `line 6: there is no field "lods"`,
		orders + "    loads: 3\n":                               "line 6: loads is given twice",
		orders + orders[len("flows:\n"):]:                       `line 6: the name "orders" is already used on line 2`,
		strings.Replace(orders, "    key: order_date\n", "", 1): "line 2: this flow has no key",
		strings.Replace(orders, "order_date", "", 1):            "line 4: key: it needs one value",
		strings.Replace(orders, "112", "1.5", 1):                `line 5: loads: "1.5" is not a whole number`,
		strings.Replace(orders, "112", "0", 1):                  "line 5: loads: it must be 1 or more",
		orders + "    size: lots\n":                             `line 6: size: "lots" is not a size`,
		orders + "    size_rows: 5\n":                           "line 2: size_rows goes with a size",
		orders + "    reading: both\n":                          "line 6: reading: the reading must be",
		orders + "    encoding: klingon\n":                      "line 6: encoding: there is no encoding",
		orders + "    token: secret\n":                          `line 6: there is no field "token"`,
		orders + "---\n" + orders:                               "second document",
		"flow:\n  - name: a\n":                                  `line 1: there is no field "flow"`,
		"flows:\n\t- name: a\n":                                 "line 2",
		"# nothing yet\n":                                       "lists no flows",
	} {
		if _, err := Load(fileOf(t, content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", content, err, want)
		}
	}
}

func TestValuesAreReadAsTheFlagsReadThem(t *testing.T) {
	content := "\uFEFFflows:\r\n- {name: no, source: a.csv, key: null, loads: '1,200', size: 1.5 TB, null: [NA, null, ''], separator: tab}\r\n"
	flows, err := Load(fileOf(t, content))
	want := Flow{Name: "no", Key: "null", Loads: 1200, Size: 1536 * model.GB}
	want.Origin = Origin{Source: "a.csv", Nulls: []string{"NA", "null", ""}, Sheet: spec.TextFormat{Separator: '\t'}}
	if err != nil || !reflect.DeepEqual(flows, []Flow{want}) {
		t.Errorf("got %+v, %v", flows, err)
	}
}

func record(t *testing.T, path string, flow Flow) string {
	t.Helper()
	if _, err := Record(path, flow); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestRecordingKeepsCommentsAndOrder(t *testing.T) {
	path := fileOf(t, `# Owned by analytics.
flows:
  # The big one.
  - source: main.sales.orders
    name: sales
    loads: 112 # since May
    key: order_date
    cap: 4 GB
    size: 1TB # a guess
  - name: orders
    source: other.csv
    key: id
    loads: 3
`)
	record(t, path, Flow{Name: "orders", Origin: Origin{Source: "main.sales.orders"}, Key: "order_date", Loads: 130, Cap: 4 * model.GB, Reading: model.ReadBatches})
	got := record(t, path, Flow{Name: "orders", Origin: Origin{Source: "x.y.orders"}, Key: "id", Loads: 9})
	want := `# Owned by analytics.
flows:
  # The big one.
  # a guess
  - source: main.sales.orders
    name: sales
    loads: 130 # since May
    key: order_date
    cap: 4 GB
    reading: batches
  - name: orders
    source: other.csv
    key: id
    loads: 3
  - name: orders_2
    source: x.y.orders
    key: id
    loads: 9
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestARecordedFlowReadsBackTheSame(t *testing.T) {
	flow := Flow{
		Name: "a: b", Key: "# true", Loads: 7, Derive: []string{"# true=(x || ': ')"}, Size: 12345, SizeRows: 10, Cap: 2 * model.GB, Reading: model.ReadValues, Clock: "~",
		Origin: Origin{Source: "*.csv", Query: "SELECT *\n  FROM source -- all ", Nulls: []string{"", "null", " "}, Sheet: spec.TextFormat{Encoding: "utf-16", Separator: '\t', Quote: spec.NoQuote, Escape: '\\', NoHeader: true}, Profile: "1e3"},
	}
	for _, start := range []string{"", "# mine", "flows:\n", "flows: [] # mine\n", "---\n# mine\n"} {
		path := fileOf(t, start)
		written := record(t, path, flow)
		got, err := Load(path)
		if err != nil || !reflect.DeepEqual(got, []Flow{flow}) || strings.Contains(start, "mine") != strings.Contains(written, "mine") {
			t.Errorf("from %q, wrote\n%s\nand read %+v, %v", start, written, got, err)
		}
	}
}

func TestAFileThatCantBeUpdatedIsLeftAlone(t *testing.T) {
	shared := strings.Replace(orders, "112", "&n 112", 1) + "  - {name: b, source: b, key: k, loads: *n}\n"
	for _, content := range []string{orders + "    lods: 3\n", shared} {
		path := fileOf(t, content)
		_, err := Record(path, Flow{Name: "orders", Origin: Origin{Source: "main.sales.orders"}, Key: "id", Loads: 1})
		if after, _ := os.ReadFile(path); err == nil || string(after) != content {
			t.Errorf("got %v, and\n%s", err, after)
		}
	}
}
