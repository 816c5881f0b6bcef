package format

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"time"

	"skewscope/model"
	"skewscope/tui/internal/answer"
	"skewscope/tui/internal/request"
	"skewscope/tui/internal/wording"
)

// JSON is the answer for programs.
func JSON(a *answer.Answer) string {
	p := a.Plan.Profile
	s := a.Plan.Settings
	out := jsonAnswer{
		Source:        p.Source.Name,
		Note:          p.Source.Note,
		Rows:          p.Rows,
		SizeBytes:     nonZero(p.Size.Bytes),
		SizeSource:    when(p.Size.Known(), p.Size.Origin),
		CapBytes:      s.Cap,
		Growth:        s.Growth,
		Headroom:      s.Headroom,
		Reading:       s.Reading,
		ReadingSource: cmp.Or(a.Request.ReadingSource, request.ByDefault),
		Target:        a.About.Name,
		Answer:        jsonChoice{Fits: fits(a.Outcome)},
		Warnings:      list(a.Warnings),
		Suggestions:   []jsonSuggestion{},
	}
	if p.Widths.Known() {
		out.RowBytes = &jsonRowBytes{Mean: p.Widths.Mean(), Max: p.Widths.Max}
	}
	if a.Key != nil {
		out.Answer.Key = &a.Key.Name
	}
	if a.Change != nil {
		out.Drift = jsonDriftOf(a.Drift, a.Change)
	}
	bodyOf(a).fillJSON(&out)
	return Encode(out)
}

// unescapedControls are those that encoding/json leaves as they are.
var unescapedControls = regexp.MustCompile(`[\x{7F}-\x{9F}\x{61C}\x{200E}\x{200F}\x{202A}-\x{202E}\x{2066}-\x{2069}]`)

// Encode writes indented JSON that can't steer a terminal.
func Encode[T any](value T) string {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // valid settings hold no NaN, and nothing else can fail
	return unescapedControls.ReplaceAllStringFunc(b.String(), func(c string) string { return fmt.Sprintf(`\u%04x`, []rune(c)[0]) })
}

func when[T any](known bool, v T) *T {
	if !known {
		return nil
	}
	return &v
}

func nonZero[T comparable](v T) *T {
	var zero T
	return when(v != zero, v)
}

// Date is null for the zero time.
func Date(t time.Time) *string { return when(!t.IsZero(), t.Format(time.DateOnly)) }

func fits(o answer.Outcome) *bool { return when(o != answer.Unknown, o == answer.Fits) }

// list makes a nil slice encode as [].
func list[T any](items []T) []T { return append([]T{}, items...) }

// jsonColumnOf adds the figures at some loads, unless those are 0.
func jsonColumnOf(p *model.Profile, c *model.Candidate, loads int64) jsonColumn {
	done := c.State == model.StateDone
	judged := !slices.Contains([]model.Fitness{model.SizeUnknown, model.Failed, model.Pending}, c.Fitness)
	out := jsonColumn{
		Name:        c.Name,
		Type:        c.Type,
		Role:        nonZero(c.Role),
		Expr:        nonZero(c.Expr),
		Verdict:     c.Fitness,
		Reason:      nonZero(wording.Reason(c)),
		NullRows:    when(done, c.NullRows),
		NotNull:     c.NotNull,
		Distinct:    when(done, c.Distinct),
		MaxValues:   when(c.Sized, c.MaxValues),
		MinLoads:    nonZero(c.MinLoads),
		GuideLoads:  nonZero(c.GuideLoads()),
		Weighed:     done && p.Widths.Known() && !c.Unweighed,
		Recommended: nonZero(c.Recommended),
		SafeBoth:    proven(c, judged, c.SafeBoth(c.MinLoads)),
		Warnings:    list(c.Warnings()),
	}
	if loads == 0 {
		return out
	}
	split := c.At(loads)
	out.At = &jsonAt{
		Loads:          loads,
		ValuesPerBatch: when(done, split.ValuesPerBatch),
		Batches:        when(done, split.Batches),
		WorstRows:      when(done, split.WorstRows),
		WorstBytes:     when(c.Sized, wholeBytes(split.WorstBytes)),
		DecodedBytes:   nonZero(wholeBytes(answer.DecodedBytes(p, c, split))),
		Fits:           proven(c, judged, split.Fits),
	}
	if sizes := c.KeyOrderBytes(split); sizes != nil {
		out.At.KeyOrderBytes = new(wholeBytes(slices.Max(sizes)))
	}
	if batches := c.KeyOrder(split); batches != nil {
		out.At.KeyOrderRows = new(slices.Max(batches))
	}
	return out
}

// proven is null for a fit that rests on rows alone.
func proven(c *model.Candidate, judged, fits bool) *bool {
	doubtful := fits && c.Unweighed
	return when(judged && !doubtful, fits)
}

// wholeBytes rounds down, so that a batch that fits is under the cap.
func wholeBytes(bytes float64) int64 { return int64(min(bytes, 1<<62)) }

func jsonSuggestionOf(plan *model.Plan, s *model.Suggestion) jsonSuggestion {
	return jsonSuggestion{
		Key:          s.Name,
		Kind:         s.Remedy.Kind,
		Inputs:       s.Remedy.Inputs,
		Loads:        nonZero(s.Recommended),
		Measured:     s.Measured(),
		WorstRows:    when(s.Measured(), s.At(s.Recommended).WorstRows),
		SafeBoth:     proven(&s.Candidate, s.Measured(), s.SafeBoth(s.Recommended)),
		Select:       s.Remedy.Select,
		TileSelect:   s.Remedy.TileSelect,
		TileEstimate: answer.CostsOf(plan, s).Estimate(),
		Notes:        wording.RemedyCosts(plan, s),
	}
}

func jsonDriftOf(d *model.Drift, change *answer.Change) *jsonDrift {
	then := d.Then.Profile
	out := &jsonDrift{RowsThen: then.Rows, SizeBytesThen: nonZero(then.Size.Bytes)}
	if f := change.Answered; f != nil {
		out.FittedThen = fits(f.Was)
	}
	if f := change.Former; f != nil {
		out.BestThen = &jsonFormer{Key: f.Name, Loads: f.Loads, FitsNow: fits(f.Is)}
	}
	for _, c := range d.Columns {
		column := jsonColumnDrift{Name: c.Name, NewNullRows: when(c.Comparable(), c.NewNulls())}
		if c.Then != nil {
			column.VerdictThen = &c.Then.Fitness
			column.MinLoadsThen = nonZero(c.Then.MinLoads)
		}
		if c.Now != nil {
			column.VerdictNow = &c.Now.Fitness
			column.MinLoadsNow = nonZero(c.Now.MinLoads)
		}
		out.Columns = append(out.Columns, column)
	}
	return out
}
