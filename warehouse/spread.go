package warehouse

import (
	"context"
	"math"
	"regexp"
	"slices"
	"sort"
	"strings"
	"time"

	"skewscope/model"
)

// listsFiles reports whether a scan may find how the keys lie among the table's files. Under a join it can't.
func (s *Scanner) listsFiles() bool {
	files := s.table.Files
	passesColumnsOn := s.origin.from == "" || len(s.origin.passed) > 0
	return (files.Footers != nil || files.NameSQL != "") && passesColumnsOn
}

// AssumeWhatIf spares [Scanner.Scan] the statement for the files' ranges, if they are too few to stand for a bigger table's.
func (s *Scanner) AssumeWhatIf() {
	count := s.table.Files.Count
	s.rangesWasted.Store(count > 0 && count < model.FewFiles)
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

// measureSpreads follows the counts, since ranges are ranked among a column's values.
// No verdict rests on it, so a failure only leaves the keys without a figure.
func (s *Scanner) measureSpreads(ctx context.Context) {
	if !s.listsFiles() || !s.keepsMostRows() || s.rangesWasted.Load() {
		return
	}
	columns := s.rangedColumns()
	known := s.ranges.Load()
	if len(columns) == 0 || known != nil && known.asked == len(columns) {
		return
	}
	fetched, err := s.fetchRanges(ctx, columns)
	if err != nil {
		return
	}
	s.ranges.Store(&fetched)
	spreads := make(map[string]*model.Spread) // worked out first, since the screen waits on an update
	for _, key := range keysOf(s.Profile()) {
		spreads[key.Name] = s.spreadOf(key)
	}
	s.update(func(p *model.Profile) {
		for _, key := range keysOf(p) {
			if spread := spreads[key.Name]; spread != nil && key.Measured() {
				key.Spread = spread
			}
		}
	})
}

// keysOf lists a profile's columns, and then its suggestions' keys.
func keysOf(p *model.Profile) (keys []*model.Column) {
	for i := range p.Columns {
		keys = append(keys, &p.Columns[i])
	}
	for i := range p.Suggestions {
		keys = append(keys, &p.Suggestions[i].Key)
	}
	return keys
}

// rangedColumns lists the counted columns that files can be skipped by, and those that a counted day is cut from.
func (s *Scanner) rangedColumns() (columns []*model.Column) {
	p := s.Profile()
	for i := range p.Columns {
		c := &p.Columns[i]
		stored := s.storedAs(c)
		if !c.Measured() || stored == nil || !s.isStored(stored) || !s.isSkippedBy(stored) {
			continue
		}
		if c.Expr == "" {
			columns = append(columns, c)
		} else if listed := p.Column(stored.Name); listed == nil || !listed.Measured() {
			columns = append(columns, stored)
		}
	}
	return columns
}

// dayCut matches the usual ways to cut a timestamp to the day, once its name is ? and there are no spaces.
var dayCut = regexp.MustCompile(`(?i)^\(*(CAST\(\?ASDATE\)|\?::DATE|(TO_)?DATE\(\?\)|DATE_TRUNC\('DAY',\?\))\)*$`)

// storedAs is the column whose ranges a key goes by: itself, or the timestamp that it is the day of. Other computed keys have none.
func (s *Scanner) storedAs(key *model.Column) *model.Column {
	if key.Expr == "" {
		return key
	}
	for i := range s.schema {
		c := &s.schema[i]
		if !c.Kind.Temporal() {
			continue
		}
		name := regexp.MustCompile(`(?i)` + regexp.QuoteMeta(s.dialect.Name(c.Name)) + `|\b` + regexp.QuoteMeta(c.Name) + `\b`)
		at := name.FindStringIndex(key.Expr)
		if at != nil && dayCut.MatchString(strings.Join(strings.Fields(key.Expr[:at[0]]+"?"+key.Expr[at[1]:]), "")) {
			return c
		}
	}
	return nil
}

// spreadOf is nil until the ranges are fetched, and for a key whose order they may not share.
func (s *Scanner) spreadOf(key *model.Column) *model.Spread {
	r := s.ranges.Load()
	if r == nil || !key.Measured() || key.Histogram.Distinct() == 0 {
		return nil
	}
	stored := s.storedAs(key)
	if stored != nil && !s.isStored(stored) {
		return nil
	}
	if stored == nil || !s.isSkippedBy(stored) {
		return &model.Spread{Span: 1, Files: r.Total}
	}
	values := key.Labels
	if !key.Labelled() {
		values = r.samples[key.Name]
	}
	speltOtherwise := key.Kind == model.KindBinary && s.table.Files.Footers != nil // labels are in hex
	sortsOtherwise := key.Collated() || key.Doubts != nil && (key.Doubts.Collation || len(key.Doubts.Types) > 0)
	if !r.Columns[stored.Name] || len(values) == 0 || speltOtherwise || sortsOtherwise {
		return nil
	}
	return spreadAmong(r.FileSample, rankerOf(key, values), func(f SampledFile) Range { return s.rangeOf(key, f.Ranges[stored.Name]) })
}

// rangeOf turns a stored column's range into the key's, as files are skipped by it.
func (s *Scanner) rangeOf(key *model.Column, r Range) Range {
	switch {
	case key.Expr != "":
		r.Least = model.Cut(r.Least, len(time.DateOnly))
		r.Greatest = model.Cut(r.Greatest, len(time.DateOnly))
	case key.Kind == model.KindText && key.Role != model.RolePartition && s.table.Files.Delta != nil:
		return logged(r)
	}
	return r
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
	var bytes, spanned, nullOnly float64
	for _, f := range sample.Files {
		bytes += f.Bytes
		switch r := rangeIn(f); {
		case r.Unbounded:
			spanned += f.Bytes
		case !r.HasValues:
			nullOnly += f.Bytes
		case r.Least != r.Greatest:
			spanned += f.Bytes * max(0, rank(r.Greatest)-rank(r.Least))
		}
	}
	if nullOnly == bytes { // the sample missed every value
		return nil
	}
	share := func(part float64) float64 { return math.Round(min(1, part/bytes)*1e9) / 1e9 } // whatever order the files came in
	return &model.Spread{Span: share(spanned), NullOnly: share(nullOnly), Files: sample.Total}
}
