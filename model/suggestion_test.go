package model

import "testing"

func TestOnlyTheSuggestedFormOfAHashIsClosed(t *testing.T) {
	for expr, want := range map[string]bool{
		`(CAST(hash("a", "b ""c""") % CAST(36 AS UBIGINT) AS BIGINT))`: true,
		"((pmod(xxhash64(`a`, `b`), 25600)))":                          true,
		"(pmod(xxhash64(`a`), 35))":                                    true,
		"(pmod(xxhash64(`a`), 36) + id)":                               false,
		"(pmod(xxhash64(`a`), 36) + pmod(xxhash64(`b`), 36))":          false,
		"(id * pmod(xxhash64(`a`), 36))":                               false,
		"(id % 36)":                                                    false,
		"":                                                             false,
	} {
		if got := Assess(&Column{Expr: expr}, Size{}, DefaultSettings()).closed; got != want {
			t.Errorf("%s: closed is %t", expr, got)
		}
	}
}
