package report

import (
	"skewscope/model"
	"skewscope/model/say"
)

// SampleTitle says that the rows are no fair draw.
func SampleTitle(rows int) string {
	if rows == 1 {
		return "The first row found"
	}
	return "The first " + say.N(rows, "row") + " found"
}

// SampleCells is a sample's header, and then its rows. Long values are cut.
func SampleCells(s *model.Sample) [][]string {
	all := [][]string{s.Columns}
	for _, row := range s.Rows {
		var cells []string
		for _, cell := range row {
			cells = append(cells, say.Shorten(cell.Name()))
		}
		all = append(all, cells)
	}
	return all
}

func sampleSection(s *model.Sample) section {
	t := &table{Name: s.Columns[0], Figures: s.Columns[1:], Worded: len(s.Columns) - 1}
	for _, cells := range SampleCells(s)[1:] {
		t.Rows = append(t.Rows, row{Name: cells[0], Figures: cells[1:]})
	}
	return section{Title: SampleTitle(len(s.Rows)), Table: t}
}

// jsonSampleOf is nil for no sample.
func jsonSampleOf(s *model.Sample) (rows []map[string]*string) {
	if s == nil {
		return nil
	}
	for _, cells := range s.Rows {
		row := make(map[string]*string)
		for _, cell := range cells {
			row[cell.Column] = jsonValue(cell)
		}
		rows = append(rows, row)
	}
	return rows
}
