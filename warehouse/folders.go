package warehouse

import (
	"cmp"
	"context"

	"skewscope/model"
)

// folders counts the rows of each folder that some columns would be written to.
func (s *Scanner) folders(ctx context.Context, columns []*model.Column) (*model.Folders, error) {
	fields := s.folderFields(columns)
	r, err := s.fetch(ctx, countFolders.with(fields))
	if err != nil || len(r.lines) == 0 && s.Profile().Rows > 0 {
		return nil, cmp.Or(err, errCut)
	}
	f := &model.Folders{ValueChars: make([]int64, len(columns))}
	var bins []model.Bin
	for _, l := range r.lines {
		bins = append(bins, model.Bin{Rows: l.count("folder_rows"), Values: l.count("members")})
		f.Merged = l.count("merged")
		f.PathChars = l.count("path_chars")
		f.Biggest = append(f.Biggest, fields.pathIn(l)...)
		for i, level := range fields.Levels {
			f.ValueChars[i] = l.count(level.Longest)
		}
	}
	f.Histogram = model.NewHistogram(bins)
	return f, r.err
}

// weighFolders adds the weights of folders that have been counted.
func (s *Scanner) weighFolders(ctx context.Context, f *model.Folders, columns []*model.Column) error {
	fields := s.folderFields(columns)
	r, err := s.fetch(ctx, binFolders.with(fields))
	if err != nil || len(r.lines) == 0 {
		return cmp.Or(err, errCut)
	}
	var bins []model.WeightBin
	for _, l := range r.lines {
		bins = append(bins, readWeightBin(l))
		f.Weightiest = append(f.Weightiest, fields.pathIn(l)...)
	}
	f.Weights = model.NewWeightBins(bins)
	return r.err
}

// pathIn is the values of the folder that a line names. Only one line names any.
func (f folderFields) pathIn(l line) (path []string) {
	for _, level := range f.Levels {
		if l.has(level.Folder) {
			path = append(path, l.text(level.Folder))
		}
	}
	return path
}
