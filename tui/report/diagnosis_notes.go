package report

import (
	"fmt"

	"skewscope/model/diagnose"
	"skewscope/model/say"
)

// plainReasons are the sentences that take no figures.
var plainReasons = map[diagnose.Reason]string{
	diagnose.NoneMissing: "no rows are missing.",
	diagnose.BetterMatch: "a near match, but another cause matches exactly.",
	diagnose.Settled:     "the reading is settled.",
	diagnose.NoCount:     "pass --loaded-rows, the DataSet's row count.",
	diagnose.NoKey:       "pass --key, the tile's partition key.",
	diagnose.NoLoads:     "pass --loads, the tile's # of Loads.",
	diagnose.NoSize:      "the table's size is unknown; pass --size.",
	diagnose.NoQuery:     "if the tile does more than select the table, pass its SELECT as --query.",
	diagnose.NoClock:     "no date or timestamp column was scanned; name one as --clock.",
	diagnose.NotWeighed:  "the key's rows were not weighed; open the data itself, without --no-weigh.",
}

// sentence words a note.
func (d diagnosis) sentence(n diagnose.Note) string {
	title := causeTitles[n.Kind]
	if n.Kind == diagnose.QueryCTE { // one note stands for all that can be wrong with a query
		title = "A CTE, a LIMIT or chance in the query"
	}
	return title + ": " + d.reason(n)
}

func (d diagnosis) reason(n diagnose.Note) string {
	f := n.Figures
	switch n.Reason {
	case diagnose.NoNulls:
		if len(f.Columns) == 0 {
			return d.Key.Name + " has none."
		}
		return fmt.Sprintf("%s has none. But the missing rows equal the NULLs of %s, so check the tile's key, joins and filters.", d.Key.Name, allOf(f.Columns))
	case diagnose.TooManyNulls:
		return fmt.Sprintf("%s would lose %s, which is more than is missing. Check that it is the tile's key; if it is, change it.", d.Key.Name, say.N(f.NullRows, "row"))
	case diagnose.NoMatch:
		return mismatch(n)
	case diagnose.TableFits:
		return fmt.Sprintf("the whole table is %s, under the cap of %s.", d.size(f.WorstBytes), d.cap())
	case diagnose.UnderCap:
		if f.BytesByRows > 0 {
			return fmt.Sprintf("by rows alone, the biggest is %s.", d.size(f.BytesByRows))
		}
		return fmt.Sprintf("the biggest is %s.", d.size(f.WorstBytes))
	case diagnose.NotSeen:
		if n.Kind == diagnose.UnstableKey {
			return fmt.Sprintf("nothing shows that %s changes between loads.", d.Key.Name)
		}
		return "it has none."
	case diagnose.NoDays:
		return fmt.Sprintf("the days of %s are not at hand; open the data itself.", f.Clock)
	case diagnose.SparseDays:
		return fmt.Sprintf("%s has so few rows a day that almost any count would match.", f.Clock)
	case diagnose.NotCounted:
		return fmt.Sprintf("there are no counts for %s.", say.List(f.Columns))
	case diagnose.MayMove:
		return fmt.Sprintf("%s may be updated during a load, which would move rows between batches.", d.Key.Name)
	default:
		return plainReasons[n.Reason]
	}
}

func mismatch(n diagnose.Note) string {
	f := n.Figures
	switch {
	case n.Kind == diagnose.AddedRows:
		return fmt.Sprintf("the table had %s then.", say.N(f.EarlierRows, "row"))
	case n.Kind != diagnose.AddedDays:
		return "no count of NULLs matches the missing rows."
	case f.Day == "":
		return fmt.Sprintf("by %s, the newest whole days don't add up to the missing rows.", f.Clock)
	}
	return fmt.Sprintf("by %s, the newest whole days don't add up to the missing rows. A load part of the way through %s could still leave this many.", f.Clock, f.Day)
}
