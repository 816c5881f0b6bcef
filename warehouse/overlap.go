package warehouse

import (
	"slices"

	"skewscope/model"
)

// rangedAmong estimates a column's spread from the files' ranges alone. A file's rows are taken to lie at the middle of its
// range, among the ends of all ranges. The share of the table whose files run across that point is what a batch there would read.
func rangedAmong(sample FileSample, kind model.Kind, rangeIn func(SampledFile) Range) *model.Spread {
	files := sortByRange(sample, rangeIn)
	var ends []string
	for _, f := range files.bounded {
		ends = append(ends, f.Least, f.Greatest)
	}
	slices.SortFunc(ends, kind.Compare)
	places := make(map[string]int, len(ends)) // of the middle one of equal ends
	for first := 0; first < len(ends); {
		last := first
		for last+1 < len(ends) && ends[last+1] == ends[first] {
			last++
		}
		places[ends[first]] = (first + last) / 2
		first = last + 1
	}

	across := make([]float64, len(ends)+1) // the bytes of the files that run across each place, first as changes
	for _, f := range files.bounded {
		if f.Least != f.Greatest {
			across[places[f.Least]] += f.bytes
			across[places[f.Greatest]] -= f.bytes
		}
	}
	for i := 1; i < len(across); i++ {
		across[i] += across[i-1]
	}

	var spanned float64
	for _, f := range files.bounded {
		middle := (places[f.Least] + places[f.Greatest]) / 2
		spanned += across[middle] * f.bytes / (files.all - files.unbounded - files.nullOnly)
	}
	return files.spread(spanned)
}
