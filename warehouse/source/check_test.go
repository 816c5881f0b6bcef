package source

import (
	"strings"
	"testing"

	"skewscope/fixtures/flows"
	"skewscope/model/answer"
)

func TestWhichFlowsShareAScan(t *testing.T) {
	flow := func(name, source, key string, derive ...string) flows.Flow {
		return flows.Flow{Name: name, Spec: answer.Spec{Source: source, Derive: derive}, Request: answer.Request{}.WithKey(key)}
	}
	sized := flow("g", "t", "id")
	sized.Request.TableSize = 1
	var got []string
	for _, group := range grouped([]flows.Flow{
		flow("a", "t", "id"), flow("b", "u", "id"), flow("c", "t", "k", "k=1"), flow("d", "t", "K", "K=2"), flow("e", "t", "k", "k=1"), flow("f", "t", "k"), sized,
	}) {
		var names string
		for _, f := range group {
			names += f.Name
		}
		got = append(got, names)
	}
	if got := strings.Join(got, " "); got != "ace b d f g" {
		t.Errorf("the groups are %s", got)
	}
}
