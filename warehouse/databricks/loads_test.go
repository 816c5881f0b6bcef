package databricks_test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
)

// tile runs loads as Domo's tile would: each is its SELECT, filtered to a list of the key's values.
type tile struct {
	engine      warehouse.Engine
	key         *model.Column
	selectsFrom string
}

// values gives the key's values in order, as literals, and the rows of each.
func (l tile) values(t *testing.T) (ordered []string, rows map[string]int64) {
	name := sqltext.Databricks.Name(l.key.Name)
	result, err := l.engine.Query(t.Context(), fmt.Sprintf("SELECT CAST(%[1]s AS STRING) AS v, count(*) FROM (%[2]s) GROUP BY %[1]s ORDER BY %[1]s", name, l.selectsFrom))
	must(t, err)
	rows = make(map[string]int64)
	for _, row := range result.Rows {
		literal := fmt.Sprintf("CAST(%s AS %s)", sqltext.Databricks.Text(row[0].String), l.key.Type)
		ordered = append(ordered, literal)
		var n int64
		_, err := fmt.Sscan(row[1].String, &n)
		must(t, err)
		rows[literal] = n
	}
	return ordered, rows
}

// start is what each of its loads starts with.
func (l tile) start() string { return "SELECT * /* by " + l.key.Name + " */" }

// load returns the ids that arrive.
func (l tile) load(t *testing.T, values []string) (ids []string) {
	result, err := l.engine.Query(t.Context(), fmt.Sprintf("%s FROM (%s) WHERE %s IN (%s)",
		l.start(), l.selectsFrom, sqltext.Databricks.Name(l.key.Name), strings.Join(values, ", ")))
	must(t, err)
	for _, row := range result.Rows {
		ids = append(ids, result.Get(row, "id"))
	}
	return ids
}

func TestTheLoadsAreAsPromised(t *testing.T) {
	onSpark(t)
	// Notes give each file more data than footer, as a real one has. The batches don't end just where files do, which the estimate can't know.
	exec(t, "CREATE TABLE loaded USING delta PARTITIONED BY (region) AS SELECT *, sha2(CAST(id AS STRING), 512) AS note FROM ("+sales(0, 33000, 11)+")")
	engine, _ := sparkTable(t, "loaded")
	s := scan(t, engine, answer.Spec{
		Columns: []string{"region", "day", "account"},
		Derive:  []string{"hashed=pmod(xxhash64(id), 25)", "cut=" + sqltext.Databricks.UTCDay("instant")},
	})
	p := s.Profile()
	request := answer.Request{Cap: p.Size.Bytes * 2 / 5, Clock: "none", NoWeigh: true}
	for _, name := range p.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := answer.Of(request.WithKey(name), answer.Evidence{Profile: p})
			if !a.Verdict.Passes() {
				t.Fatalf("the verdict is %+v", a.Verdict)
			}
			checkLoads(t, a, tile{engine, a.Key.Column, cmp.Or(a.TileSelect(a.Key), "SELECT * FROM loaded")})
		})
	}
}

func checkLoads(t *testing.T, a *answer.Answer, l tile) {
	promised := a.Key.At(a.Loads)
	values, rows := l.values(t)
	arrivals := make(map[string]int)
	var sizes []int64
	for batch := range slices.Chunk(values, int(promised.ValuesPerBatch)) {
		ids := l.load(t, batch)
		sizes = append(sizes, int64(len(ids)))
		for _, id := range ids {
			arrivals[id]++
		}
	}
	if most := slices.Max(slices.Collect(maps.Values(arrivals))); int64(len(arrivals)) != a.Plan.Profile.Rows || most != 1 {
		t.Errorf("%d of %d rows arrived, up to %d times", len(arrivals), a.Plan.Profile.Rows, most)
	}
	if want := a.Key.KeyOrder(promised); !slices.Equal(sizes, want) {
		t.Errorf("the batches have %v rows, want %v", sizes, want)
	}

	read, err := lab.spark.BytesRead(l.start())
	must(t, err)
	times, estimate := float64(read)/float64(a.Plan.Profile.Size.Bytes), a.Key.Reads(a.Loads).Times
	t.Logf("%d batches read the table %.2f times, for an estimate of %.2f", len(sizes), times, estimate)
	if math.Abs(times-estimate) > estimate/4 {
		t.Error("that is over a quarter off")
	}

	slices.SortFunc(values, func(x, y string) int { return cmp.Compare(rows[y], rows[x]) })
	if worst := len(l.load(t, values[:promised.ValuesPerBatch])); int64(worst) != promised.WorstRows {
		t.Errorf("the heaviest values together have %d rows, want %d", worst, promised.WorstRows)
	}
}
