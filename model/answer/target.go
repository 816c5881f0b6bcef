package answer

import (
	"skewscope/model"
	"skewscope/model/ask"
	"skewscope/model/discreet"
	"skewscope/model/doubt"
)

// Target is a tool that a table can be judged for.
type Target interface {
	About(Request) About
	// Rank rates every column, best first.
	Rank(*Study, Request) []Row
	// Judge decides the request's setting. What that leaves open, the target chooses.
	Judge(*Study, Request) Setting
}

// About is a target's vocabulary, and what it can be asked.
type About struct {
	Name    string // as --target takes it
	Tool    string
	Purpose string // what is chosen for the tool
	Title   string
	List    string // what the columns are to this tool
	Figure  string // heads Row.Figure
	KeyName string // what it calls the key
	Dial    string // what it calls its number; empty if there is none to move

	Batches   bool // it deals a key's values into batches, so it has readings, forecasts and suggestions
	Capped    bool // its parts must stay under the cap
	Ordered   bool // it takes several keys, in order
	Named     bool // its number stands for a name, and is no count of anything
	Segmented bool // it takes a segmentation type

	Needs      discreet.Need // of its keys' values, to judge a capture
	NeedsFiles bool          // their names too

	Terms []Term // of its own, for a reader who has only the page
}

// Term is a word that an answer uses, and what it means.
type Term struct{ Name, Meaning string }

// Row is one key as a target rates it, at the setting that it would recommend.
type Row struct {
	*Key
	Verdict Verdict
	Figure  string
	OfNulls bool // the figure counts NULL rows
}

// Setting is a key and a number, judged.
type Setting struct {
	Verdict Verdict
	Key     *Key     // nil when none was named and none works
	Keys    []string // all of them, for a target that takes several

	Loads     int64  // or another target's own number; 0 when there is none
	LoadsText string // that number as the tool shows it
	Dial      int64  // the number to draw the key at, even where none works
	MaxDial   int64  // 0 for no limit

	Snippet  string         // what to paste into the tool; may be empty
	Facts    []Fact         // the target's own reasons, the gravest first
	Cautions doubt.List     // about the key
	Needs    []ask.Question // what a live source could add
	Gauge    *Gauge         // may be nil
	Bars     *Bars          // may be nil

	// Only where the target deals values into batches.
	Batching model.Batching
	DaysLeft int         // from the clock's newest day, if the key has a forecast; -1 if it doesn't fit now
	Misread  *Misreading // what the other reading would do, where that is unsettled and would go wrong
}

// Level is how much a Fact matters.
type Level string

// The levels.
const (
	Problem Level = "problem"
	Caution Level = "caution"
	Note    Level = "note"
)

// Fact is one reason behind a verdict.
type Fact struct {
	Level Level  `json:"level"`
	Text  string `json:"text"`
}

// Gauge is one figure against its limit.
type Gauge struct {
	Label, Text  string
	Value, Limit float64
}

// Bars are the sizes of a setting's parts: its tasks or folders.
type Bars struct {
	Label string
	Limit float64 // the cap, if it applies to them
	Sizes []float64
}

// Thinned gives the sizes of some parts, biggest first, in a number that a chart can use.
func Thinned(parts int64, sizeAt func(rank int64) float64) []float64 {
	const most = 512
	sizes := make([]float64, min(parts, most))
	for i := range sizes {
		sizes[i] = sizeAt(int64(float64(i) / float64(len(sizes)) * float64(parts)))
	}
	return sizes
}
