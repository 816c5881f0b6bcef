package report

import (
	"fmt"
	"math"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
)

// EdgeName is what to call the setting that only just fits.
func EdgeName(r model.Reading) string {
	if r == model.ReadValues {
		return "maximum"
	}
	return "minimum"
}

func edge(a *answer.Answer) string {
	loads := a.Key.Edge()
	if loads == a.Loads {
		return ""
	}
	return fmt.Sprintf("The %s is %s.", EdgeName(a.Key.Settings.Reading), say.Count(loads))
}

func justFits(a *answer.Answer) string {
	key := a.Key
	loads := key.Edge()
	switch {
	case key.Unweighed:
		return fmt.Sprintf("By rows alone %s would fit, but it has not been weighed.", say.Count(loads))
	case key.Recommended == loads || key.Recommended == 0:
		return fmt.Sprintf("%s would fit.", say.Count(loads))
	case key.Goal != nil:
		return fmt.Sprintf("%s would just fit. %s", say.Count(loads), toHold(key))
	}
	return fmt.Sprintf("%s would just fit; %s would leave room to grow %s.", say.Count(loads), say.Count(key.Recommended), Room(key, key.Recommended))
}

func roomier(a *answer.Answer) string {
	key := a.Key
	if key.Room(key.At(key.Recommended)) <= key.Room(a.Batching) {
		return ""
	}
	return fmt.Sprintf("%s would leave room to grow %s.", say.N(key.Recommended, "load"), Room(key, key.Recommended))
}

func lasting(a *answer.Answer) string {
	loads := a.Lasting(a.Key)
	if loads == 0 {
		return "No number of loads would last much longer."
	}
	return say.N(loads, "load") + " would last longer."
}

// Room is how much the table can grow at some loads. It rounds down, since 19.7% must not read as the 20% that it misses.
func Room(key *answer.Key, loads int64) string {
	share := key.Room(key.At(loads))
	if share >= 100 {
		return "over 100-fold"
	}
	if share >= 0.1 {
		share = math.Floor(share*100+1e-9) / 100
	}
	return say.Percent(share)
}

// Batches says what a batching deals.
func Batches(s model.Batching) string {
	if s.ValuesPerBatch == 1 {
		return say.N(s.Batches, "batch") + " of 1 value"
	}
	return fmt.Sprintf("%s of up to %s", say.N(s.Batches, "batch"), say.N(s.ValuesPerBatch, "value"))
}

// dealt adds the size of the biggest batch.
func dealt(a *answer.Answer) string {
	batches := Batches(a.Batching)
	biggest := batches + "; the biggest is " + say.BytesAgainst(a.Batching.WorstBytes, a.Key.Settings.Cap)
	if a.Key.AssumesNewValues(a.Batching) {
		biggest = batches + " today; with the new values that growth may bring, the biggest is " + say.BytesAgainst(a.Batching.WorstBytes, a.Key.Settings.Cap)
	}
	decoded := a.DecodedBytes(a.Key, a.Batching)
	switch {
	case !a.Key.Sized:
		return batches
	case a.Key.Unweighed:
		return biggest + " by rows alone"
	case decoded > 0:
		return biggest + " at worst, or about " + say.Bytes(decoded) + " uncompressed"
	}
	return biggest + " at worst"
}

// OverHeap is the step to take if a batch that fits the cap is too much for the heap once it is uncompressed. It is empty if none is.
func OverHeap(a *answer.Answer) string {
	if !a.About.Batches || !a.Verdict.FitsToday() {
		return ""
	}
	decoded := a.DecodedBytes(a.Key, a.Batching)
	if decoded < float64(answer.Heap) {
		return ""
	}
	if loads := a.UnderHeap(a.Key, a.Loads); loads > 0 {
		return fmt.Sprintf("If it runs out of memory, try %d.", loads)
	}
	return "If it runs out of memory, try another key."
}

func decodesTo(decoded float64) string {
	return "It is " + say.BytesBeside(decoded, answer.Heap) + " uncompressed. " + heapNote
}

var heapNote = "Domo's guide names a heap of " + say.Bytes(float64(answer.Heap)) + ", but not what must fit in it."

// Reading says what # of Loads counts.
func Reading(r model.Reading) string {
	if r == model.ReadValues {
		return "values in each batch"
	}
	return "batches"
}

// Misreading is the step to take if Domo takes # of Loads the other way. It is empty if that would do no harm.
func Misreading(m *answer.Misreading) string {
	if m == nil {
		return ""
	}
	return fmt.Sprintf("If Domo makes %s, not %s, type %d instead.", say.N(m.Batches, "batch"), say.Count(m.Meant), m.Instead)
}

// OtherReading says what the reading not chosen would make of some loads.
func OtherReading(key *answer.Key, loads int64) string {
	other, risky := key.OtherReading(loads)
	outcome := "fits too"
	switch {
	case !other.Fits:
		outcome = "over the cap"
	case risky:
		outcome = "very many"
	case !key.At(loads).Fits:
		outcome = "fits"
	}
	return fmt.Sprintf("If loads mean %s: %s, up to %s; %s.", Reading(other.Reading), say.N(other.Batches, "batch"), say.BytesAgainst(other.WorstBytes, key.Settings.Cap), outcome)
}
