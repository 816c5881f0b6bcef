package model

// MaxSample is the most rows that a sample may have.
const MaxSample = 1000

// Sample is a few of a table's own rows. It is no part of a [Profile], so nothing that is stored or passed on can hold it.
type Sample struct {
	Columns []string
	Rows    [][]Match // each cell is a value of its column, cut to MaxLabel characters
}
