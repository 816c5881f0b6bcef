package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"skewscope/fixtures/probe"
	"skewscope/fixtures/sheet"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/target"
	"skewscope/warehouse/source"
)

// question is what the flags come to: a source, and what to ask of it.
func (f *sourceFlags) question() (answer.Spec, answer.Request, error) {
	spec, r, err := f.withFlow(f.spec(), f.request())
	if err := cmp.Or(f.check(), err, sheet.Validate(spec.Text)); err != nil {
		return spec, r, err
	}
	r, err = probe.Apply(r)
	if err != nil || f.Setting.Since == "" {
		return spec, r, err
	}
	r.Earlier, err = source.LoadEarlier(f.spec(), string(f.Setting.Since))
	if err != nil {
		return spec, r, fmt.Errorf("--since: %w", err)
	}
	return spec, r, nil
}

func (f *sourceFlags) spec() answer.Spec {
	files := f.Files
	spec := f.Scan.spec(f.Source)
	spec.Counts = files.Counts
	spec.Rows = int64(files.Rows)
	spec.Nulls = files.Null
	spec.Text = answer.TextFormat{
		Encoding: files.Encoding, Separator: rune(files.Separator), Quote: rune(files.Quote), Escape: rune(files.Escape), NoHeader: files.NoHeader,
		HeaderLine: int(files.HeaderLine), LastLine: int(files.LastLine), Dates: files.Dates,
	}
	spec.MemoryLimit = int64(files.MemoryLimit)
	spec.Threads = int(files.Threads)
	spec.Connection = f.Databricks.connection()
	spec.DebugLog = f.Databricks.DebugLog
	return spec
}

func (f scanFlags) spec(source string) answer.Spec {
	return answer.Spec{Source: source, Columns: f.Columns, Query: string(f.Query), Derive: f.Derive}
}

func (f connectionFlags) connection() answer.Connection {
	return answer.Connection{Host: f.Host, HTTPPath: f.HTTPPath, WarehouseID: f.WarehouseID, Profile: f.Profile}
}

func (f *sourceFlags) request() answer.Request {
	s := f.Setting
	r := answer.Request{
		Target:     target.Named(f.Tool.Target),
		Loads:      cmp.Or(target.Backend(f.Tool.Backend), int64(s.Loads)),
		Size:       int64(s.Size),
		TableSize:  int64(s.TableSize),
		NoWeigh:    f.Scan.NoWeigh,
		SameAccess: s.SameAccess,
		Cap:        int64(s.Cap),
		Growth:     float64(s.Growth),
		Headroom:   (*float64)(s.Headroom),
		Clock:      string(s.Clock),
		Keep:       int(s.Keep),
		Until:      s.Until.Day,
		Suggest:    s.Suggest,
		Values:     f.Tool.Values,
		Connection: f.Tool.Connection,
	}
	if f.Tool.Segmentation != nil {
		r.Segmentation = *f.Tool.Segmentation
	}
	if s.Reading != nil {
		r.Reading = model.Reading(*s.Reading)
	}
	switch {
	case s.Key == "":
	case r.About().Ordered:
		r.Keys = strings.Split(string(s.Key), ",")
	default:
		r.Keys = []string{string(s.Key)}
	}
	return r
}

// check refuses flags that contradict each other.
func (f *sourceFlags) check() error {
	t := f.Tool
	about := f.request().About()
	hasCounts := len(f.Files.Counts) > 0
	segments := len(t.Values) > 0 || target.SegmentationOf(f.request()) != target.ByAttribute
	forecasts := f.Setting.Clock != "" || f.Setting.Keep > 0 || !f.Setting.Until.Day.IsZero()
	takesLoads := about.Dial != "" && !about.Named
	switch {
	case f.Source != "" && hasCounts:
		return errors.New("--counts takes the place of a source; give one or the other, with --counts before each file")
	case f.Setting.Size > 0 && f.Setting.TableSize > 0:
		return errors.New("--size is the size of what is loaded, so --table-size would have no effect; give one or the other")
	case f.Files.Rows > 0 && !hasCounts:
		return errors.New("--rows goes with --counts")
	case segments && !about.Segmented:
		return errors.New("--segmentation and --values go with --target forepaas")
	case t.Connection != "" && t.Target != "lakeflow":
		return errors.New("--connection goes with --target lakeflow")
	case t.Backend != "" && t.Target != "keboola":
		return errors.New("--backend goes with --target keboola")
	case t.Backend != "" && target.Backend(t.Backend) == 0:
		return errors.New("--backend takes xsmall, small, medium or large")
	case f.Setting.Loads > 0 && !takesLoads:
		return fmt.Errorf("%s has no use for --loads", t.Target)
	case forecasts && !about.Batches:
		return errors.New("--until, --clock and --keep are for Domo's tile; leave out --target")
	case f.Setting.Suggest && !about.Batches:
		return errors.New("--suggest finds keys for Domo's tile; leave out --target")
	}
	return nil
}

// asksOfOne reports whether some flag is about one source, and not about how any is reached.
func (f *sourceFlags) asksOfOne() bool {
	spec := f.spec()
	scans := spec.Query != "" || len(spec.Columns)+len(spec.Derive) > 0 || f.Scan.NoWeigh
	return scans || spec.HasFileFlags() || f.Setting != settingFlags{} || !f.request().About().Batches
}
