package model

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"skewscope/model/say"
)

// What is collected for a column, beyond its histogram.
const (
	MaxHeaviest = 100     // heaviest values, with labels
	MaxOrdered  = 100_000 // distinct values up to which every count is kept in key order
	MaxLabelled = 10_000  // distinct values up to which those counts have labels
	MaxLabel    = 300     // characters of a label
)

// State is how far a column's scan has come.
type State string

// The states. A capture holds only the first four.
const (
	StateDone        State = "done"
	StateFailed      State = "failed"
	StateUnsupported State = "unsupported"
	StateUncounted   State = "uncounted" // on purpose, as long text on a warehouse is
	StateWaiting     State = "waiting"
	StateScanning    State = "scanning"
)

// Role is a column's part in the table's physical layout.
type Role string

// The roles that let a load skip files.
const (
	RolePartition  Role = "partition"
	RoleClustering Role = "clustering"
)

// Value is one key value and the rows that hold it.
type Value struct {
	Label string `json:"label"`
	Rows  int64  `json:"rows"`
}

// Name is the label, with empty text and spaces at either end made visible.
func (v Value) Name() string { return quoteBlank(v.Label) }

// Column is one candidate key's statistics.
type Column struct {
	Name    string `json:"name"`
	Type    string `json:"type"` // in the engine's own spelling
	Kind    Kind   `json:"kind"`
	Role    Role   `json:"role,omitempty"`
	Expr    string `json:"expr,omitempty"` // set when the column is computed
	State   State  `json:"state"`
	Failure string `json:"failure,omitempty"`

	NotNull   *bool     `json:"not_null,omitempty"` // whether the schema declares it; nil if there is none to ask
	Stability Stability `json:"stability,omitempty"`
	Spread    *Spread   `json:"spread,omitempty"` // nil if the files say nothing of it
	Ranged    *Spread   `json:"ranged,omitempty"` // the same by the files' ranges alone, before it was counted
	Doubts    *Doubts   `json:"doubts,omitempty"`

	Rows      int64     `json:"rows"` // as counted by the column's own statement
	NullRows  int64     `json:"null_rows"`
	Histogram Histogram `json:"histogram,omitempty"`
	Heaviest  []Value   `json:"heaviest,omitempty"`
	Least     *Value    `json:"least,omitempty"`
	Greatest  *Value    `json:"greatest,omitempty"`
	Ordered   []int64   `json:"ordered,omitempty"` // rows per value, in key order
	Labels    []string  `json:"labels,omitempty"`  // the values of Ordered
	Weights   *Weights  `json:"weights,omitempty"` // only where [Profile.NeedsWeights]
	Trends    []Trend   `json:"trends,omitempty"`
	Withheld  *Withheld `json:"withheld,omitempty"`

	EmptyRows    int64 `json:"empty_rows,omitempty"`     // rows of empty text
	NullWordRows int64 `json:"null_word_rows,omitempty"` // rows that hold one of NullWords as text
}

// Withheld marks a column some of whose values have lost their names. It keeps what those showed.
type Withheld struct {
	Amounts  bool `json:"amounts,omitempty"`
	LongText bool `json:"long_text,omitempty"`
}

// NullWords lists the text that exports commonly write for NULL.
func NullWords() []string {
	return []string{
		"null", "NULL", "Null", "(null)", "<null>", `\N`, `\\N`, // databases
		"NA", "<NA>", "nan", "NaN", "NaT", "None", // R and Python
		"nil", "<nil>", "undefined", // Ruby, Go and JavaScript
		"N/A", "n/a", "NONE", "-", "--", "–", "—", "?", // people
		"(blank)", "(Blank)", "(empty)", "[NULL]", "[null]", // pivot tables and SQL clients
		"#N/A", "#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#SPILL!", "#CALC!", "#ERROR!", // spreadsheets
	}
}

// Pending reports whether the column has yet to be measured.
func (c *Column) Pending() bool { return c.State == StateWaiting || c.State == StateScanning }

// Measured reports whether the column has been counted.
func (c *Column) Measured() bool { return c.State == StateDone }

// SetAsideAsLong leaves a column uncounted, since it is long text.
func (c *Column) SetAsideAsLong() {
	c.State = StateUncounted
	c.Withheld = &Withheld{LongText: true}
}

// TakeNames gives a column the names that another count of it has.
func (c *Column) TakeNames(from *Column) {
	c.Heaviest = from.Heaviest
	c.Least = from.Least
	c.Greatest = from.Greatest
	c.Labels = from.Labels
	c.Withheld = from.Withheld
}

// Collated reports whether the column compares text otherwise than by its bytes.
func (c *Column) Collated() bool {
	_, collation, named := strings.Cut(strings.ToUpper(c.Type), " COLLATE ")
	isPlain := strings.HasSuffix(collation, "UTF8_BINARY") // it may be qualified, as SYSTEM.BUILTIN.UTF8_BINARY
	return c.Kind == KindText && named && !isPlain
}

var idName = regexp.MustCompile(`(?i:(^|[^\pL])(id|key|uuid|guid|no|nr|num|number|sk))$|\p{Ll}(Id|ID|Key)$`)

// NamedAsID reports whether the column has a name such as order_id or customerKey.
func (c *Column) NamedAsID() bool { return idName.MatchString(c.Name) }

// Labelled reports whether every value of a measured column is known by name.
func (c *Column) Labelled() bool {
	return c.State == StateDone && int64(len(c.Labels)) == c.Histogram.Distinct()
}

// HeavyName names the value at a rank, counted from 0 at the heaviest.
func (c *Column) HeavyName(rank int) string {
	if rank < len(c.Heaviest) {
		return quoteBlank(c.Heaviest[rank].Label)
	}
	return fmt.Sprintf("#%d", rank+1)
}

// OrderedName names the value at a place in key order, counted from 0.
func (c *Column) OrderedName(place int64) string {
	if place < int64(len(c.Labels)) {
		return quoteBlank(c.Labels[place])
	}
	return "#" + say.Count(place+1)
}

// quoteBlank makes empty text, and spaces at either end, visible.
func quoteBlank(label string) string {
	if label == "" || strings.TrimSpace(label) != label {
		return `"` + label + `"`
	}
	return label
}

// Tally builds a measured column from distinct values and their counts.
func Tally(name string, kind Kind, values []Value, nullRows int64) Column {
	values = slices.Clone(values)
	slices.SortFunc(values, func(a, b Value) int {
		return cmp.Or(kind.Compare(a.Label, b.Label), strings.Compare(a.Label, b.Label))
	})
	c := Column{Name: name, Type: string(kind), Kind: kind, State: StateDone, Rows: nullRows, NullRows: nullRows}
	if len(values) == 0 {
		return c
	}
	c.Least, c.Greatest = new(values[0]), new(values[len(values)-1])
	for _, v := range values {
		c.Rows += v.Rows
		c.Ordered = append(c.Ordered, v.Rows)
		c.Labels = append(c.Labels, v.Label)
	}
	c.Histogram = HistogramOf(c.Ordered)
	if len(values) > MaxLabelled {
		c.Labels = nil
	}
	if len(values) > MaxOrdered {
		c.Ordered = nil
	}
	slices.SortStableFunc(values, func(a, b Value) int { return cmp.Compare(b.Rows, a.Rows) })
	c.Heaviest = slices.Clone(values[:min(len(values), MaxHeaviest)])
	return c
}
