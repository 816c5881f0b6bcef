package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/model/target"
)

// Programs rely on these keys. What is unknown or doesn't exist is null.
type (
	jsonAnswer struct {
		Source      string            `json:"source"`
		Note        string            `json:"note,omitempty"`
		Rows        int64             `json:"rows"`
		SizeBytes   *int64            `json:"size_bytes"`
		SizeSource  *model.SizeOrigin `json:"size_source"`
		CapBytes    int64             `json:"cap_bytes"`
		Growth      float64           `json:"growth"`
		Headroom    float64           `json:"headroom"`
		Reading     model.Reading     `json:"reading"`
		Target      string            `json:"target"`
		BestKey     *string           `json:"best_key"`
		Answer      jsonChoice        `json:"answer"`
		Warnings    []model.Warning   `json:"warnings"`
		Columns     []jsonColumn      `json:"columns"`
		Suggestions []jsonSuggestion  `json:"suggestions"`
		Drift       *jsonDrift        `json:"drift,omitempty"`
		Advice      *jsonAdvice       `json:"advice,omitempty"`
		Snippet     *string           `json:"snippet"`
	}
	jsonChoice struct {
		Key   *string `json:"key"`
		Loads *int64  `json:"loads"`
		Fits  *bool   `json:"fits"`
	}
	jsonColumn struct {
		Name        string          `json:"name"`
		Type        string          `json:"type"`
		Role        *model.Role     `json:"role"`
		Expr        *string         `json:"expr"`
		Verdict     model.Verdict   `json:"verdict"`
		Reason      *string         `json:"reason"`
		NullRows    *int64          `json:"null_rows"`
		Distinct    *int64          `json:"distinct"`
		MaxValues   *int64          `json:"max_values_per_batch"`
		MinLoads    *int64          `json:"min_loads"`
		Recommended *int64          `json:"recommended_loads"`
		SafeBoth    *bool           `json:"safe_both_readings"`
		Warnings    []model.Warning `json:"warnings"`
		At          *jsonAt         `json:"at,omitempty"`
		Target      *jsonRating     `json:"target,omitempty"`
	}
	jsonAt struct {
		Loads          int64  `json:"loads"`
		ValuesPerBatch *int64 `json:"values_per_batch"`
		Batches        *int64 `json:"batches"`
		WorstRows      *int64 `json:"worst_rows"`
		KeyOrderRows   *int64 `json:"key_order_rows"`
		Fits           *bool  `json:"fits"`
	}
	jsonSuggestion struct {
		Key          string           `json:"key"`
		Kind         model.RemedyKind `json:"kind"`
		Inputs       []string         `json:"inputs"`
		Loads        *int64           `json:"loads"`
		Measured     bool             `json:"measured"`
		WorstRows    *int64           `json:"worst_rows"`
		SafeBoth     *bool            `json:"safe_both_readings"`
		Select       string           `json:"select"`
		TileSelect   string           `json:"tile_select"`
		TileEstimate bool             `json:"tile_select_is_estimate"`
		Notes        []string         `json:"notes"`
	}
	jsonDrift struct {
		RowsThen      int64             `json:"rows_then"`
		SizeBytesThen *int64            `json:"size_bytes_then"`
		FittedThen    *bool             `json:"fitted_then"`
		Columns       []jsonColumnDrift `json:"columns"`
	}
	jsonColumnDrift struct {
		Name         string         `json:"name"`
		VerdictThen  *model.Verdict `json:"verdict_then"`
		VerdictNow   *model.Verdict `json:"verdict_now"`
		MinLoadsThen *int64         `json:"min_loads_then"`
		MinLoadsNow  *int64         `json:"min_loads_now"`
		NewNullRows  *int64         `json:"new_null_rows"`
	}
	jsonRating struct {
		Status target.Status `json:"status"`
		Figure string        `json:"figure"`
	}
	jsonAdvice struct {
		Status   target.Status `json:"status"`
		Keys     []string      `json:"keys"`
		Setting  *string       `json:"setting"`
		Headline string        `json:"headline"`
		Facts    []target.Fact `json:"facts"`
	}
)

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

// list makes a nil slice encode as [].
func list[T any](items []T) []T { return append([]T{}, items...) }

// unescapedControls are those that encoding/json leaves as they are.
var unescapedControls = regexp.MustCompile(`[\x{7F}-\x{9F}\x{61C}\x{200E}\x{200F}\x{202A}-\x{202E}\x{2066}-\x{2069}]`)

// JSON is the answer for programs.
func (a Answer) JSON() string {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(a.jsonAnswer()) // valid settings hold no NaN, and nothing else can fail
	return unescapedControls.ReplaceAllStringFunc(b.String(), func(c string) string { return fmt.Sprintf(`\u%04x`, []rune(c)[0]) })
}

