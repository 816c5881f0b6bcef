package editor

// A result has a row for each column, and one for the days of the clock. Its cells are:
//
//	skewscope_result       the version
//	column_name            the name, for the eye
//	total_rows, null_rows  what the counts must add up to
//	checksum               c, then the packed text's CRC-32 in decimal
//	part_1, part_2, …      p, then the next 32,000 characters of that text, which fit an Excel cell
//
// In the packed text, / separates sections, ~ records and ! fields. Text is URL-encoded.
// These are the sections, with the fields of a record:
//
//	About               the row's place, from 1; the result's rows; table; FROM text; query; column; expression
//	Facts               type; Unix time; rows of empty text; rows of a word for NULL
//	Histogram           rows; values
//	Ends                rows; label. The least, then the greatest
//	Heaviest            rows; label
//	Key order           rows
//	Labels              an empty field; label
//
// Version 2 adds these, and --no-weigh empties the last four:
//
//	Source              for a query: its table's rows; their widths, or 0; 0 if it starts with all that table's columns, else 1
//	Widths              of all rows, with any computed key; of the widest, without; from version 4, what that key adds
//	Weight bins         values, or 0 for NULL; rows; sum; greatest
//	Weights             weight, in key order
//	Heaviest by weight  weight; rows; label
//
// Version 4 adds these:
//
//	Trust               tied rows in the key's windows; in those that may choose rows; for a computed key, the TIMESTAMP columns
//	Calendar            on the clock's row: clock; newest day; oldest; whether rows are uneven; rows not NULL; least and greatest unit
//	Followed            followed, if the next two are whole
//	Lives               of values that ended alike: rows; longest life; most rows; most weight; rows by age
//	Risers              rows; weight; age; idle; the bulk's two; weeks; weights; label
//
// A width is a row's decoded bytes, or 0 beside a shape. Full cells drop the two lists by weight, then labels,
// key order and the last three sections. If those go, or the calendar is not the forecast's, there is no date.

// countSections start the packed text of every version.
const countSections = 7

// The sections that version 4 adds, in order.
const (
	trustSection = countSections + weighingSections + iota
	calendarSection
	followedSection
	livesSection
	risersSection
	allSections
)

// sectionsIn is the number of sections in each version's packed text.
var sectionsIn = map[int64]int{1: countSections, 2: countSections + weighingSections, 3: countSections + weighingSections, 4: allSections}

// The versions that changed what is weighed.
const (
	weighedAsText = 2 // its widths are of each row written as text
	weighsKeys    = 4 // from this one on, a computed key's weights include its own bytes
	countsTies    = 4 // from this one on, ties are counted, and there may be a clock
)
