package report

import (
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/doubt"
)

func jsonAnswerOf(a *answer.Answer) jsonAnswer {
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
		ReadingSource: a.Request.ReadingSource(),
		Target:        a.About.Name,
		Answer:        jsonChoiceOf(a),
		Warnings:      list(a.Warnings),
		Suggestions:   []jsonSuggestion{},
		Split:         jsonSplitOf(a.Split),
	}
	if p.Widths.Known() {
		out.RowBytes = &jsonRowBytes{Mean: p.Widths.Mean(), Max: p.Widths.Max}
	}
	if a.Drift != nil {
		out.Drift = jsonDriftOf(a)
	}
	if a.About.Batches {
		out.addBatches(a)
	} else {
		out.addAdvice(a)
	}
	return out
}

func jsonChoiceOf(a *answer.Answer) jsonChoice {
	out := jsonChoice{Fits: jsonFits(a.Verdict), Outcome: a.Verdict.Outcome, Cause: a.Verdict.Cause}
	if a.Key != nil {
		out.Key = &a.Key.Name
		out.Select = nonZero(a.Select(a.Key))
	}
	if hasNumber := !a.About.Named && (a.Key != nil || !a.About.Batches); hasNumber {
		out.Loads = nonZero(a.Loads)
	}
	if !a.About.Batches {
		return out
	}
	out.PerBatch = when(a.Loads > 0 && a.Batching.ValuesPerBatch > 0, a.Batching.ValuesPerBatch)
	out.Clock = nonZero(a.Future.Clock)
	if table := a.Future.Table; table != nil {
		out.GrowthSource = &table.Source
	}
	out.Reads = jsonReads(a.Reads())
	if a.Verdict.FitsToday() {
		out.HoldsUntil = jsonDate(a.HoldsUntil())
		out.DaysLeft = when(a.Key.Path != nil, a.DaysLeft)
		out.Room = new(a.Key.Room(a.Batching))
	}
	if a.Key != nil && a.Key.Path != nil {
		out.ForAYear = nonZero(a.LoadsForAYear(a.Key))
		out.Rising = []jsonRiser{}
		for _, r := range a.Key.Path.Risers() {
			out.Rising = append(out.Rising, jsonRiser{Value: when(!r.Unnamed, r.Label), Share: r.Share, RecentShare: r.RecentShare})
		}
	}
	return out
}

func jsonFitsToday(v answer.Verdict) *bool {
	return when(v.FitsToday() || v.Outcome == answer.Fails, v.FitsToday())
}

func jsonFits(v answer.Verdict) *bool { return when(v.Outcome != answer.Unknown, v.Passes()) }

func (out *jsonAnswer) addBatches(a *answer.Answer) {
	if best := a.Best(); best != nil {
		out.BestKey = &best.Name
	}
	for _, r := range a.Columns {
		c := jsonColumnOf(a.Plan.Profile, r.Key)
		if a.Request.Loads > 0 {
			c.At = jsonAtOf(a.Study, r.Key, a.Request.Loads)
		}
		out.Columns = append(out.Columns, c)
	}
	for _, s := range a.Useful() {
		out.Suggestions = append(out.Suggestions, jsonSuggestionOf(a.Study, s.Key))
	}
}

// addAdvice keeps each column's figures for Domo, and adds the tool's own rating and order.
func (out *jsonAnswer) addAdvice(a *answer.Answer) {
	out.Snippet = nonZero(a.Snippet)
	out.Advice = &jsonAdvice{
		Status: jsonStatuses[a.Verdict.Outcome], Keys: list(a.Keys), Setting: nonZero(a.LoadsText), Headline: a.Verdict.Reason, Facts: list(a.Facts),
	}
	if a.Key != nil && a.Rows[0].Verdict.Passes() {
		out.BestKey = &a.Rows[0].Name
	}
	for _, r := range a.Rows {
		c := jsonColumnOf(a.Plan.Profile, r.Key)
		c.Target = &jsonRating{Status: jsonStatuses[r.Verdict.Outcome], Figure: r.Figure}
		out.Columns = append(out.Columns, c)
	}
}

func jsonColumnOf(p *model.Profile, key *answer.Key) jsonColumn {
	done := key.Measured()
	return jsonColumn{
		Name:        key.Name,
		Type:        key.Type,
		Role:        nonZero(key.Role),
		Expr:        nonZero(key.Expr),
		Verdict:     key.Fitness,
		Reason:      nonZero(Unfit(key.Candidate)),
		NullRows:    when(done, key.NullRows),
		NotNull:     key.NotNull,
		Distinct:    when(done, key.Distinct),
		MaxValues:   when(key.Sized, key.MaxValues),
		MinLoads:    nonZero(key.MinLoads),
		GuideLoads:  nonZero(key.GuideLoads()),
		Weighed:     done && p.Widths.Known() && !key.Unweighed,
		Recommended: nonZero(key.Recommended),
		Reads:       jsonReads(key.OwnReads()),
		SafeBoth:    jsonSafeBoth(key, key.MinLoads),
		Warnings:    list(keyWarnings(key)),
	}
}

