package warehouse

import (
	"fmt"
	"strconv"
	"strings"

	"skewscope/model"
	"skewscope/model/say"
)

// picked is some of a table's rows, as a FROM of them all and the condition that those meet.
type picked struct{ From, Chosen string }

// batchFrom marks the rows of one batch by a join, since its values may be too many to list.
var batchFrom = newStatement[memberFields](`(SELECT *, {{.Key.Expr}} AS skewscope_key FROM {{.From}}) AS keyed_rows LEFT JOIN (
  SELECT stored_value AS skewscope_member FROM (
    SELECT *{{if .Places}}, row_number() OVER (ORDER BY key_value) - 1 AS place{{end}} FROM (
      SELECT stored_value, {{.Key.Sorted "stored_value"}} AS key_value, {{if .Width}}sum(width){{else}}count(*){{end}} AS amount
      FROM (SELECT {{.Key.Expr}} AS stored_value{{with .Width}}, {{.}} AS width{{end}} FROM {{.From}}) AS key_rows
      WHERE stored_value IS NOT NULL GROUP BY stored_value
    ) AS value_groups
  ) AS listed_values
  {{if .Places}}WHERE {{.Places}}{{else}}ORDER BY amount DESC, {{with .Shuffle}}{{.}}, {{end}}key_value LIMIT {{.Values}}{{end}}
) AS batch_values ON skewscope_key = skewscope_member`)

// memberFields fill in batchFrom. It takes the values at some places in key order, or else the heaviest.
type memberFields struct {
	Key     key
	From    string
	Places  string // a condition
	Values  int64
	Width   string // of a row, to rank by; empty to go by rows
	Shuffle string // what breaks ties, ahead of key order
}

func (s *Scanner) pick(of model.Match) (picked, error) {
	if !of.IsBatch() {
		matching, err := s.Matching(of)
		return picked{From: s.from, Chosen: matching.Has}, err
	}
	c := s.Profile().Key(of.Column)
	if c == nil || !c.Measured() {
		return picked{}, fmt.Errorf("%s has no batches until it is counted; scan again", say.Safe(of.Column))
	}
	return picked{From: batchFrom.with(s.memberFields(c, of.Batch)), Chosen: "skewscope_member IS NOT NULL"}, nil
}

func (s *Scanner) memberFields(c *model.Column, b model.Batch) memberFields {
	f := memberFields{Key: s.keyOf(c), From: s.from, Values: b.Values}
	if b.Shuffled() {
		f.Shuffle = s.dialect.hashOf("key_value")
	}
	switch {
	case b.Number > 0:
		from, to := b.Span(c)
		f.Places = fmt.Sprintf("place >= %d AND place < %d", from, to)
	case b.ByWeight && c.Weightiest(1) != nil: // as they were weighed, so that the text is not read again
		var places []string
		for _, place := range c.Weightiest(b.Values) {
			places = append(places, strconv.Itoa(place))
		}
		f.Places = "place IN (" + strings.Join(places, ", ") + ")"
	case b.ByWeight:
		f.Width = s.width.String()
	}
	return f
}
