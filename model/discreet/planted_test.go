package discreet_test

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"skewscope/model"
	"skewscope/model/discreet"
	"skewscope/model/doubt"
)

// passedOn lists the only text that may leave a profile, by its type and field. Adding to it is a decision.
var passedOn = []string{
	// What the user typed or chose.
	"Source.Name", "Source.Table", "Source.Path", "Source.Query", "Source.From", "Column.Expr", "Suggestion.Select", "Suggestion.TileSelect",
	"Choice.Target", "Choice.Key", "Choice.MoreKeys", "Choice.Clock", "Choice.Segmentation", "Choice.Values", "Choice.Connection",
	// The names and types of columns.
	"Column.Name", "Column.Type", "StoredType.Type", "Profile.Unscanned", "Source.Filtered", "Suggestion.Inputs", "Topic.Columns",
	"Layout.Partitions", "Trend.Clock", "History.Key", "History.Clock", "Explanation.Clock", "Explanation.Among", "Match.Column",
	// Our own words.
	"Source.Snapshot", "Source.Note", "Warning.Message",
}

const secret = "secret in "

// planter fills every field of a profile, so that one which is added later is tested too.
type planter struct {
	flags bool
	words map[reflect.Type]string // for the types that are a closed list of words
}

func (p planter) plant(v reflect.Value, field string) {
	switch word, isClosed := p.words[v.Type()]; {
	case v.Type() == reflect.TypeFor[time.Time]() || v.Type() == reflect.TypeFor[doubt.Code]():
	case isClosed:
		v.SetString(word)
	case v.Kind() == reflect.String:
		v.SetString(secret + field)
	case v.Kind() == reflect.Bool:
		v.SetBool(p.flags)
	case v.CanInt():
		v.SetInt(1)
	case v.CanFloat():
		v.SetFloat(1)
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		p.plant(v.Elem(), field)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		p.plant(v.Index(0), field)
	case v.Kind() == reflect.Array:
		p.plant(v.Index(0), field)
	case v.Kind() == reflect.Struct:
		for f, value := range v.Fields() {
			p.plant(value, v.Type().Name()+"."+f.Name)
		}
	default:
		panic("nothing is planted in a " + v.Type().String())
	}
}

// planted gives profiles in which every value has one row, in every state that decides what is copied.
func planted() (all []*model.Profile) {
	kinds := []model.Kind{model.KindText, model.KindInteger, model.KindDate, model.KindTimestamp, model.KindOther, model.KindNested}
	for _, kind := range kinds {
		for _, state := range []model.State{model.StateDone, model.StateFailed} {
			for _, flags := range []bool{false, true} {
				all = append(all, plantedAs(kind, state, flags)...)
			}
		}
	}
	return all
}

func plantedAs(kind model.Kind, state model.State, flags bool) (all []*model.Profile) {
	planter := planter{flags: flags, words: map[reflect.Type]string{
		reflect.TypeFor[model.Kind]():           string(kind),
		reflect.TypeFor[model.State]():          string(state),
		reflect.TypeFor[model.Engine]():         string(model.DuckDB),
		reflect.TypeFor[model.SizeOrigin]():     string(model.SizeFromUser),
		reflect.TypeFor[model.Role]():           string(model.RolePartition),
		reflect.TypeFor[model.Stability]():      string(model.Stable),
		reflect.TypeFor[model.TimeCount]():      string(model.Seconds),
		reflect.TypeFor[model.Reading]():        string(model.ReadValues),
		reflect.TypeFor[model.SuggestionKind](): string(model.Hash),
		reflect.TypeFor[model.TopicKind]():      string(model.Listed),
	}}
	for answers := range 3 { // a finding has only one kind of answer
		p := new(model.Profile)
		planter.plant(reflect.ValueOf(p).Elem(), "")
		w := &p.Warnings[0]
		w.Message += ", which quotes " + w.Quotes[0]
		if answers > 0 {
			p.Findings[0].Days = nil
			p.Explanations[0].Of.Batch = model.Batch{} // and rows are a batch's or a value's
			p.Explanations[0].Traits[0].Batch = model.Batch{}
		}
		if answers > 1 {
			p.Findings[0].Folders = nil
		}
		all = append(all, p)
	}
	return all
}

// visit calls a function on every leaf of a value.
func visit(v reflect.Value, field string, leaf func(field string, v reflect.Value)) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			visit(v.Elem(), field, leaf)
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			visit(v.Index(i), field, leaf)
		}
	case reflect.Struct:
		for f, value := range v.Fields() {
			if isStored := f.Tag.Get("json") != "-"; isStored && f.IsExported() {
				visit(value, v.Type().Name()+"."+f.Name, leaf)
			}
		}
	default:
		leaf(field, v)
	}
}

func secretsIn(p *model.Profile) (fields []string) {
	visit(reflect.ValueOf(p), "", func(_ string, v reflect.Value) {
		if v.Kind() != reflect.String {
			return
		}
		for _, rest := range strings.Split(v.String(), secret)[1:] {
			field, _, _ := strings.Cut(rest, ",")
			fields = append(fields, field)
		}
	})
	return fields
}

func TestOnlyListedTextIsPassedOn(t *testing.T) {
	for _, p := range planted() {
		for _, field := range secretsIn(discreet.Profile(p, discreet.Needs{})) {
			if !slices.Contains(passedOn, field) {
				t.Fatalf("%s leaks from a %s column that is %s", field, p.Columns[0].Kind, p.Columns[0].State)
			}
		}
	}
}

func TestEveryFigureIsPassedOn(t *testing.T) {
	figuresIn := func(p *model.Profile, found map[string]bool) {
		visit(reflect.ValueOf(p), "", func(field string, v reflect.Value) {
			if v.Kind() != reflect.String && !v.IsZero() {
				found[field] = true
			}
		})
	}
	had := make(map[string]bool)
	kept := make(map[string]bool)
	everything := discreet.Needs{Files: true, Of: func(*model.Column) discreet.Need { return discreet.AllValues }}
	for _, p := range planted() {
		name := p.Columns[0].Name
		p.Findings[0].Topic.Columns[0] = name
		e := &p.Explanations[0]
		e.Clock = name
		e.Rows = discreet.FewestRows
		e.Of.Null = e.Of.Null && !e.Of.IsBatch()
		e.Traits[0].Rows = discreet.FewestRows
		everything.Clock = name
		figuresIn(p, had)
		figuresIn(discreet.Profile(p, everything), kept)
	}
	for _, field := range slices.Sorted(maps.Keys(had)) {
		if isCaches := strings.HasPrefix(field, "Sought.") || strings.HasPrefix(field, "HashGoal."); !kept[field] && !isCaches {
			t.Errorf("%s is lost from a capture", field)
		}
	}
}