// keyWarnings lists what to know before using a key at its recommended loads.
func keyWarnings(key *answer.Key) doubt.List {
	all := key.Cautions()
	switch {
	case key.Fitness != model.Usable:
	case key.Unweighed:
		all = append(all, doubt.Warn(doubt.Unweighed, "It has not been weighed, so these figures are by rows alone, and it may need more loads."))
	case key.Misread(key.Loads()) != nil:
		all = append(all, doubt.Warn(doubt.OtherReading, "%s", doubt.Words(Misreading(key.Misread(key.Loads())))))
	}
	return all
}

// jsonSafeBoth is null for a key that was not judged, and for a fit that rests on rows alone.
func jsonSafeBoth(key *answer.Key, loads int64) *bool {
	judged := !slices.Contains([]model.Fitness{model.SizeUnknown, model.InDoubt, model.Failed, model.Pending}, key.Fitness)
	safe := key.SafeBoth(loads)
	doubtful := safe && key.Unweighed
	return when(judged && !doubtful, safe)
}

func jsonAtOf(s *answer.Study, key *answer.Key, loads int64) *jsonAt {
	done := key.Measured()
	batching := key.At(loads)
	out := &jsonAt{
		Loads:          loads,
		ValuesPerBatch: when(done, batching.ValuesPerBatch),
		Batches:        when(done, batching.Batches),
		WorstRows:      when(done, batching.WorstRows),
		WorstBytes:     when(key.Sized, wholeBytes(batching.WorstBytes)),
		DecodedBytes:   nonZero(wholeBytes(s.DecodedBytes(key, batching))),
		Reads:          jsonReads(key.Reads(loads)),
		Fits:           jsonFits(s.VerdictAt(key, loads)),
	}
	if sizes := key.KeyOrderBytes(batching); sizes != nil {
		out.KeyOrderBytes = new(wholeBytes(slices.Max(sizes)))
	}
	if batches := key.KeyOrder(batching); batches != nil {
		out.KeyOrderRows = new(slices.Max(batches))
	}
	return out
}

// wholeBytes rounds down, so that a batch that fits is under the cap.
func wholeBytes(bytes float64) int64 { return int64(min(bytes, 1<<62)) }

func jsonSuggestionOf(s *answer.Study, key *answer.Key) jsonSuggestion {
	return jsonSuggestion{
		Key:          key.Name,
		Kind:         key.Suggestion.Kind,
		Inputs:       key.Suggestion.Inputs,
		Loads:        nonZero(key.Recommended),
		Measured:     key.Measured(),
		WorstRows:    when(key.Measured(), key.At(key.Recommended).WorstRows),
		SafeBoth:     jsonSafeBoth(key, key.Recommended),
		Select:       key.Suggestion.Select,
		TileSelect:   key.Suggestion.TileSelect,
		TileEstimate: s.Costs(key).Estimate(),
		Notes:        SuggestionCosts(s, key),
	}
}

func jsonDriftOf(a *answer.Answer) *jsonDrift {
	then := a.Drift.Then
	out := &jsonDrift{RowsThen: then.Rows, SizeBytesThen: nonZero(then.Size.Bytes)}
	if f := a.Fate; f != nil {
		out.FittedThen = jsonFitsToday(f.Was)
	}
	if f := a.Former; f != nil {
		out.BestThen = &jsonFormer{Key: f.Name, Loads: f.Loads, FitsNow: jsonFitsToday(f.Is)}
	}
	for _, c := range a.Drift.Columns {
		out.Columns = append(out.Columns, jsonColumnDriftOf(a, c))
	}
	out.Grown = []jsonGrown{}
	for _, v := range a.Grown() {
		out.Grown = append(out.Grown, jsonGrown{Value: v.Label, RowsThen: when(v.Exact, v.Then), RowsNow: v.Rows})
	}
	return out
}

// jsonColumnDriftOf gives today's own figures. Where those are by weight and the earlier ones are not, the earlier are unknown.
func jsonColumnDriftOf(a *answer.Answer, c answer.ColumnDrift) jsonColumnDrift {
	out := jsonColumnDrift{Name: c.Name, NewNullRows: when(c.Comparable(), c.NewNulls())}
	alike := true
	if c.Now != nil {
		today := a.Find(c.Name)
		alike = (today.Weights == nil) == (c.Now.Weights == nil)
		out.VerdictNow = &today.Fitness
		out.MinLoadsNow = nonZero(today.MinLoads)
	}
	if c.Then != nil {
		out.VerdictThen = when(alike || c.Then.Fitness != model.Usable, c.Then.Fitness)
		out.MinLoadsThen = when(alike && c.Then.MinLoads > 0, c.Then.MinLoads)
	}
	return out
}
