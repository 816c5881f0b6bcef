package report

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"skewscope/model/say"
)

// side is the width and height of the square that paths are drawn in. The square is stretched
// to fit, while text is placed by percentages, so that it keeps its size on a phone.
const side = 1000

// samples is how many stretches a path is drawn in.
const samples = 120

// figure is a series at one scale, ready to draw.
type figure struct {
	ID    int
	Shown bool

	Title, Legend  string
	Across         string
	XTicks, YTicks []label

	Area, Line string // paths
	Cap        *label
	CapOnLeft  bool // its label, to keep clear of a rising curve
	Guide      *guide
	Future     string // where the forecast starts, if there is one

	MarkShape string // a class in the style sheet
	Mark      string // the path that follows the slider

	place int // among the key's charts
	scale scale
}

// label is text at a place along one axis.
type label struct{ At, Text string }

// guide is an upright line with a label, on whichever side has more room.
type guide struct {
	label
	Leftward bool
}

// plane maps figures to places in a chart.
type plane struct{ x, y axis }

// scale tells planes apart.
type scale struct{ left, right, top float64 }

func (p plane) scale() scale { return scale{p.x.from, p.x.to, p.y.to} }

func planeOf(s Series) plane {
	p := plane{x: countAxis(float64(s.Last))}
	if s.Shape == Timeline {
		p.x = dayAxis(s.Days, int(s.First), int(s.Last))
	}
	top := s.Top
	if top == 0 {
		top = s.Peak(s.First, s.Last)
	}
	if capInView := s.Shape != Bars || 2*top > s.Cap; capInView {
		top = max(top, 1.1*s.Cap)
	}
	p.y = byteAxis(top)
	if s.Cap == 0 {
		p.y = countAxis(top)
	}
	return p
}

func (p plane) figure(s Series) figure {
	f := figure{Title: s.Title, Legend: s.Legend, Across: s.Across, scale: p.scale()}
	for _, t := range p.x.ticks {
		f.XTicks = append(f.XTicks, label{percent(p.x.share(t.value)), t.label})
	}
	for _, t := range p.y.ticks {
		f.YTicks = append(f.YTicks, p.level(t.value, t.label))
	}
	if s.Cap > 0 && s.Cap <= p.y.to {
		f.Cap = new(p.level(s.Cap, "cap "+say.Bytes(s.Cap)))
		rises := s.Peak(s.First, s.First) < s.Peak(s.Last, s.Last)
		f.CapOnLeft = rises && p.y.share(s.Cap) > 0.25
	}
	if s.Edge != nil && s.Edge.X > 0 && s.Edge.X < s.Last {
		share := p.x.share(float64(s.Edge.X))
		f.Guide = &guide{label: label{percent(share), s.Edge.Label}, Leftward: share > 0.6}
	}
	switch s.Shape {
	case Curve:
		f.MarkShape = "dot"
		f.Line = p.line(s, samples)
	case Timeline:
		f.MarkShape = "trace"
		f.Future = percent(p.x.share(0))
	default:
		f.MarkShape = "band"
		f.Area = p.steps(s)
	}
	return f
}

// mark is the part of a series that depends on the loads.
func (p plane) mark(s Series) string {
	const thinnestBand = 8
	switch {
	case s.Shape == Timeline:
		return p.line(s, samples/3) // there is one for every stop
	case s.Shape != Curve && s.Batch > 0:
		return fmt.Sprintf("M0 0H%dV%dH0Z", max(thinnestBand, int(side*p.x.share(float64(s.Batch)))), side)
	case s.Dot != nil:
		return "M" + p.place(*s.Dot) + "h.01" // a stroke too short to be more than its round ends
	}
	return ""
}

func (p plane) level(y float64, text string) label { return label{percent(1 - p.y.share(y)), text} }

// place lets a point lie well above the chart, so that a line leaves it at the right slope.
func (p plane) place(at Point) string {
	x := math.Round(side * p.x.share(float64(at.X)))
	y := math.Round(side * (1 - min(100, p.y.share(at.Y))))
	return fmt.Sprintf("%d %d", int(x), int(y))
}

// line is exact on either side of where a series passes the cap, and on a timeline's newest day.
func (p plane) line(s Series, stretches int) string {
	over := func(x int64) bool { return s.Peak(x, x) >= s.Cap }
	crossing := s.First + int64(sort.Search(int(s.Last-s.First), func(i int) bool { return over(s.First+int64(i)) != over(s.First) }))
	var places []string
	for _, x := range spread(s.First, s.Last, stretches, 0, crossing-1, crossing) {
		places = append(places, p.place(Point{x, s.Peak(x, x)}))
	}
	return "M" + strings.Join(slices.Compact(places), " ")
}

// steps fills under bars. Each step is as high as its tallest, so that no spike is lost.
func (p plane) steps(s Series) string {
	var places []string
	bounds := spread(s.First-1, s.Last, samples)
	for i, end := range bounds[1:] {
		peak := s.Peak(bounds[i]+1, end)
		places = append(places, p.place(Point{bounds[i], peak}), p.place(Point{end, peak}))
	}
	return fmt.Sprintf("M%sV%dH0Z", strings.Join(slices.Compact(places), " "), side)
}

// spread picks evenly spaced whole numbers from first to last, and adds any of some others that lie between.
func spread(first, last int64, gaps int, others ...int64) []int64 {
	picked := []int64{last}
	for i := range gaps {
		picked = append(picked, first+int64(float64(last-first)*float64(i)/float64(gaps)))
	}
	for _, n := range others {
		if n >= first && n <= last {
			picked = append(picked, n)
		}
	}
	slices.Sort(picked)
	return slices.Compact(picked)
}
