package warehouse

import (
	"context"
	"slices"
	"strings"

	"skewscope/model"
)

// folders counts the rows of each folder that some columns would be written to.
func (s *Scanner) folders(ctx context.Context, columns []*model.Column) (*model.Folders, error) {
	result, err := s.queryFolders(ctx, countFoldersSQL, columns)
	if err != nil {
		return nil, err
	}
	return readFolders(result, len(columns), s.Profile().Rows == 0)
}

func readFolders(result Result, columns int, emptyTable bool) (*model.Folders, error) {
	const figures = 5
	f := &model.Folders{ValueChars: make([]int64, columns)}
	var bins []model.Bin
	var rows, total int64
	for _, row := range result.Rows {
		cells, err := row.counts(0, figures+columns)
		if err != nil {
			return nil, err
		}
		bins = append(bins, model.Bin{Rows: cells[0], Values: cells[1]})
		rows, total = rows+cells[0]*cells[1], cells[2]
		f.Merged, f.PathChars, f.ValueChars = cells[3], cells[4], slices.Clone(cells[figures:])
		for _, cell := range row[figures+columns:] {
			if cell.Valid {
				f.Biggest = append(f.Biggest, strings.ToValidUTF8(cell.String, "\uFFFD"))
			}
		}
	}
	if rows != total || rows == 0 && !emptyTable {
		return nil, errCut
	}
	f.Histogram = model.NewHistogram(bins)
	return f, nil
}

// weighFolders adds the weights of folders that have been counted.
func (s *Scanner) weighFolders(ctx context.Context, f *model.Folders, columns []*model.Column) error {
	result, err := s.queryFolders(ctx, weighFoldersSQL, columns)
	if err != nil {
		return err
	}
	return readFolderWeights(result, f)
}

func readFolderWeights(result Result, f *model.Folders) error {
	const figures = 5
	var bins []model.WeightBin
	var rows, total int64
	for _, row := range result.Rows {
		cells, err := row.counts(0, figures)
		if err != nil {
			return err
		}
		bins = append(bins, model.WeightBin{Values: cells[0], Rows: cells[1], Sum: cells[2], Greatest: cells[3]})
		rows += cells[1]
		total = cells[4]
		for _, cell := range row[figures:] {
			if cell.Valid {
				f.Weightiest = append(f.Weightiest, strings.ToValidUTF8(cell.String, "\uFFFD"))
			}
		}
	}
	if rows == 0 || rows != total {
		return errCut
	}
	f.Weights = model.NewWeightBins(bins)
	return nil
}
