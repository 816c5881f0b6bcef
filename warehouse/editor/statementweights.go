package editor

import (
	"fmt"
	"strings"

	"skewscope/model"
	"skewscope/warehouse"
)

// textWidth stands in for a row's decoded bytes where the columns' types aren't known.
const textWidth = "octet_length(CAST(struct(*) AS STRING))"

// groupsSQL gives each value k its rows n and, if weighed, its weight and its widest row.
func groupsSQL(key, from string, weigh bool) string {
	if !weigh {
		return warehouse.GroupsSQL(key, from)
	}
	// Spark allows no * beside GROUP BY 1, so the key gets a name that the table won't have.
	groups := fmt.Sprintf("SELECT %s AS skewscope_key, max(%[2]s) AS widest, sum(%[2]s) AS weight, count(*) AS n FROM %s GROUP BY skewscope_key",
		key, textWidth, from)
	// The test always holds. It makes every branch need the same aggregates in the order above, so that Spark reads the table once.
	return "SELECT skewscope_key AS k, if(widest <= weight, n, NULL) AS n, weight, widest FROM (" + groups + ")"
}

// weightsSQL is what weighing adds to the SQL of a column's row.
type weightsSQL struct {
	sections string // two columns: weights, which verdicts need, and by_weight, which they don't
	field    string // of each value in key order
	join     string
}

func weightsOf(groups string, weigh bool) weightsSQL {
	if !weigh {
		return weightsSQL{sections: "'/' AS weights, '/' AS by_weight"}
	}
	fill := strings.NewReplacer(
		"$groups", groups, "$bin", warehouse.WeightBinSQL("weight"), "$label", labelSQL("v.k"),
		"$MaxHeaviest", fmt.Sprint(model.MaxHeaviest), "$MaxOrdered", fmt.Sprint(model.MaxOrdered),
	)
	return weightsSQL{
		field: ", weight",
		sections: fill.Replace(`weights, if(size(sorted) <= $MaxOrdered, concat(array_join(sorted.weight, '~'), '/', array_join(transform(
      slice(sort_array(transform(sorted, v -> named_struct('weight', -v.weight, 'k', v.k, 'n', v.n))), 1, $MaxHeaviest),
      v -> concat(-v.weight, '!', v.n, '!', $label)), '~')), '/') AS by_weight`),
		join: fill.Replace(`,
    (SELECT concat(coalesce(sum(s), 0), '!', coalesce(max(widest), 0), '/', array_join(collect_list(concat_ws('!', if(z, 0, c), n, s, w)), '~')) AS weights
    FROM (SELECT k IS NULL AS z, count(*) AS c, sum(n) AS n, sum(weight) AS s, max(weight) AS w, max(widest) AS widest FROM $groups GROUP BY 1, $bin))`),
	}
}

// sourceSQL measures the table under a query, so that the query can be sized as a share of it.
func sourceSQL(s subject, weigh bool) string {
	if s.query.Text == "" {
		return "SELECT '' AS source"
	}
	table := dialect.Name(s.table...)
	widths := "0"
	if weigh {
		widths = "coalesce(sum(" + textWidth + "), 0)"
	}
	fields := func(from string) string {
		return "concat(rtrim('>', typeof((SELECT struct(*) FROM " + from + " LIMIT 0))), ',')"
	}
	return fmt.Sprintf(`SELECT concat(totals, '!', if(startswith(%s, %s), 0, 1)) AS source
  FROM (SELECT concat(count(*), '!', %s) AS totals FROM %s)`, fields(s.from()), fields(table), widths, table)
}
