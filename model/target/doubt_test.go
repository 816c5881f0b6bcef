package target

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/doubt"
)

// withholding is written out, so that a code can't be switched off unnoticed.
const withholding = "stale_size tiny_size fixed_size table_size_unused query_widens rough_widths unweighed clock_unweighed " +
	"delta_columns_skipped nested_shapes tied_order " +
	"source_failed row_filter missing_files delta_files_differ delta_checksum " +
	"header_doubtful header_gaps title_doubtful total_doubtful count_guessed counts_as_data " +
	"masked null_text mixed_types long_decimal nanoseconds delta_collation unproven " +
	"failed_columns failed_suggestion uncounted doubted_column nested_column"

func TestTheseCodesWithhold(t *testing.T) {
	var got []string
	for _, code := range doubt.All() {
		if code.Effect() == doubt.Withholds {
			got = append(got, code.String())
		}
	}
	for _, name := range strings.Fields(withholding) {
		if !slices.Contains(got, name) {
			t.Errorf("%s no longer withholds", name)
		}
	}
}

// sound is a table that every target takes.
func sound() *model.Profile {
	c := model.Tally("day", model.KindDate, days(400, time.DateOnly), 0)
	return &model.Profile{
		Source: model.Source{Table: []string{"main", "sales", "orders"}}, Taken: today, Rows: c.Rows, Columns: []model.Column{c},
		Size:   model.Size{Bytes: 20 * model.GB, Origin: model.SizeFromDetail},
		Widths: &model.Widths{State: model.StateDone, Rows: c.Rows, Total: 4 * c.Rows, Max: 4},
	}
}

// forEveryTarget asks with the key named, and with it left open.
func forEveryTarget(t *testing.T, check func(t *testing.T, r answer.Request, plain answer.Verdict)) {
	for _, tool := range All() {
		for _, keys := range [][]string{{"day"}, nil} {
			t.Run(Name(tool), func(t *testing.T) {
				r := answer.Request{Target: tool, Keys: keys}
				plain := answer.Of(r, answer.Evidence{Profile: sound()}).Verdict
				if !plain.Passes() {
					t.Fatalf("the sound table gives %+v", plain)
				}
				check(t, r, plain)
			})
		}
	}
}

func TestEveryCodeHasItsEffectForEveryTarget(t *testing.T) {
	forEveryTarget(t, func(t *testing.T, r answer.Request, plain answer.Verdict) {
		for _, code := range doubt.All() {
			p := sound()
			p.Warnings = doubt.List{doubt.Warn(code, "Take this step.")}
			want := map[doubt.Effect]answer.Outcome{
				doubt.Withholds: answer.Unknown, doubt.Reserves: answer.Wary, doubt.Cautions: plain.Outcome, doubt.Informs: plain.Outcome,
			}[code.Effect()]
			if code.Scope() == doubt.OfSearch {
				want = plain.Outcome
			}
			got := answer.Of(r, answer.Evidence{Profile: p}).Verdict
			if got.Cause == answer.BadQuery { // which a redacted capture keeps as a warning
				continue
			}
			if got.Outcome != want || want == answer.Unknown && got.Reason != "Take this step." {
				t.Errorf("%s gives %+v, want %s", code, got, want)
			}
		}
	})
}

func TestEveryDoubtOfAColumnWithholdsForEveryTarget(t *testing.T) {
	forEveryTarget(t, func(t *testing.T, r answer.Request, _ answer.Verdict) {
		for field := range reflect.TypeFor[model.Doubts]().Fields() {
			p := sound()
			p.Columns[0].Doubts = new(model.Doubts)
			value := reflect.ValueOf(p.Columns[0].Doubts).Elem().FieldByIndex(field.Index)
			if value.Kind() == reflect.Bool {
				value.SetBool(true)
			} else {
				value.Set(reflect.MakeSlice(field.Type, 1, 1))
			}
			a := answer.Of(r, answer.Evidence{Profile: p})
			usesKey := a.About.Name != "keboola" // which goes by the size alone
			if usesKey && (a.Verdict.Cause != answer.InDoubt || a.Verdict.Reason == "") {
				t.Errorf("%s gives %+v", field.Name, a.Verdict)
			}
		}
		failed := answer.Of(r, answer.Evidence{Profile: sound(), Failure: errors.New("lost")}).Verdict
		if failed != answer.Failure(errors.New("lost")) {
			t.Errorf("a failed source gives %+v", failed)
		}
	})
}

func TestAFlagSettlesOnlyItsOwnDoubt(t *testing.T) {
	flags := map[string]struct {
		request answer.Request
		settles string
	}{
		"--size":        {answer.Request{Size: 20 * model.GB}, "stale_size table_size_unused query_widens"},
		"--same-access": {answer.Request{SameAccess: true}, "row_filter masked"},
		"--no-weigh":    {answer.Request{NoWeigh: true}, "delta_columns_skipped nested_shapes"},
	}
	for flag, c := range flags {
		var settled []string
		for _, code := range doubt.All() {
			p := sound()
			p.Warnings = doubt.List{doubt.Warn(code, "A doubt.")}
			withholds := code.Effect() == doubt.Withholds && code.Scope() != doubt.OfSearch
			if withholds && answer.Of(c.request, answer.Evidence{Profile: p}).Verdict.Passes() {
				settled = append(settled, code.String())
			}
		}
		if got := strings.Join(settled, " "); got != c.settles {
			t.Errorf("%s settles %q, want %q", flag, got, c.settles)
		}
	}
}

func TestDoubtLeavesAFailureButNotAnEmptySearch(t *testing.T) {
	for _, code := range doubt.All() {
		p := sound()
		p.Size.Bytes *= 1000 // a day is over the cap
		p.Warnings = doubt.List{doubt.Warn(code, "A doubt.")}
		e := answer.Evidence{Profile: p}
		named := answer.Of(answer.Request{Keys: []string{"day"}}, e).Verdict
		searched := answer.Of(answer.Request{}, e).Verdict
		if named.Cause != answer.ValueOverCap || (searched.Outcome == answer.Unknown) != (code.Effect() == doubt.Withholds) {
			t.Errorf("%s gives %+v for the key, and %+v for a search", code, named, searched)
		}
	}
}
