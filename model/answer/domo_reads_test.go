package answer

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"skewscope/model"
)

// spanning is an even column whose files each span a share of its values.
func spanning(name string, values int64, span float64) model.Column {
	c := even(name, model.KindInteger, values)
	c.Spread = &model.Spread{Span: span, Files: 500}
	return c
}

// lumpy has one heavy value among light ones. The heavier that is, the more loads it takes.
func lumpy(name string, heavyRows int64, span float64) model.Column {
	c := spanning(name, 1, span)
	c.Histogram = model.Histogram{{Rows: heavyRows, Values: 1}, {Rows: 1000, Values: (tableRows - heavyRows) / 1000}}
	return c
}

func TestReadsMoveWithTheLoads(t *testing.T) {
	p := table(spanning("k", 6000, 0.1))
	for _, c := range []struct {
		loads   int64
		reading model.Reading
		want    float64
	}{{1, model.ReadBatches, 1}, {100, model.ReadBatches, 10.9}, {100, model.ReadValues, 6.9}, {1e6, model.ReadBatches, 600.9}} {
		r := setting("k", c.loads)
		r.Reading = c.reading
		got := ask(r, p).Reads()
		if fmt.Sprintf("%.1f %.0f", got.Times, got.Bytes/float64(model.GB)) != fmt.Sprintf("%.1f %.0f", c.want, 90*c.want) {
			t.Errorf("%d loads of %s read %+v, want %v times", c.loads, c.reading, got, c.want)
		}
	}
}

func TestAWhatIfSizeNeedsTwentyFiles(t *testing.T) {
	for files, want := range map[int64]bool{19: false, 20: true} {
		p := table(spanning("k", 6000, 0.1))
		p.Columns[0].Spread.Files = files
		if !ask(Request{}, p).Reads().Known() || ask(Request{Size: 900 * model.GB}, p).Reads().Known() != want {
			t.Errorf("on %d files, a what-if size should have a figure: %t", files, want)
		}
	}
}

func TestRankingByReads(t *testing.T) {
	shuffled := spanning("shuffled", 6000, 1) // 28 loads
	floating := lumpy("float", 120_000, 0)
	floating.Kind = model.KindFloat
	for _, c := range []struct {
		name, want, drawback string
		others               []model.Column
	}{
		{"a quarter of the reads", "sorted shuffled", "reads 28 times as much", []model.Column{lumpy("sorted", 120_000, 0)}},
		{"over a quarter", "shuffled rough", "", []model.Column{lumpy("rough", 120_000, 0.15)}},
		{"over four times the loads", "shuffled sorted", "", []model.Column{lumpy("sorted", 190_000, 0)}},
		{"a caution", "shuffled float", "", []model.Column{floating}},
		{"no figure", "shuffled unknown", "", []model.Column{even("unknown", model.KindInteger, 40)}},
		{"no chain of savings passes four times", "rough shuffled sorted", "reads 4.6 times as much",
			[]model.Column{lumpy("rough", 120_000, 0.09), lumpy("sorted", 190_000, 0)}},
	} {
		a := ask(Request{}, table(append(c.others, shuffled)...))
		var drawback string
		if rival := a.Rival(); rival != nil {
			drawback = rival.Drawback
		}
		if got := names(a.Columns); got != c.want || drawback != c.drawback || a.Key != a.Best() {
			t.Errorf("%s: ranked %s, and the rival %q", c.name, got, drawback)
		}
	}
}

// Whatever order the columns come in, the best is the same, and beats the key that it displaced.
func TestRankingByReadsIsConsistent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var columns []model.Column
		for i, heavy := range random.Perm(19)[:6] {
			columns = append(columns, lumpy(fmt.Sprint("c", i), int64(heavy+2)*10_000, 1/float64(1+random.IntN(100))))
		}
		a := ask(Request{}, table(slices.Clone(columns)...))
		slices.Reverse(columns)
		if got, want := names(ask(Request{}, table(columns...)).Columns), names(a.Columns); got != want {
			t.Fatalf("ranked %s, and then %s", want, got)
		}
		rival := a.Rival()
		if rival != nil && rival.ReadsMore && (a.Key.Cost() > 4*rival.Cost() || 4*a.Reads().Times > rival.OwnReads().Times) {
			t.Fatalf("%s doesn't beat %s", a.Key.Name, rival.Name)
		}
	}
}

func TestTheKeyToBeatIsWeighed(t *testing.T) {
	leader := spanning("leader", 150, 1)
	leader.Role = model.RoleClustering
	p := uneven(table(leader, spanning("leanest", 6000, 1), spanning("sorted", 100, 0)), "leanest", "sorted")
	a := Of(Request{}, Evidence{Profile: p, Live: true})
	weighs := func(q model.Question) bool { return q.Kind == model.AskWeights && q.Columns[0] == "leader" }
	if a.Best().Name != "sorted" || !slices.ContainsFunc(a.Missing(), weighs) {
		t.Errorf("ranked %s, and lacks %v", names(a.Columns), a.Missing())
	}
}

func TestClusterBy(t *testing.T) {
	computed := spanning("computed", 6000, 1)
	computed.Expr = "hash(k)"
	p := table(spanning("shuffled", 6000, 1), spanning("sorted", 6000, 0.01), computed)
	for key, want := range map[string]string{"shuffled": "shuffled", "sorted": "", "computed": ""} {
		if got := ask(setting(key, 1000), p).ClusterBy(); got != want {
			t.Errorf("for %s, cluster by %q", key, got)
		}
	}
}