func (a Answer) jsonAnswer() jsonAnswer {
	p, s := a.Plan.Profile, a.Plan.Settings
	fits, err := a.Fits()
	out := jsonAnswer{
		Source: p.Source.Name, Note: p.Source.Note, Rows: p.Rows, SizeBytes: nonZero(p.Size.Bytes), SizeSource: when(p.Size.Known(), p.Size.Origin),
		CapBytes: s.Cap, Growth: s.Growth, Headroom: s.Headroom, Reading: s.Reading, Target: "domo",
		Answer: jsonChoice{Fits: when(err == nil, fits)}, Warnings: list(a.warnings()), Suggestions: []jsonSuggestion{},
	}
	if a.Drift != nil {
		out.Drift = a.jsonDrift()
	}
	if a.Target != nil {
		a.addTarget(&out)
		return out
	}
	if best := a.Plan.Best(); best != nil {
		out.BestKey = &best.Name
	}
	if c, loads := a.Choice(); c != nil {
		out.Answer.Key, out.Answer.Loads = &c.Name, nonZero(loads)
	}
	for i := range a.Plan.Candidates {
		out.Columns = append(out.Columns, jsonColumnOf(&a.Plan.Candidates[i], a.Loads))
	}
	for _, s := range Useful(a.Plan) {
		out.Suggestions = append(out.Suggestions, jsonSuggestion{
			Key: s.Name, Kind: s.Remedy.Kind, Inputs: s.Remedy.Inputs, Loads: nonZero(s.Recommended), Measured: s.Measured(),
			WorstRows: when(s.Measured(), s.At(s.Recommended).WorstRows), SafeBoth: when(s.Measured(), s.SafeBoth(s.Recommended)),
			Select: s.Remedy.Select, TileSelect: s.Remedy.TileSelect, TileEstimate: tileIsEstimate(p, s), Notes: RemedyCosts(a.Plan, s),
		})
	}
	return out
}

func jsonColumnOf(c *model.Candidate, loads int64) jsonColumn {
	done, judged := c.State == model.StateDone, c.Verdict != model.SizeUnknown && c.Verdict != model.Failed && c.Verdict != model.Pending
	out := jsonColumn{
		Name: c.Name, Type: c.Type, Role: nonZero(c.Role), Expr: nonZero(c.Expr), Verdict: c.Verdict, Reason: nonZero(Reason(c)),
		NullRows: when(done, c.NullRows), Distinct: when(done, c.Distinct), MaxValues: when(c.Sized, c.MaxValues),
		MinLoads: nonZero(c.MinLoads), Recommended: nonZero(c.Recommended), SafeBoth: when(judged, c.SafeBoth(c.MinLoads)), Warnings: list(c.Warnings()),
	}
	if loads > 0 {
		split := c.At(loads)
		out.At = &jsonAt{
			Loads: loads, ValuesPerBatch: when(done, split.ValuesPerBatch), Batches: when(done, split.Batches),
			WorstRows: when(done, split.WorstRows), Fits: when(judged, split.Fits),
		}
		if batches := c.KeyOrder(split); batches != nil {
			out.At.KeyOrderRows = new(slices.Max(batches))
		}
	}
	return out
}

// addTarget keeps each column's Domo figures, and adds the target's rating and order.
func (a Answer) addTarget(out *jsonAnswer) {
	advice := a.Target.Advice
	out.Target, out.Snippet, out.Answer.Loads = a.Target.About.Name, nonZero(advice.Snippet), when(advice.SettingText == say.Count(advice.Setting), advice.Setting)
	out.Advice = &jsonAdvice{
		Status: advice.Status, Keys: list(advice.Keys), Setting: nonZero(advice.SettingText), Headline: advice.Headline, Facts: list(advice.Facts),
	}
	if len(advice.Keys) > 0 {
		out.Answer.Key = &advice.Keys[0]
		if best := a.Target.Ratings[0]; best.Status == target.OK {
			out.BestKey = &best.Name
		}
	}
	for _, r := range a.Target.Ratings {
		c := jsonColumnOf(r.Candidate, a.Loads)
		c.Target = &jsonRating{Status: r.Status, Figure: r.Figure}
		out.Columns = append(out.Columns, c)
	}
}

func (a Answer) jsonDrift() *jsonDrift {
	then := a.Drift.Then.Profile
	out := &jsonDrift{RowsThen: then.Rows, SizeBytesThen: nonZero(then.Size.Bytes)}
	if c, loads := a.Choice(); c != nil && a.Target == nil {
		if was := a.Drift.Column(c.Name).Then; was != nil && was.Sized {
			out.FittedThen = new(was.At(loads).Fits)
		}
	}
	for _, c := range a.Drift.Columns {
		column := jsonColumnDrift{Name: c.Name, NewNullRows: when(c.Comparable(), c.NewNulls())}
		if c.Then != nil {
			column.VerdictThen, column.MinLoadsThen = &c.Then.Verdict, nonZero(c.Then.MinLoads)
		}
		if c.Now != nil {
			column.VerdictNow, column.MinLoadsNow = &c.Now.Verdict, nonZero(c.Now.MinLoads)
		}
		out.Columns = append(out.Columns, column)
	}
	return out
}
