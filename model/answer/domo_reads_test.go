package answer

import (
	"fmt"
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
		got := judge(r, p).Reads()
		if fmt.Sprintf("%.1f %.0f", got.Times, got.Bytes/float64(model.GB)) != fmt.Sprintf("%.1f %.0f", c.want, 90*c.want) {
			t.Errorf("%d loads of %s read %+v, want %v times", c.loads, c.reading, got, c.want)
		}
	}
}

func TestAWhatIfSizeNeedsTwentyFiles(t *testing.T) {
	for files, want := range map[int64]bool{19: false, 20: true} {
		p := table(spanning("k", 6000, 0.1))
		p.Columns[0].Spread.Files = files
		if !judge(Request{}, p).Reads().Known() || judge(Request{Size: 900 * model.GB}, p).Reads().Known() != want {
			t.Errorf("on %d files, a what-if size should have a figure: %t", files, want)
		}
	}
}

func TestClusteringIsAdvisedOnlyForAScatteredColumn(t *testing.T) {
	computed := spanning("computed", 6000, 1)
	computed.Expr = "hash(k)"
	fewFiles := spanning("few_files", 6000, 0.6) // as three sorted files that overlap a little are
	fewFiles.Spread.Files = 3
	p := table(
		spanning("shuffled", 6000, 1), spanning("sorted", 6000, 0.01), spanning("roughly", 6000, 0.3),
		fewFiles, computed, ofKind(spanning("float", 6000, 1), model.KindFloat),
	)
	for _, key := range p.Names() {
		if got := judge(setting(key, 1000), p).ClusteringHelps(); got != (key == "shuffled") {
			t.Errorf("for %s, it is %t", key, got)
		}
	}
}
