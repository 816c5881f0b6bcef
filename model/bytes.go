package model

// TopBytes is the size of the m heaviest values: by rows, or by weight if that is greater.
func (a *Candidate) TopBytes(m int64) float64 { return a.greater(a.topRows(m), m) }

// greater is the size of some rows, or of the m weightiest values.
func (a *Candidate) greater(rows, m int64) float64 {
	bytes := a.Scale.Bytes(rows)
	if a.Weights == nil {
		return bytes
	}
	return max(bytes, a.WeightScale.Bytes(a.Weights.Bins.Top(m)))
}

// KeyOrderBytes is [Candidate.KeyOrder] in bytes, by weight where the key is weighed.
func (a *Candidate) KeyOrderBytes(s Batching) []float64 {
	amounts, scale := a.OrderedAmounts()
	batches := chunkSums(amounts, s)
	if batches == nil || !a.Sized {
		return nil
	}
	sizes := make([]float64, len(batches))
	for i, amount := range batches {
		sizes[i] = scale.Bytes(amount)
	}
	return sizes
}

// OrderedAmounts gives each value's weight in key order, or else its rows, and the scale that makes those bytes.
func (a *Candidate) OrderedAmounts() ([]int64, Scale) {
	if a.Weights == nil {
		return a.Ordered, a.Scale
	}
	return a.Weights.Ordered, a.WeightScale
}

// chunkSums adds up values a batch at a time. It is nil if there are none.
func chunkSums(amounts []int64, s Batching) []int64 {
	if len(amounts) == 0 || s.ValuesPerBatch == 0 {
		return nil
	}
	batches := make([]int64, s.Batches)
	for i := range batches {
		first := int64(i) * s.ValuesPerBatch
		for _, amount := range amounts[first:min(first+s.ValuesPerBatch, int64(len(amounts)))] {
			batches[i] += amount
		}
	}
	return batches
}
