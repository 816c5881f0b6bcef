package warehouse

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"
	"strings"

	"skewscope/model"
)

// listsFiles reports whether a scan may find how the keys lie among the table's files. Under a join it can't.
func (s *Scanner) listsFiles() bool {
	files := s.table.Files
	passesColumnsOn := s.origin.from == "" || len(s.origin.passed) > 0
	return (files.Footers != nil || files.NameSQL != "") && passesColumnsOn
}

// keepsMostRows reports whether the table's files can stand for a query's. A stronger filter may skip many files of its own.
func (s *Scanner) keepsMostRows() bool {
	const most = 0.8
	share := s.Profile().Share
	return s.origin.from == "" || share != nil && share.ByRows >= most && share.ByRows <= 1
}

// isStored reports whether a column is the table's own, and not one that a query makes.
func (s *Scanner) isStored(c *model.Column) bool {
	return s.origin.from == "" || s.origin.passed[c.Name] != ""
}

// measureRanges finds how some columns lie among the files, before they are counted.
// No verdict rests on it, so a failure of its own only leaves the keys without a figure.
func (s *Scanner) measureRanges(ctx context.Context, scope model.RangeScope, givenSize int64) error {
	if err := s.countShare(ctx, false); err != nil {
		return err
	}
	needsFiles := s.filesStandForRows(givenSize)
	restIsFree := s.table.Files.Footers != nil || !needsFiles
	if restIsFree || len(s.rangedColumns(scope)) == 0 {
		scope = model.AllRanges
	}
	if needsFiles && !s.isListed(scope) {
		if err := s.setPayloadsAside(ctx); err != nil {
			return err
		}
		if err := s.listFiles(ctx, s.rangedColumns(scope)); err != nil {
			return err
		}
	}
	leavesNoneOut := len(s.rangedColumns(scope)) == len(s.rangedColumns(model.AllRanges)) // now that long text is set aside
	if leavesNoneOut {
		scope = model.AllRanges
	}
	ranged := make(map[string]*model.Spread) // worked out first, since the screen waits on an update
	for _, c := range s.Profile().Columns {
		if c.Ranged == nil {
			ranged[c.Name] = s.rangedOf(&c)
		}
	}
	s.update(func(p *model.Profile) {
		p.Sought.Ranges = max(p.Sought.Ranges, scope)
		for i := range p.Columns {
			c := &p.Columns[i]
			c.Ranged = cmp.Or(c.Ranged, ranged[c.Name])
			if c.Measured() && c.Spread == nil { // as a flow's computed key is, on being defined
				c.Spread = s.spreadOf(c, nil)
			}
		}
	})
	return nil
}

// isListed reports whether this scan, or an earlier one, has fetched the ranges of every column in a scope.
func (s *Scanner) isListed(scope model.RangeScope) bool {
	isNew := func(c *model.Column) bool { return !slices.Contains(s.Profile().Sought.Ranged, c.Name) }
	return s.ranges.Load() != nil && !slices.ContainsFunc(s.rangedColumns(scope), isNew)
}

// listFiles fetches the ranges of each of some columns that has yet to be set among them.
func (s *Scanner) listFiles(ctx context.Context, columns []*model.Column) error {
	isAtHand := func(c *model.Column) bool { return c.Spread != nil || s.ranges.Load().of(c) != nil }
	columns = slices.DeleteFunc(columns, isAtHand)
	sample, err := s.fetchRanges(ctx, columns)
	if err != nil {
		return ofSource(ctx, err)
	}
	s.update(func(p *model.Profile) {
		s.ranges.Store(s.ranges.Load().with(&sample))
		p.Sought.Ranged = slices.Clone(p.Sought.Ranged)
		for _, c := range columns {
			if !slices.Contains(p.Sought.Ranged, c.Name) {
				p.Sought.Ranged = append(p.Sought.Ranged, c.Name)
			}
		}
	})
	return nil
}

// ensureRanges lists the files again for a column that an earlier scan ranged but didn't count. The cache can't hold ranges, which are values.
func (s *Scanner) ensureRanges(ctx context.Context, c *model.Column) error {
	if c.Ranged == nil || !s.isSkippedBy(c) || s.ranges.Load().of(c) != nil {
		return nil
	}
	s.preparing.Lock()
	defer s.preparing.Unlock()
	if s.ranges.Load().of(c) != nil { // another column has just asked
		return nil
	}
	wasNotRanged := func(c *model.Column) bool { return c.Ranged == nil } // left to measureRanges, which gives it a figure
	return s.listFiles(ctx, slices.DeleteFunc(s.rangedColumns(model.AllRanges), wasNotRanged))
}

// filesStandForRows reports whether the table's files say how the rows that are judged would lie.
func (s *Scanner) filesStandForRows(givenSize int64) bool {
	files := s.table.Files.Count
	isWhatIf := givenSize > 0 && givenSize != s.TableBytes()
	tooFewFiles := isWhatIf && files > 0 && files < model.FewFiles
	return s.listsFiles() && s.keepsMostRows() && !tooFewFiles
}

