package target

import (
	"cmp"
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/discreet"
	"skewscope/model/say"
)

// Segmentation is what ForePaaS cuts an action by.
type Segmentation string

// The segmentation types.
const (
	ByAttribute Segmentation = "dwh_attributes"
	ByDate      Segmentation = "workflow_dates"
	BySet       Segmentation = "predefined_set"
	ByLine      Segmentation = "lines"
	ByAccount   Segmentation = "accounts"
	ByFile      Segmentation = "files"
)

// Segmentations lists the types, the default first.
func Segmentations() []Segmentation {
	return []Segmentation{ByAttribute, ByDate, BySet, ByLine, ByAccount, ByFile}
}

// SegmentationOf is the type that a request asks for.
func SegmentationOf(r answer.Request) Segmentation {
	return cmp.Or(Segmentation(r.Segmentation), ByAttribute)
}

const maxTasks = 500 // the vendor's advice for one stage

// forePaaS deals items into tasks. Its bucket size is the model's "values" reading.
type forePaaS struct{}

func (forePaaS) About(r answer.Request) answer.About {
	return answer.About{
		Name: "forepaas", Tool: "ForePaaS", Purpose: "a segmentation and bucket size, to cut an action into tasks",
		Title: "ForePaaS " + string(SegmentationOf(r)),
		List:  "Segment by", Figure: "fewest tasks", KeyName: "Segment by", Dial: "Bucket size", Segmented: true, Capped: true,
		Needs: discreet.AllValues, NeedsFiles: SegmentationOf(r) == ByFile,
		Terms: forePaaSTerms,
	}
}

var forePaaSTerms = []answer.Term{
	{Name: "Segmentation", Meaning: "How ForePaaS cuts an action into tasks: by a column's values, by dates, by rows or by files."},
	{Name: "Bucket size", Meaning: "How many of those go into one task. It is chunksize in the snippet."},
	{Name: "Cap", Meaning: "The stored size that each task must stay under. ForePaaS sets none, so it is the one that skewscope was given."},
	{Name: "At worst", Meaning: "If the heaviest values land in one task."},
}

// asItems judges anything with counts as the items of tasks.
func asItems(in input, c *model.Column, size model.Size) *model.Candidate {
	settings := in.Plan.Settings
	settings.Reading = model.ReadValues
	return new(model.Assess(c, size, settings))
}

// rowItems is asItems for what is made of the table's rows, which may be uneven.
func rowItems(in input, c *model.Column) *model.Candidate {
	items := asItems(in, c, in.Plan.Profile.Size)
	items.Unweighed = in.Plan.Profile.Unweighed(c)
	return items
}

func byDay(a *model.Candidate) model.Topic {
	return model.Topic{Kind: model.ByDay, Columns: []string{a.Name}}
}

func (forePaaS) rate(in input, a *model.Candidate) rating {
	switch SegmentationOf(in.Request) {
	case ByLine, ByFile:
		return rating{Outcome: answer.Fits, Figure: "not needed"}
	case ByDate:
		if !a.Kind.Temporal() {
			return rating{Outcome: answer.Fails, Figure: "not a date", cost: []float64{1}} // a date that fails has more to say
		}
		if a.Kind == model.KindTimestamp {
			f := in.Plan.Profile.Finding(byDay(a))
			if f == nil {
				return rating{Outcome: answer.Unknown, Figure: "by day: ?"}
			}
			a = rowItems(in, f.Days)
		}
	default:
	}
	switch {
	case !a.Sized:
		return rating{Outcome: answer.Unknown, Figure: "no size"}
	case a.Distinct == 0:
		return rating{Outcome: answer.Fails, Figure: "no values"}
	case a.MaxValues == 0:
		return rating{Outcome: answer.Fails, Figure: "too big"}
	}
	r := rating{Outcome: answer.Fits, Figure: say.Count(a.MinLoads), cost: []float64{0, drawbacks(a), float64(a.MinLoads)}}
	if a.NullRows > 0 {
		r = rating{Outcome: answer.Wary, Figure: say.Count(a.NullRows) + " NULL", OfNulls: true, cost: []float64{1, float64(a.NullRows)}}
	}
	if a.Unweighed {
		r.Outcome = answer.Unknown
		r.hopeful = true
		if !r.OfNulls {
			r.Figure = "≥ " + r.Figure
		}
	}
	return r
}

