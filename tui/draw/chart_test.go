package draw

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestNoSpikeVanishes(t *testing.T) {
	for _, width := range []int{1, 7, 60, 364, 365, 366, 729, 730, 1000} {
		for at := range 365 {
			values := make([]float64, 365)
			values[at] = 100
			if slices.Max(Cells(365, width, func(from, to int64) float64 { return slices.Max(values[from:to]) })) != 100 {
				t.Fatalf("the spike at %d is lost in %d cells", at, width)
			}
		}
	}
}

func TestPointIsExactPast64Bits(t *testing.T) {
	if got := Point(300, 1<<60, 300); got != 1<<60 {
		t.Errorf("got %d", got)
	}
}

func TestChartsHaveTheirExactSize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		width, height, scale := random.IntN(40), random.IntN(12), []float64{0, 1, 1e-9, 1e18}[random.IntN(4)]
		cells := make([]float64, width)
		for i := range cells {
			cells[i] = scale * float64(random.IntN(3))
		}
		limit := float64(random.IntN(3))
		for _, plot := range []Plot{
			Bars{Cells: cells, Limit: limit, Pinned: random.IntN(2) == 0, Log: random.IntN(2) == 0}.Draw(height),
			Curve{Cells: cells, Limit: limit, LimitLabel: "cap", Mark: random.IntN(40), MarkValue: scale, Top: limit}.Draw(height),
		} {
			if len(plot.Lines) != height || slices.ContainsFunc(plot.Lines, func(l string) bool { return utf8.RuneCountInString(l) != width }) {
				t.Fatalf("want %d×%d of %v, got %q", width, height, cells, plot.Lines)
			}
		}
		if got := Gauge(scale, 1, width, Pens{}); utf8.RuneCountInString(got) != width {
			t.Fatalf("want a gauge of %d, got %q", width, got)
		}
	}
}

func TestOnlyABarThatReachesTheLimitCrossesItsLine(t *testing.T) {
	got := Bars{Cells: []float64{1, 50, 999_999, 1e6, gap, 1.4e6}, Limit: 1e6, Pinned: true}.Draw(3).Lines
	if want := []string{"┄┄┄▁┄▇", "  ██ █", "▁▁██ █"}; !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestASecondCurveGivesWayToTheFirst(t *testing.T) {
	got := Curve{Cells: []float64{0, 0, 0, 0}, Other: []float64{3, 2, 1, 0}, Top: 2, Mark: -1}.Draw(3).Lines
	if want := []string{" ═╗ ", "  ╚╗", "────"}; !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestTheTallestBarReachesTheTopOfTheAxis(t *testing.T) {
	plot := Bars{Cells: []float64{10, 1}, Limit: 4}.Draw(4)
	if want := []string{"█ ", "█ ", "█┄", "█▄"}; plot.Top != 10 || !slices.Equal(plot.Lines, want) {
		t.Errorf("got %v and %q", plot.Top, plot.Lines)
	}
}

func TestACurveOffTheTopSaysSo(t *testing.T) {
	got := Curve{Cells: []float64{9, 5, 1, 0}, Top: 2, Mark: -1}.Draw(3).Lines
	if want := []string{" ↑╮ ", "  ╰╮", "   ╰"}; !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestGaugeIsToScaleOnBothSidesOfTheLimit(t *testing.T) {
	for value, want := range map[float64]string{
		1: "█········┃", 999: "█████████┃", 1000: "████████┃█", 1400: "███████┃██", 5000: "██┃███████", 1e9: "┃█████████",
	} {
		if got := Gauge(value, 1000, 10, Pens{}); got != want {
			t.Errorf("%v: got %q, want %q", value, got, want)
		}
	}
}

func TestTheLimitHidesNoPartOfACurve(t *testing.T) {
	got := Curve{Cells: []float64{0, 1, 1, 2, 2, 2}, Limit: 1, Mark: 5, MarkValue: 2}.Draw(3).Lines
	if want := []string{"   ╭─●", "┄╭─╯┄┄", "─╯    "}; !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestBarsFarOverTheLimitStillDiffer(t *testing.T) {
	got := Bars{Cells: []float64{188, 50, 35, 27}, Limit: 4, Pinned: true}.Draw(3).Lines
	if want := []string{"█   ", "█   ", "█▇▅▄"}; !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}
