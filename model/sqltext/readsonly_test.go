package sqltext

import "testing"

func TestWhichQueriesRestOnOneTableAlone(t *testing.T) {
	for query, want := range map[string]bool{
		"SELECT * FROM main.sales.orders WHERE day >= DATE '2026-01-01'":               true,
		"SELECT a FROM (SELECT * FROM sales.ORDERS) WHERE a IN (SELECT b FROM orders)": true,
		"SELECT * FROM orders WHERE day > current_date - 9":                            false,
		"SELECT * FROM orders WHERE day < DATE 'today'":                                false,
		"SELECT * FROM orders WHERE seen < now()":                                      false,
		"SELECT *, pmod(xxhash64(`a`), 9) AS k FROM orders WHERE (a IN (1, 2))":        true,
		"SELECT * FROM orders WHERE is_active(a)":                                      false,
		"SELECT * FROM orders WHERE main.util.year(a) > 0":                             false,
		"SELECT *, rand() AS r FROM orders":                                            false,
		"SELECT * FROM orders WHERE a IN (SELECT b FROM stores)":                       false,
		"SELECT * FROM orders JOIN stores USING (a)":                                   false,
		"SELECT * FROM orders UNION ALL TABLE archive":                                 false,
		"SELECT * FROM orders UNION ALL SELECT * FROM other.sales.orders":              false,
		"SELECT * FROM orders TIMESTAMP AS OF '2026-01-01'":                            false,
		"SELECT * FROM orders WHERE is_member('eu')":                                   false,
	} {
		if got := Databricks.ReadsOnly(query, []string{"main", "sales", "orders"}); got != want {
			t.Errorf("%s: got %t", query, got)
		}
	}
}