// drawbacks counts what puts a column behind others, however few tasks it takes.
func drawbacks(a *model.Candidate) (n float64) {
	if a.Risky {
		n++
	}
	if a.Distinct >= model.ManyValues {
		n++
	}
	return n
}

type segmentation struct {
	Active        bool         `json:"active"`
	Type          Segmentation `json:"type"`
	Chunksize     int64        `json:"chunksize"`
	VarName       string       `json:"var_name,omitempty"`
	Attribute     string       `json:"attribute,omitempty"`
	Object        string       `json:"object,omitempty"`
	AttributeType string       `json:"attribute_type,omitempty"`
	Values        []string     `json:"values,omitempty"`
}

func (t forePaaS) advise(in input) (a advice) {
	config := segmentation{Active: true, Type: SegmentationOf(in.Request)}
	items, noun := t.items(in, &a, &config)
	switch {
	case items == nil:
		return a
	case items.Distinct == 0:
		a.add(answer.Problem, "There is no %s to make a task of.", noun)
		return a
	case !items.Sized:
		a.unknown("The table's size is needed to weigh a task; pass --size, or S on screen.")
		return a
	}
	count := items.Distinct
	if config.Type == BySet {
		count = int64(len(config.Values)) // a value with no rows still takes its place in a task
	}
	a.Loads, a.MaxDial = cmp.Or(in.Loads, items.Roomy, 1), count
	a.LoadsText, config.Chunksize = say.Count(a.Loads), a.Loads
	split, tasks := items.At(a.Loads), model.CeilDiv(count, a.Loads)
	biggest, limit := split.WorstBytes, float64(in.Plan.Settings.Cap)
	a.Gauge = &answer.Gauge{Label: "Biggest task", Value: biggest, Limit: limit, Text: say.BytesBeside(biggest, limit) + " at worst"}
	a.Bars = bars("Each task, in key order", limit, items.KeyOrderBytes(split))

	atLeast := ""
	safe := "The largest safe bucket size is " + say.Count(items.MaxValues)
	if items.Unweighed {
		atLeast = "at least "
		safe = "The rows have not been weighed, so the largest safe bucket size is at most " + say.Count(items.MaxValues)
		a.doubtful = true
		a.Gauge.Text = say.BytesBeside(biggest, limit) + ", not weighed"
	}
	if items.MaxValues == 0 {
		a.add(answer.Problem, "No bucket size fits: one %s alone is %s%s.", noun, atLeast, say.BytesBeside(items.TopBytes(1), limit))
	} else if split.ValuesPerBatch > items.MaxValues {
		a.add(answer.Problem, "Too big: %s, up to %s. %s.", say.N(tasks, "task"), say.BytesAgainst(biggest, limit), safe)
	}
	a.sumUp("%s of up to %s. %s.", say.N(tasks, "task"), say.N(min(a.Loads, count), noun), safe)
	if items.MaxValues < items.GuideValues {
		a.add(answer.Note, "By rows alone a bucket size of %s would fit, but %s.", say.Count(items.GuideValues), items.Widest(items.MaxValues+1).Clause(items.Column))
	}
	if tasks > maxTasks {
		a.add(answer.Caution, "That is over the %d tasks a stage that ForePaaS advises.", maxTasks)
	}
	a.Snippet = toJSON(struct {
		Segmentation segmentation `json:"segmentation"`
	}{config})
	return a
}

// bestKey is the best column that is known to fit, or else the best of all.
// Figures by rows are a bound, so rival is one that may prove better once it is weighed, or nil.
func (t forePaaS) bestKey(in input) (best, rival *model.Candidate) {
	ratings := rank(t, in)
	proven := slices.IndexFunc(ratings, func(r rating) bool { return r.passes() })
	if proven < 0 {
		return ratings[0].Candidate, nil
	}
	best = ratings[proven].Candidate
	for i, r := range ratings {
		needsFewer := !r.OfNulls && r.MinLoads < best.MinLoads
		if r.hopeful && (i < proven || needsFewer) {
			return best, r.Candidate
		}
	}
	return best, nil
}
