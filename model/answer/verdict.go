package answer

import (
	"errors"

	"skewscope/model"
)

// Verdict is how one key does at some loads. It is decided once; the mark, the
// sentence, the JSON, what may be copied and the exit status all follow from it.
type Verdict struct {
	Outcome Outcome
	Cause   Cause
	Reason  string // the words, where they are an error's or another tool's
}

// Outcome is a verdict in one word.
type Outcome string

// The outcomes.
const (
	Fits    Outcome = "fits"
	Wary    Outcome = "wary" // it fits, but not for long, or with a reservation
	Fails   Outcome = "fails"
	Unknown Outcome = "unknown"
)

// Cause is what decided an outcome.
type Cause string

// Why a setting fits.
const (
	OneLoad  Cause = "one_load" // the table needs no splitting
	Roomy    Cause = "roomy"
	Tight    Cause = "tight"    // it leaves less than the headroom
	Spare    Cause = "spare"    // there are more loads than values, for those to come
	Wasteful Cause = "wasteful" // it makes twice the batches that it needs
)

// Why it is wary.
const (
	FewDays    Cause = "few_days"
	LittleRoom Cause = "little_room"
	Young      Cause = "young_table" // it has too few days to go by
	NoWidths   Cause = "no_widths"   // its rows were taken as even
)

// Why it fails.
const (
	TooFew       Cause = "too_few_loads"
	TooMany      Cause = "too_many_loads"
	WontLast     Cause = "wont_last" // until the date that was asked for
	NoKey        Cause = "no_key"
	BadQuery     Cause = "bad_query" // the tile can't run it, or each load would see other rows
	HasNulls           = Cause(model.HasNulls)
	ValueOverCap       = Cause(model.ValueOverCap)
	Unstable           = Cause(model.Unstable)
	Unsupported        = Cause(model.Unsupported)
	Empty              = Cause(model.Empty)
)

// Why it is unknown.
const (
	Unweighed      Cause = "unweighed"       // it fits by rows, which proves nothing
	ClockUnweighed Cause = "clock_unweighed" // so how fast the table's bytes grow is not known
	Unmeasured     Cause = "unmeasured"      // a live source has more to measure, which could change the setting
	NoForecast     Cause = "no_forecast"
	DatePassed     Cause = "date_passed"
	OldData        Cause = "old_data"   // the day on which a deployed setting was to break has passed
	Unfinished     Cause = "unfinished" // nothing fits, but a column that was not counted might
	NoSuchKey      Cause = "no_such_key"
	SourceFailed   Cause = "source_failed"
	MetricView     Cause = "metric_view"
	Pending              = Cause(model.Pending)
	ScanFailed           = Cause(model.Failed)
	SizeUnknown          = Cause(model.SizeUnknown)
	InDoubt              = Cause(model.InDoubt) // the key's counts, or the whole table's
)

// ToolRule is the cause of any outcome that a tool other than Domo words for itself.
const ToolRule Cause = "tool_rule"

func fits(why Cause) Verdict    { return Verdict{Outcome: Fits, Cause: why} }
func wary(why Cause) Verdict    { return Verdict{Outcome: Wary, Cause: why} }
func fails(why Cause) Verdict   { return Verdict{Outcome: Fails, Cause: why} }
func unknown(why Cause) Verdict { return Verdict{Outcome: Unknown, Cause: why} }

// ErrMetricView refuses a metric view, which answers only for measures.
var ErrMetricView = errors.New("it is a metric view, which has no rows to load; name the table that it is made from")

// Failure is the verdict on a source that could not be opened or measured.
func Failure(err error) Verdict {
	if errors.Is(err, ErrMetricView) {
		return Verdict{Outcome: Unknown, Cause: MetricView, Reason: err.Error()}
	}
	return Verdict{Outcome: Unknown, Cause: SourceFailed, Reason: err.Error()}
}

// Passes reports whether the setting is fit to hand over.
func (v Verdict) Passes() bool { return v.Outcome == Fits || v.Outcome == Wary }

// Holds reports whether it passes, and is not known to break soon.
func (v Verdict) Holds() bool { return v.Passes() && v.Cause != FewDays && v.Cause != LittleRoom }

// FitsToday reports whether every batch is known to be under the cap, whatever is known of later days.
func (v Verdict) FitsToday() bool {
	return v.Passes() || v.Cause == WontLast || v.Cause == NoForecast || v.Cause == DatePassed || v.Cause == OldData
}

// The exit statuses.
const (
	ExitFits     = 0
	ExitFails    = 1
	ExitNoAnswer = 2
)

// ExitStatus is what plan exits with.
func (v Verdict) ExitStatus() int {
	switch {
	case v.Passes():
		return ExitFits
	case v.Outcome == Fails:
		return ExitFails
	}
	return ExitNoAnswer
}
