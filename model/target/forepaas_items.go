package target

import (
	"path"
	"regexp"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/model/say"
)

// items finds what is dealt into tasks, and fills in the keys that its type takes. It is nil if that is not known.
func (t forePaaS) items(in input, a *advice, config *segmentation) (items *model.Candidate, noun string) {
	p := in.Plan.Profile
	switch {
	case config.Type == ByLine:
		return lineItems(in, a), "row"
	case config.Type == ByFile:
		return fileItems(in, a, config), "file"
	case config.Type == ByAccount && len(in.Keys) == 0:
		a.unknown("Accounts can be measured only where a column names them; pass that column as --key.")
		return nil, ""
	case config.Type == BySet && (len(in.Keys) == 0 || len(in.Values) == 0):
		a.unknown("A predefined set needs a column and its values: --key and --values, or V on screen.")
		return nil, ""
	}
	k := t.choose(in, a)
	if a.Keys = []string{k.Name}; !a.measured(k) {
		return nil, ""
	}
	if k.NullRows > 0 && config.Type != BySet {
		a.add(answer.Caution, "%s is NULL in %s. ForePaaS doesn't say what becomes of them, so they may be lost.", k.Name, say.N(k.NullRows, "row"))
	}
	c, noun := k.Column, "value"
	switch config.Type {
	case ByDate:
		config.VarName, c, noun = k.Name, dateItems(in, a, k), "day"
	case BySet:
		config.VarName, c = k.Name, setItems(in, a, k, config)
	case ByAccount:
		noun = "account"
		a.add(answer.Note, "This takes each value of %s for one account.", k.Name)
	default:
		config.VarName, config.Attribute, config.AttributeType = k.Name, k.Name, "map"
		_, _, config.Object = tableName(p)
	}
	if c == nil {
		return nil, ""
	}
	items = rowItems(in, c)
	if items.Unweighed && items.Sized && items.Distinct > 0 {
		a.needs = itemWeighing(in, k, config.Values)
	}
	return items, noun
}

// choose is the chosen column, or else the best. It asks for any rival to be weighed.
func (t forePaaS) choose(in input, a *advice) *model.Candidate {
	if len(in.Keys) > 0 {
		return in.Plan.Find(in.Keys[0])
	}
	best, rival := t.bestKey(in)
	if rival != nil {
		a.needs = itemWeighing(in, rival, nil)
		a.add(answer.Note, "%s may be better, but has not been weighed.", rival.Name)
	}
	return best
}

// itemWeighing is the next measurement that a key's items need to be weighed.
func itemWeighing(in input, k *model.Candidate, set []string) ask.Question {
	p := in.Plan.Profile
	switch {
	case SegmentationOf(in.Request) == BySet:
		return weighingOf(p, listed(k, set))
	case SegmentationOf(in.Request) == ByDate && k.Kind == model.KindTimestamp:
		return weighingOf(p, byDay(k))
	}
	return weighing(p, k.Name)
}

func listed(k *model.Candidate, set []string) model.Topic {
	return model.Topic{Kind: model.Listed, Columns: []string{k.Name}, Values: set}
}

// lineItems takes each row as a value of its own.
func lineItems(in input, a *advice) *model.Candidate {
	p := in.Plan.Profile
	lines := &model.Column{State: model.StateDone, Rows: p.Rows, Histogram: model.Histogram{{Rows: 1, Values: p.Rows}}}
	widths := p.Widths
	if widths.Uneven() {
		lines.Weights = &model.Weights{Total: widths.Total, Bins: widths.Bins}
		if len(widths.Bins) == 0 { // any row may then be as wide as the widest
			lines.Weights.Bins = model.WeightBins{{Values: p.Rows, Rows: p.Rows, Sum: widths.Total, Greatest: widths.Max}}
		}
	}
	items := rowItems(in, lines)
	if items.Unweighed {
		a.needs = ask.Widths{}
	}
	return items
}

func dateItems(in input, a *advice, k *model.Candidate) *model.Column {
	switch k.Kind {
	case model.KindDate:
		return k.Column
	case model.KindTimestamp:
		if f := a.find(in, byDay(k), k.Name+" by day"); f != nil {
			a.add(answer.Note, "Measured by day. Left as timestamps, %s would make a flood of tiny tasks.", k.Name)
			return f.Days
		}
	default:
		a.add(answer.Problem, "%s is not a date or a timestamp.", k.Name)
	}
	return nil
}

func setItems(in input, a *advice, k *model.Candidate, config *segmentation) *model.Column {
	for _, v := range in.Values {
		if !slices.Contains(config.Values, v) {
			config.Values = append(config.Values, v)
		}
	}
	f := a.find(in, listed(k, config.Values), "the rows of the listed values")
	if f == nil {
		return nil
	}
	absent := slices.DeleteFunc(slices.Clone(config.Values), func(label string) bool {
		return slices.ContainsFunc(f.Listed, func(v model.Value) bool { return v.Label == label })
	})
	if len(absent) > 0 {
		a.add(answer.Caution, "Listed, but not in %s: %s.", k.Name, say.List(absent))
	}
	c := tallyListed(in.Plan.Profile, k, f)
	if left := k.Rows - c.Rows; left > 0 {
		a.add(answer.Caution, "The set leaves out %s (%s).", say.N(left, "row"), say.Percent(float64(left)/float64(k.Rows)))
	} else {
		a.add(answer.Note, "The set leaves out no rows.")
	}
	c.Rows = k.Rows // the whole table sets the bytes per row
	c.Ordered = nil
	if c.Weights != nil {
		c.Weights.Ordered = nil
	}
	return &c
}

func tallyListed(p *model.Profile, k *model.Candidate, f *model.Finding) model.Column {
	if !p.Widths.Uneven() || !f.Weighed() {
		return model.Tally(k.Name, k.Kind, f.Listed, 0)
	}
	values := make([]model.WeighedValue, len(f.Listed))
	for i, v := range f.Listed {
		values[i] = model.WeighedValue{Value: v, Weight: f.ListedWeights[i]}
	}
	return model.TallyWeighed(k.Name, k.Kind, values, 0, p.Widths.Total)
}

// fileItems counts a byte as a row, so that files weigh what they really do.
func fileItems(in input, a *advice, config *segmentation) *model.Candidate {
	layout := in.Plan.Profile.Layout
	if layout == nil || len(layout.Files) == 0 {
		a.unknown("File sizes were not measured; open the folder itself.")
		return nil
	}
	if config.Values = in.Values; len(in.Values) == 0 {
		config.Values = []string{".*"}
	}
	var patterns []*regexp.Regexp
	for _, v := range config.Values {
		pattern, err := regexp.Compile("^(?:" + v + ")$")
		if err != nil {
			a.unknown("%q is not a pattern of file names; try one such as a.*", v)
			return nil
		}
		patterns = append(patterns, pattern)
	}
	var files []model.Value
	for _, f := range layout.Files {
		if slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return p.MatchString(f.Name) || p.MatchString(path.Base(f.Name)) }) {
			files = append(files, model.Value{Label: f.Name, Rows: f.Bytes})
		}
	}
	if left := len(layout.Files) - len(files); left > 0 {
		a.add(answer.Caution, "The patterns leave out %s.", say.N(left, "file"))
	}
	if in.Plan.Profile.Size.Origin == model.SizeFromUser {
		a.add(answer.Note, "Tasks are weighed by real file sizes, not by the size given.")
	}
	c := model.Tally("", model.KindText, files, 0)
	return asItems(in, &c, model.Size{Bytes: c.Rows})
}
