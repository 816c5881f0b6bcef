package report

import (
	"fmt"
	"math"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
)

// timesOver rounds, since reads are an estimate.
func timesOver(r model.Reads) string {
	const wholeFrom = 10
	if r.Times >= wholeFrom {
		return say.Count(int64(math.Round(r.Times)))
	}
	return say.Number(max(0.1, math.Round(r.Times*10)/10))
}

// timesTheTable is "203 times the table".
func timesTheTable(r model.Reads) string {
	if times := timesOver(r); times != "1" {
		return times + " times the table"
	}
	return "the table once"
}

// ReadsFigure is for a column of a list: "203×". It is empty if there is no figure.
func ReadsFigure(r model.Reads) string {
	const shortFrom = 1000
	switch {
	case !r.Known():
		return ""
	case r.Times >= shortFrom:
		return say.Short(r.Times) + "×"
	}
	return timesOver(r) + "×"
}

// worthSaying leaves out a single batch, which reads what any load would.
func worthSaying(a *answer.Answer) bool { return a.Reads().Known() && a.Batching.Batches > 1 }

// ReadsPhrases say what the loads read, each shorter than the last. There are none if there is nothing to say.
func ReadsPhrases(a *answer.Answer) []string {
	if !worthSaying(a) {
		return nil
	}
	reads := a.Reads()
	bytes := "reads " + say.Bytes(reads.Bytes) + " at best"
	return []string{bytes + ", " + timesTheTable(reads), bytes + ", " + ReadsFigure(reads) + " the table", bytes}
}

// Reads is the same as a sentence, with what would cut it; or nothing.
func Reads(a *answer.Answer) string {
	if !worthSaying(a) {
		return ""
	}
	reads := a.Reads()
	line := fmt.Sprintf("At best the loads read about %s, %s.", say.Bytes(reads.Bytes), timesTheTable(reads))
	if a.ClusteringHelps() {
		return line + " Clustering the table by " + a.Key.Name + " would let each load skip most files."
	}
	return line
}

// HoldsFigure is how long a key holds at its own loads, for a column of a list. It is empty without a forecast.
func HoldsFigure(key *answer.Key) string {
	days, known := key.OwnDays()
	switch {
	case !known:
		return ""
	case days == key.Path.Ahead:
		return ">" + span(days)
	}
	return span(days)
}

// jsonReads has the digits that an estimate deserves.
func jsonReads(r model.Reads) *float64 {
	return when(r.Known(), max(0.01, math.Round(r.Times*100)/100))
}
