package model

import (
	"errors"
	"math"
	"math/big"
	"strconv"
)

// GB is a gigabyte as Domo's guide counts it.
const GB int64 = 1 << 30

// Reading is one of the two meanings that the guide gives to "# of Loads".
type Reading string

// The readings.
const (
	ReadBatches Reading = "batches" // the number of batches
	ReadValues  Reading = "values"  // the number of values in a batch
)

// UnmarshalText refuses any other word.
func (r *Reading) UnmarshalText(text []byte) error {
	*r = Reading(text)
	if *r != ReadBatches && *r != ReadValues {
		return errors.New("the reading must be batches or values")
	}
	return nil
}

// Other returns the opposite reading.
func (r Reading) Other() Reading {
	if r == ReadValues {
		return ReadBatches
	}
	return ReadValues
}

// ValuesPerBatch is how many of a key's distinct values share a batch.
func (r Reading) ValuesPerBatch(distinct, loads int64) int64 {
	if r == ReadValues {
		return min(loads, distinct)
	}
	return CeilDiv(distinct, loads)
}

// Settings are the assumptions that a profile is judged under.
type Settings struct {
	Cap      int64   // bytes that a batch must stay under
	Growth   float64 // judge the table as if it were this many times as big
	Headroom float64 // percent of further growth that a recommendation must survive
	Reading  Reading
	Settled  bool // the reading is known to be the tile's, so the other need not be mentioned

	SameAccess bool // the user sees the rows and values that Domo does
}

// DefaultSettings are the guide's cap and reading, with 20% headroom.
func DefaultSettings() Settings {
	return Settings{Cap: 4 * GB, Growth: 1, Headroom: 20, Reading: ReadBatches}
}

// Scale converts rows, or their widths, to stored bytes for one table under one set of settings.
// Its limits are exact; only the byte figures for display are floating-point.
type Scale struct {
	Limit       int64 // the most rows that stay under the cap
	RoomyLimit  int64 // the same once the table has grown by the headroom
	bytesPerRow float64
	cap         float64
}

// NewScale shares size evenly among rows. Without either, nothing fits.
func NewScale(rows, size int64, s Settings) Scale {
	if rows <= 0 || size <= 0 {
		return Scale{}
	}
	exact := new(big.Rat).Mul(big.NewRat(s.Cap, size), big.NewRat(rows, 1))
	exact.Quo(exact, decimal(s.Growth))
	return Scale{
		Limit:       below(exact),
		RoomyLimit:  below(new(big.Rat).Quo(exact, s.headroomFactor())),
		bytesPerRow: float64(size) * s.Growth / float64(rows),
		cap:         float64(s.Cap),
	}
}

// Bytes estimates the stored size of some rows. Rounding never takes it to the wrong side of the cap.
func (s Scale) Bytes(rows int64) float64 {
	return sideOfCap(float64(rows)*s.bytesPerRow, s.cap, rows <= s.Limit)
}

// Each is the stored size of one row, or of one byte of width.
func (s Scale) Each() float64 { return s.bytesPerRow }

// sideOfCap makes a rounded size agree with an exact test of whether it fits.
func sideOfCap(bytes, limit float64, fits bool) float64 {
	if fits {
		return min(bytes, math.Nextafter(limit, 0))
	}
	return max(bytes, limit)
}

// headroomFactor is the further growth that a recommendation must survive: 6/5 for 20%.
func (s Settings) headroomFactor() *big.Rat {
	factor := new(big.Rat).Quo(decimal(s.Headroom), big.NewRat(100, 1))
	return factor.Add(factor, big.NewRat(1, 1))
}

// decimal reads x as it was typed: 1.1 is eleven tenths, not the nearest binary fraction.
func decimal(x float64) *big.Rat {
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'g', -1, 64))
	return r
}

// below is the greatest integer strictly less than a positive r.
func below(r *big.Rat) int64 {
	n := new(big.Int).Sub(r.Num(), big.NewInt(1))
	if n.Quo(n, r.Denom()); !n.IsInt64() {
		return math.MaxInt64
	}
	return n.Int64()
}

// CeilDiv divides a count, rounding up. It is 0 when either side is.
func CeilDiv(a, b int64) int64 {
	if a <= 0 || b <= 0 {
		return 0
	}
	return (a-1)/b + 1
}
