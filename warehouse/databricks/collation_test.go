package databricks_test

import (
	"reflect"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/ask"
	"skewscope/warehouse"
)

func TestACollatedKeyIsGroupedByItsCollationAndNamedByItsBytes(t *testing.T) {
	onSpark(t)
	engine, _ := sparkTable(t, "shop")
	s := scan(t, engine, answer.Spec{Query: "SELECT elt(CAST(id % 6 AS INT) + 1, 'a', 'A', 'a', 'B', 'b', 'na') COLLATE UTF8_LCASE AS k, 'x' COLLATE UNICODE AS j FROM range(60)"})
	c := s.Profile().Column("k")
	if !reflect.DeepEqual(c.Labels, []string{"A", "B", "na"}) || !reflect.DeepEqual(c.Ordered, []int64{30, 20, 10}) || c.NullWordRows != 0 {
		t.Errorf("got %v with %v, and %d rows of a word for NULL", c.Labels, c.Ordered, c.NullWordRows)
	}
	listed := model.Topic{Kind: model.Listed, Columns: []string{"k"}, Values: []string{"a"}}
	folders := model.Topic{Kind: model.ByFolder, Columns: []string{"k"}}
	for _, q := range []model.Topic{listed, folders} {
		if s.Profile().Finding(q) != nil {
			t.Errorf("%s was answered from labels that stand for several spellings", q.Kind)
		}
		must(t, s.Measure(t.Context(), ask.Finding{Topic: q}, warehouse.Occasion{}))
	}
	if got := s.Profile().Finding(listed).Listed; !reflect.DeepEqual(got, []model.Value{{Label: "a", Rows: 30}}) {
		t.Errorf("a filter on a keeps %v", got)
	}
	if got := s.Profile().Finding(folders).Folders.Histogram.Distinct(); got != 5 {
		t.Errorf("five spellings make %d folders", got)
	}
}