// isSkippedBy is false of every computed key: Delta skips no files even through a cast to DATE, in an IN list.
func (s *Scanner) isSkippedBy(key *model.Column) bool {
	return key.Expr == "" && !s.table.Files.Unranged[strings.ToLower(key.Name)]
}

// rangedColumns lists the columns of a scope that files can be skipped by.
func (s *Scanner) rangedColumns(scope model.RangeScope) (columns []*model.Column) {
	p := s.Profile()
	for i := range p.Columns {
		c := &p.Columns[i]
		isCandidate := c.Kind != model.KindNested && c.State != model.StateUncounted
		if isCandidate && scope.Covers(c) && s.isStored(c) && s.isSkippedBy(c) {
			columns = append(columns, c)
		}
	}
	return columns
}

// rangedOf is a key's spread by the files' ranges alone. It is nil until those are fetched, and for a key whose order they may not share.
func (s *Scanner) rangedOf(key *model.Column) *model.Spread {
	listed := s.ranges.Load()
	switch {
	case listed == nil || key.Kind == model.KindNested || key.Expr == "" && !s.isStored(key):
		return nil
	case !s.isSkippedBy(key):
		return &model.Spread{Span: 1, Files: listed.files}
	}
	speltOtherwise := key.Kind == model.KindBinary && s.table.Files.Footers != nil // labels are in hex
	sortsOtherwise := key.Collated() || key.Doubts != nil && (key.Doubts.Collation || len(key.Doubts.Types) > 0)
	files := listed.of(key)
	if files == nil || speltOtherwise || sortsOtherwise {
		return nil
	}
	return rangedAmong(*files, key.Kind, func(f SampledFile) Range { return s.rangeOf(key, f) })
}

// spreadOf ranks the files' ranges among a counted key's values, or among an even sample of them.
// With neither, the ranges alone stand.
func (s *Scanner) spreadOf(key *model.Column, sample []string) *model.Spread {
	listed := s.ranges.Load()
	files := listed.of(key)
	if key.Labelled() {
		sample = key.Labels
	}
	switch {
	case listed == nil || key.Histogram.Distinct() == 0:
		return nil
	case key.Expr != "":
		return s.rangedOf(key)
	case key.Ranged == nil || len(sample) == 0 || !s.isSkippedBy(key) || files == nil:
		return key.Ranged
	}
	return spreadAmong(*files, rankerOf(key, sample), func(f SampledFile) Range { return s.rangeOf(key, f) })
}

// rangeOf is a file's range of a key, as the file is skipped by it.
func (s *Scanner) rangeOf(key *model.Column, f SampledFile) Range {
	if chars := s.table.Files.TextChars; chars > 0 && key.Kind == model.KindText && key.Role != model.RolePartition {
		return f.Ranges[key.Name].cut(chars)
	}
	return f.Ranges[key.Name]
}

// ranker places a label among a key's values, from 0 at the least to 1 at the greatest.
type ranker func(label string) float64

// rankerOf takes all of a key's values, or an even sample of them.
func rankerOf(key *model.Column, values []string) ranker {
	if !key.Labelled() || !key.Kind.Numeric() { // numbers come in order, and are slow to compare
		values = slices.SortedFunc(slices.Values(values), key.Kind.Compare)
	}
	distinct := float64(key.Histogram.Distinct())
	each := distinct / float64(len(values))
	return func(label string) float64 {
		atOrBelow := sort.Search(len(values), func(i int) bool { return key.Kind.Compare(values[i], label) > 0 })
		return max(0, float64(atOrBelow)*each-1) / max(1, distinct-1)
	}
}

func spreadAmong(sample FileSample, rank ranker, rangeIn func(SampledFile) Range) *model.Spread {
	files := sortByRange(sample, rangeIn)
	var spanned float64
	for _, f := range files.bounded {
		if f.Least != f.Greatest {
			spanned += f.bytes * max(0, rank(f.Greatest)-rank(f.Least))
		}
	}
	return files.spread(spanned)
}

// rangedFiles is a sample of files, by what each says of one key.
type rangedFiles struct {
	bounded                  []boundedFile
	all, unbounded, nullOnly float64 // bytes
	total                    int64   // files in the table
}

type boundedFile struct {
	Range
	bytes float64
}

func sortByRange(sample FileSample, rangeIn func(SampledFile) Range) rangedFiles {
	files := rangedFiles{total: sample.Total}
	for _, f := range sample.Files {
		files.all += f.Bytes
		switch r := rangeIn(f); {
		case r.Unbounded:
			files.unbounded += f.Bytes
		case !r.HasValues:
			files.nullOnly += f.Bytes
		default:
			files.bounded = append(files.bounded, boundedFile{r, f.Bytes})
		}
	}
	return files
}

// spread takes the bytes that the bounded files span. Every batch reads the unbounded ones.
func (f rangedFiles) spread(spanned float64) *model.Spread {
	if f.nullOnly == f.all { // the sample missed every value
		return nil
	}
	share := func(part float64) float64 { return math.Round(min(1, max(0, part/f.all))*1e9) / 1e9 } // whatever order the files came in
	return &model.Spread{Span: share(f.unbounded + spanned), NullOnly: share(f.nullOnly), Files: f.total}
}
