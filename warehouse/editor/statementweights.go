package editor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/warehouse"
)

// groupsSQL defines, for each column, a table of each value k and its rows n.
func groupsSQL(s subject, weigh bool) string {
	var keys, tables []string
	for i, c := range s.columns {
		key := cmp.Or(c.Expr, dialect.Name(c.Name))
		groups := warehouse.GroupsSQL(dialect, key, s.from())
		if weigh {
			groups = weighedGroupsSQL(i+1, c)
		}
		keys = append(keys, fmt.Sprintf("%s AS skewscope_key_%d", key, i+1))
		tables = append(tables, fmt.Sprintf("%s AS (%s)", groupsName(i+1), groups))
	}
	if weigh {
		rows := fmt.Sprintf("skewscope_weighed AS (SELECT %s,\n  %s AS width\n  FROM %s)", strings.Join(keys, ", "), rowWidth, s.from())
		tables = slices.Insert(tables, 0, rows)
	}
	return strings.Join(tables, ",\n")
}

func groupsName(place int) string { return fmt.Sprint("skewscope_", place) }

// weighedGroupsSQL also gives each value its weight, the part of that which a computed key adds, and its widest stored row.
func weighedGroupsSQL(place int, c model.Column) string {
	added := "0"
	if c.Expr != "" {
		added = "n * " + widthSQL("struct(k)")
	}
	groups := fmt.Sprintf("SELECT skewscope_key_%d AS k, max(width) AS widest, sum(width) AS weight, count(*) AS n FROM skewscope_weighed GROUP BY 1", place)
	// The test always holds. It makes every branch need the same aggregates in the order above, so that Spark reads the table once.
	return "SELECT k, if(widest <= weight, n, NULL) AS n, weight + added AS weight, added, widest FROM (SELECT *, " + added + " AS added FROM (" + groups + "))"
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
    (SELECT concat(coalesce(sum(s), 0), '!', coalesce(max(widest), 0), '!', coalesce(sum(added), 0), '/', array_join(collect_list(concat_ws('!', if(z, 0, c), n, s, w)), '~')) AS weights
    FROM (SELECT k IS NULL AS z, count(*) AS c, sum(n) AS n, sum(weight) AS s, max(weight) AS w, max(widest) AS widest, sum(added) AS added FROM $groups GROUP BY 1, $bin))`),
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
		widths = "coalesce(sum(" + rowWidth + "), 0)"
	}
	fields := func(from string) string {
		return "concat(rtrim('>', typeof((SELECT struct(*) FROM " + from + " LIMIT 0))), ',')"
	}
	return fmt.Sprintf(`SELECT concat(totals, '!', if(startswith(%s, %s), 0, 1)) AS source
  FROM (SELECT concat(count(*), '!', %s) AS totals FROM %s)`, fields(s.from()), fields(table), widths, table)
}
