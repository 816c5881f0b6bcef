package answer

import "skewscope/model"

// Heap is the memory that Domo's guide names, without saying what must fit in it.
const Heap = 16 * model.GB

// DecodedBytes is the biggest batch once it is uncompressed, or 0 if that is not known.
func (s *Study) DecodedBytes(key *Key, batching model.Batching) float64 {
	widths := s.Plan.Profile.Widths
	if !widths.Known() || key.Unweighed {
		return 0
	}
	return batching.WorstBytes * widths.Decodes
}

// UnderHeap is the nearest loads to some whose biggest batch decodes to less than the heap. It is 0 if none does.
func (s *Study) UnderHeap(key *Key, loads int64) int64 {
	return key.nearest(loads, func(loads int64) bool { return s.DecodedBytes(key, key.At(loads)) < float64(Heap) })
}
