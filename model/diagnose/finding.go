package diagnose

// Kind is a thing that can go wrong with a load.
type Kind string

// The kinds.
const (
	NullKeys     Kind = "null_keys"
	NullKeysThen Kind = "null_keys_then" // as the earlier capture counted them
	AddedDays    Kind = "added_since_day"
	AddedRows    Kind = "added_since_capture"
	ExtraRows    Kind = "extra_rows"
	LoadedAgain  Kind = "loaded_again"
	DeletedRows  Kind = "deleted_since_capture"
	ValueOverCap Kind = "value_over_cap"
	OverByRows   Kind = "batch_over_cap"
	OverByWeight Kind = "batch_over_cap_by_weight"
	OverHeap     Kind = "batch_over_heap"
	OverIfOther  Kind = "other_reading"
	UnstableKey  Kind = "unstable_key"
	QueryCTE     Kind = "query_cte"
	QueryLimit   Kind = "query_limit"
	QueryChance  Kind = "query_chance"
)

// Match is how well a cause accounts for the rows that were loaded.
type Match string

// The matches. A cause that predicts no row count has none.
const (
	Exact   Match = "exact"
	Near    Match = "near"
	Partial Match = "partial" // these rows are surely lost, and more besides
)

// Reason is why a kind was ruled out, or could not be checked.
type Reason string

// The reasons for ruling out.
const (
	NoneMissing  Reason = "none_missing"
	NoNulls      Reason = "no_nulls"
	TooManyNulls Reason = "too_many_nulls"
	NoMatch      Reason = "no_match"
	BetterMatch  Reason = "better_match"
	TableFits    Reason = "table_fits"
	UnderCap     Reason = "under_cap"
	Settled      Reason = "reading_settled"
	NotSeen      Reason = "not_seen"
)

// The reasons for not checking.
const (
	NoCount    Reason = "no_loaded_rows"
	NoKey      Reason = "no_key"
	NoLoads    Reason = "no_loads"
	NoSize     Reason = "no_size"
	NoQuery    Reason = "no_query"
	NoClock    Reason = "no_clock"
	NoDays     Reason = "no_days"
	SparseDays Reason = "sparse_days"
	NotCounted Reason = "not_counted"
	NotWeighed Reason = "not_weighed"
	MayMove    Reason = "may_move"
)

// Cause is something that the evidence supports.
type Cause struct {
	Kind    Kind
	Match   Match
	OffBy   int64 // of a near match: the rows loaded, less those that this cause would leave
	Figures Figures
	Warning string   // for a fault of the query, in the words that every command has for it
	Instead *Setting // one that cures it; nil if none is known, or the setting is not at fault
}

// Note is a kind that is not among the causes, and why.
type Note struct {
	Kind    Kind
	Reason  Reason
	Figures Figures
}

// Figures are what a cause or a note rests on. Those that don't apply are zero.
type Figures struct {
	Columns       []string `json:"columns,omitempty"`
	NullRows      int64    `json:"null_rows,omitempty"`
	AddedRows     int64    `json:"added_rows,omitempty"`
	ExtraRows     int64    `json:"extra_rows,omitempty"`
	EarlierRows   int64    `json:"earlier_rows,omitempty"`
	Copies        int64    `json:"copies,omitempty"`
	Clock         string   `json:"clock,omitempty"`
	Day           string   `json:"day,omitempty"`
	WorstBytes    int64    `json:"worst_bytes,omitempty"`
	BytesByRows   int64    `json:"bytes_by_rows,omitempty"`
	DecodedBytes  int64    `json:"decoded_bytes,omitempty"`
	KeyOrderBytes int64    `json:"key_order_bytes,omitempty"`
	MinLoads      int64    `json:"min_loads,omitempty"`
}

// Setting is a key and its loads.
type Setting struct {
	Key       string  `json:"key"`
	Loads     int64   `json:"loads"`
	Unweighed bool    `json:"unweighed"`   // so it may need more loads
	Select    *string `json:"tile_select"` // that adds the key, if it is a suggested one
}
