package source

import (
	"cmp"
	"fmt"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
)

// highAbove is the size of table past which a scan is worth a word first.
const highAbove = 100 * model.GB

// Cost is what a scan that is about to start will ask of a warehouse.
type Cost struct {
	Bytes    int64 // of the table; 0 if the scan costs no money
	Columns  []string
	Weighs   bool
	EveryKey bool // is weighed, and not only the leading ones
	Suggests bool
}

// CostOf looks ahead to the scan of a source that has just been opened.
func CostOf(e answer.Evidence, r answer.Request) Cost {
	cost := Cost{Weighs: !r.NoWeigh, EveryKey: r.Reach == answer.EveryKey, Suggests: r.Suggest}
	if e.Live && !e.Free {
		cost.Bytes = cmp.Or(e.TableBytes, r.TableSize, r.Size)
	}
	for _, c := range e.Profile.Columns {
		if c.Pending() {
			cost.Columns = append(cost.Columns, c.Name)
		}
	}
	return cost
}

// High reports whether the user should hear of the cost first.
func (c Cost) High() bool { return c.Bytes > highAbove }

// String says it in one line. The count is a floor, since the results decide what else is worth reading.
func (c Cost) String() string {
	statements := len(c.Columns) + 3 // and the totals, the files' ranges, and the days
	weighing := "Rows will not be weighed."
	if c.Weighs {
		statements++
		keys := "leading"
		if c.EveryKey {
			keys = "usable"
		}
		weighing = "Rows will be weighed, which reads every text column, and again for each " + keys + " key if they are uneven."
	}
	if c.Suggests {
		weighing += " Computed keys take a few statements more."
	}
	return fmt.Sprintf("The table is %s. Scanning %s (%s) takes about %s. %s",
		say.Bytes(float64(c.Bytes)), say.N(len(c.Columns), "column"), say.List(c.Columns), say.N(statements, "statement"), weighing)
}
