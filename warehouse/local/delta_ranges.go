package local

import (
	"cmp"
	"context"
	"slices"

	"skewscope/model"
	"skewscope/warehouse"
	"skewscope/warehouse/local/delta"
)

// deltaFiles takes ranges from the log, as Delta does, whatever the files' footers say.
func deltaFiles(snapshot *delta.Snapshot, columns []deltaColumn, hints map[string]warehouse.Hint) warehouse.Files {
	logged := make([]warehouse.LoggedColumn, len(snapshot.Columns))
	for i, c := range snapshot.Columns {
		logged[i] = warehouse.LoggedColumn{Name: c.Name, Kind: model.KindOf(c.Type.Name), Role: hints[c.Name].Role, Leaves: c.Type.Leaves()}
	}
	return warehouse.Files{
		Footers:  func(context.Context) (warehouse.FileSample, error) { return loggedSample(snapshot.Files, columns), nil },
		Unranged: warehouse.LogPropertiesOf("delta", snapshot.Properties).Unranged(logged),
	}
}

func loggedSample(files []delta.File, columns []deltaColumn) warehouse.FileSample {
	sample := warehouse.FileSample{Total: int64(len(files)), Columns: make(map[string]bool)}
	for _, c := range columns {
		sample.Columns[c.Name] = true
	}
	type drawn struct {
		file     *delta.File
		priority float64
	}
	draw := make([]drawn, len(files))
	for i := range files {
		draw[i] = drawn{&files[i], warehouse.Priority(files[i].Bytes, files[i].Name)}
	}
	slices.SortFunc(draw, func(a, b drawn) int { return cmp.Compare(b.priority, a.priority) })
	for _, d := range draw[:min(len(draw), warehouse.SampleLimit)] {
		sampled := warehouse.SampledFile{Bytes: float64(d.file.Bytes), Priority: d.priority, Ranges: loggedRanges(d.file, columns)}
		sample.Files = append(sample.Files, sampled)
	}
	return sample
}

func loggedRanges(file *delta.File, columns []deltaColumn) map[string]warehouse.Range {
	statistics := file.Statistics()
	ranges := make(map[string]warehouse.Range, len(columns))
	for _, c := range columns {
		least, greatest, known := statistics.Range(c.Field)
		switch {
		case c.partition:
			ranges[c.Name] = partitionRange(file.Values[c.Name])
		case known:
			ranges[c.Name] = warehouse.Range{Least: least, Greatest: greatest, HasValues: true}
		default:
			ranges[c.Name] = warehouse.Range{Unbounded: !statistics.AllNull(c.Field)}
		}
	}
	return ranges
}
