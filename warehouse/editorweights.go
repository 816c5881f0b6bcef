package warehouse

import (
	"fmt"
	"strings"

	"skewscope/model"
	"skewscope/model/sqltext"
)

// textWidth stands in for a row's decoded bytes where the columns' types aren't known.
const textWidth = "octet_length(CAST(struct(*) AS STRING))"

// editorGroups gives each value k its rows n and, if weighed, its weight and its widest row.
func editorGroups(k key, from string, weigh bool) string {
	if !weigh {
		return k.groups(from)
	}
	// Spark allows no * beside GROUP BY 1, so the key gets a name that the table won't have.
	groups := fmt.Sprintf("SELECT %s AS skewscope_key, max(%[2]s) AS widest, sum(%[2]s) AS weight, count(*) AS n FROM %s GROUP BY skewscope_key",
		k.expr, textWidth, from)
	// The test always holds. It makes every branch need the same aggregates in the order above, so that Spark reads the table once.
	return "SELECT skewscope_key AS k, if(widest <= weight, n, NULL) AS n, weight, widest FROM (" + groups + ")"
}

// editorWeights is what weighing adds to the SQL of a column's row.
type editorWeights struct {
	sections string // two columns: weights, which verdicts need, and by_weight, which they don't
	field    string // of each value in key order
	join     string
}

func weightsOf(groups string, weigh bool) editorWeights {
	if !weigh {
		return editorWeights{sections: "'/' AS weights, '/' AS by_weight"}
	}
	fill := strings.NewReplacer(
		"$groups", groups, "$bin", weightBin("weight"), "$label", editorLabel("v.k"),
		"$MaxHeaviest", fmt.Sprint(model.MaxHeaviest), "$MaxOrdered", fmt.Sprint(model.MaxOrdered),
	)
	return editorWeights{
		field: ", weight",
		sections: fill.Replace(`weights, if(size(sorted) <= $MaxOrdered, concat(array_join(sorted.weight, '~'), '/', array_join(transform(
      slice(sort_array(transform(sorted, v -> named_struct('weight', -v.weight, 'k', v.k, 'n', v.n))), 1, $MaxHeaviest),
      v -> concat(-v.weight, '!', v.n, '!', $label)), '~')), '/') AS by_weight`),
		join: fill.Replace(`,
    (SELECT concat(coalesce(sum(s), 0), '!', coalesce(max(widest), 0), '/', array_join(collect_list(concat_ws('!', if(z, 0, c), n, s, w)), '~')) AS weights
    FROM (SELECT k IS NULL AS z, count(*) AS c, sum(n) AS n, sum(weight) AS s, max(weight) AS w, max(widest) AS widest FROM $groups GROUP BY 1, $bin))`),
	}
}

// editorSource measures the table under a query, so that the query can be sized as a share of it.
func editorSource(table string, q sqltext.Query, weigh bool) string {
	if q.Text == "" {
		return "SELECT '' AS source"
	}
	widths := "0"
	if weigh {
		widths = "coalesce(sum(" + textWidth + "), 0)"
	}
	fields := func(from string) string {
		return "concat(rtrim('>', typeof((SELECT struct(*) FROM " + from + " LIMIT 0))), ',')"
	}
	return fmt.Sprintf(`SELECT concat(totals, '!', if(startswith(%s, %s), 0, 1)) AS source
  FROM (SELECT concat(count(*), '!', %s) AS totals FROM %s)`, fields(q.From()), fields(table), widths, table)
}
