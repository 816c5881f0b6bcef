package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"skewscope/fixtures/sheet"
	"skewscope/model"
	spec "skewscope/model/answer"
	"skewscope/model/target"
	"skewscope/tui/internal/answer"
	"skewscope/tui/internal/probe"
	"skewscope/tui/internal/request"
	"skewscope/tui/internal/source"
)

// job is what the flags come to: a source, how to read it, and what to ask of it.
type job struct {
	source  string
	reading source.Options
	request request.Request
}

func (f *sourceFlags) job() (job, error) {
	j := job{source: f.Source, reading: f.reading(), request: f.request()}
	if len(f.Files.Counts) > 0 {
		j.source = source.CountsName
	}
	err := cmp.Or(f.check(), errors.Join(j.request.Settings.Validate(), sheet.Validate(j.reading.Sheet)))
	if err != nil {
		return j, err
	}
	j.request, err = probe.Apply(j.request)
	if err != nil || f.Setting.Since == "" {
		return j, err
	}
	earlier, err := j.reading.LoadEarlier(string(f.Setting.Since))
	if err != nil {
		return j, fmt.Errorf("--since: %w", err)
	}
	given := request.Given{Cap: f.Setting.Cap > 0, Reading: j.request.ReadingSource != request.ByDefault}
	return j.since(earlier, given), nil
}

// since compares with an earlier capture. A key that it records is scanned, even if --columns leaves it out.
func (j job) since(earlier *model.Profile, given request.Given) job {
	keyGiven := j.request.Key() != ""
	j.request.Earlier = earlier
	j.request = j.request.Inherit(given)
	recorded := earlier.Column(j.request.Key())
	narrowed := len(j.reading.Scan.Columns) > 0
	if narrowed && !keyGiven && recorded != nil && recorded.Expr == "" {
		j.reading.Scan.Columns = append(slices.Clip(j.reading.Scan.Columns), recorded.Name)
	}
	return j
}

func (f *sourceFlags) reading() source.Options {
	return source.Options{
		Scan:        f.Scan.options(),
		Weigh:       !f.Scan.NoWeigh,
		FindShare:   f.Setting.TableSize > 0,
		Counts:      f.Files.Counts,
		Rows:        int64(f.Files.Rows),
		Nulls:       f.Files.Null,
		Sheet:       f.Files.sheet(),
		MemoryLimit: int64(f.Files.MemoryLimit),
		Threads:     int(f.Files.Threads),
		Databricks:  f.Databricks.flags(),
		DebugLog:    f.Databricks.DebugLog,
		Size:        int64(f.Setting.Size),
	}
}

func (f connectionFlags) flags() spec.Connection {
	return spec.Connection{Host: f.Host, HTTPPath: f.HTTPPath, WarehouseID: f.WarehouseID, Profile: f.Profile}
}

func (f *sourceFlags) request() request.Request {
	s := f.Setting
	r := request.Default()
	r.Target = f.Tool.Target
	r.Options = target.Options{Segmentation: target.Segmentation(f.Tool.Segmentation), Values: f.Tool.Values, Connection: f.Tool.Connection}
	r.Loads = cmp.Or(target.Backend(f.Tool.Backend), int64(s.Loads))
	r.Size = int64(s.Size)
	r.TableSize = int64(s.TableSize)
	r.NoWeigh = f.Scan.NoWeigh
	r.Clock = string(s.Clock)
	r.Until = s.Until.day
	r.Suggest = s.Suggest
	r.Settings.Cap = cmp.Or(int64(s.Cap), r.Settings.Cap)
	r.Settings.Growth = s.Growth
	r.Settings.Headroom = s.Headroom
	if s.Reading != nil {
		r.Settings.Reading = model.Reading(*s.Reading)
		r.ReadingSource = request.ByFlag
	}
	switch {
	case s.Key == "":
	case f.about().Ordered:
		r.Keys = strings.Split(string(s.Key), ",")
	default:
		r.Keys = []string{string(s.Key)}
	}
	return r
}

func (f *sourceFlags) about() target.About {
	return answer.TargetNamed(f.Tool.Target).About(target.Options{})
}

// check refuses flags that contradict each other.
func (f *sourceFlags) check() error {
	t := f.Tool
	about := f.about()
	hasCounts := len(f.Files.Counts) > 0
	segments := len(t.Values) > 0 || target.Segmentation(t.Segmentation) != target.ByAttribute
	forecasts := f.Setting.Clock != "" || !f.Setting.Until.day.IsZero()
	takesLoads := about.Setting != "" && !about.Named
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
	case forecasts && !about.Remedies:
		return errors.New("--until and --clock are for Domo's tile; leave out --target")
	case f.Setting.Suggest && !about.Remedies:
		return errors.New("--suggest finds keys for Domo's tile; leave out --target")
	}
	return nil
}
