package warehouse

import (
	"slices"

	"skewscope/model"
)

// rangedAmong estimates a column's spread from the files' ranges alone. A file's rows are taken to lie at the middle of its
// range, among the ends of all ranges. The share of the table whose files run across that point is what a batch there would read.
func rangedAmong(sample FileSample, kind model.Kind, rangeIn func(SampledFile) Range) *model.Spread {
	var ends []string
	for _, f := range sample.Files {
		if r := rangeIn(f); r.HasValues && !r.Unbounded {
			ends = append(ends, r.Least, r.Greatest)
		}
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
	var all, unbounded, nullOnly float64
	for _, f := range sample.Files {
		all += f.Bytes
		switch r := rangeIn(f); {
		case r.Unbounded:
			unbounded += f.Bytes
		case !r.HasValues:
			nullOnly += f.Bytes
		case r.Least != r.Greatest:
			across[places[r.Least]] += f.Bytes
			across[places[r.Greatest]] -= f.Bytes
		}
	}
	for i := 1; i < len(across); i++ {
		across[i] += across[i-1]
	}

	spanned := unbounded
	for _, f := range sample.Files {
		if r := rangeIn(f); r.HasValues && !r.Unbounded {
			middle := (places[r.Least] + places[r.Greatest]) / 2
			spanned += across[middle] * f.Bytes / (all - unbounded - nullOnly)
		}
	}
	return spreadOfBytes(sample, all, spanned, nullOnly)
}
