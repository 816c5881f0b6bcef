package model

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
)

// SuggestionKind is a way to compute a key when no column will do.
type SuggestionKind string

// The suggestions.
const (
	Hash     SuggestionKind = "hash"     // buckets over several columns
	Coalesce SuggestionKind = "coalesce" // a filler for NULL
	Day      SuggestionKind = "day"      // a timestamp cut to the day
)

// HashName is what a suggested hash is called, unless a column is.
const HashName = "load_key"

// HashBytes is the width of a suggested hash, which is a BIGINT.
const HashBytes = 8

// AnyTable stands in a suggestion's SELECT for a table whose name is not known.
const AnyTable = "your_table"

// Suggestion is a computed key and the SELECT that adds it.
type Suggestion struct {
	Kind       SuggestionKind `json:"kind"`
	Inputs     []string       `json:"inputs"`
	Loads      int64          `json:"loads,omitempty"`   // what a hash was built for
	Buckets    int64          `json:"buckets,omitempty"` // of a hash, where those are not the square of its loads
	Select     string         `json:"select"`            // in the source's dialect
	TileSelect string         `json:"tile_select"`       // in Databricks SQL
	Key        Column         `json:"key"`               // waiting until it is measured
}

// BucketCount is how many buckets a hash has.
func (r *Suggestion) BucketCount() int64 { return cmp.Or(r.Buckets, r.Loads*r.Loads) }

// hashForms match a hash as it is suggested for DuckDB and for Databricks.
// A computed column's expression is in parentheses.
var hashForms = []*regexp.Regexp{
	regexp.MustCompile(`^\(*CAST\(hash\(` + quotedNames(`"`) + `\) % CAST\(\d+ AS UBIGINT\) AS BIGINT\)+$`),
	regexp.MustCompile(`^\(*pmod\(xxhash64\(` + quotedNames("`") + `\), \d+\)+$`),
}

func quotedNames(quote string) string {
	name := "(?:" + quote + "[^" + quote + "]*" + quote + ")+" // a doubled quote looks like two names that touch
	return name + "(?:, " + name + ")*"
}

// IsSuggestedHash reports whether a computed column is a hash into buckets, which is how a flow holds that suggestion.
func (c *Column) IsSuggestedHash() bool {
	return c.Expr != "" && slices.ContainsFunc(hashForms, func(form *regexp.Regexp) bool { return form.MatchString(c.Expr) })
}

// hashModulus finds the N of hash(…) % N, mod(hash(…), N) or hash(…) & N. A mask's is one short, which is near enough.
var hashModulus = regexp.MustCompile(`(?is)\bhash\s*\(.*\)\s*[%,&][\s(]*(?:CAST\()?(\d+)`)

// HashBuckets is how many buckets a key is hashed into, or 0 if it is not known to be hashed.
func (c *Candidate) HashBuckets() int64 {
	if c.IsHash() {
		return c.Suggestion.BucketCount()
	}
	found := hashModulus.FindStringSubmatch(c.Expr)
	if found == nil {
		return 0
	}
	buckets, _ := strconv.ParseInt(found[1], 10, 64) // the greatest there is, if it has too many digits
	return buckets
}

func suggest(p *Profile, r *Suggestion, assessor *assessor) Candidate {
	c := assessor.assessIn(p, &r.Key, r.Kind == Hash)
	c.Suggestion = r
	// A hash keeps the loads that it was built for, unless the settings have since outgrown them.
	// With one bucket to a load, those are loads only as batches.
	suitsReading := r.Buckets == 0 || c.Settings.Reading == ReadBatches
	stillSuits := c.Fitness == Usable && c.LeavesHeadroom(c.At(max(1, r.Loads)))
	if r.Loads > 0 && suitsReading && (r.Key.Pending() || stillSuits) {
		c.Roomy = r.Loads
	}
	return c
}

// EstimateHashLoads predicts the loads that an ideal hash of unique rows needs
// for its L heaviest of L² buckets to hold at most limit rows. It is 0 when a
// single row is too big.
func EstimateHashLoads(rows, limit int64) int64 {
	if limit <= 0 {
		return 0
	}
	loads := max(1, CeilDiv(rows, limit))
	for ; loads > 1 && loads < rows; loads += 1 + loads/100 {
		l := float64(loads)
		mean := float64(rows) / (l * l)
		// Bucket sizes are Poisson; this is Bernstein's bound on the mean of the top 1/L of them.
		if l*(mean+math.Sqrt(2*mean*math.Log(l))+math.Log(l)/3) <= float64(limit) || l > float64(limit) {
			break
		}
	}
	return loads
}
