package warehouse

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"skewscope/model"
	"skewscope/model/say"
	"skewscope/model/sqltext"
)

// Explaining takes two statements at any width. The first reads only the chosen rows, for their weeks and
// for the values that are common in a sample of them. The second counts those values exactly, on both sides.

const (
	sampled = 4000
	// commonShare is so far under the least gap that a trait misses it by eight standard deviations.
	commonShare = 0.15
)

// firstMonday is where weeks are counted from.
var firstMonday = time.Date(1970, time.January, 5, 0, 0, 0, 0, time.UTC)

// lookStatement gives a line to each week, whose place is -1, and to each common value of the column at some place.
var lookStatement = newStatement[lookFields](`WITH weeks AS (
  SELECT -1 AS place, count(*) AS line_rows, CAST(min(row_day) AS STRING) AS label, CAST(max(row_day) AS STRING) AS last_day
  FROM (SELECT {{.Day}} AS row_day FROM {{.From}} WHERE {{.Chosen}}) AS dated_rows GROUP BY floor(-({{.Ago}}) / 7)
{{- if .Cells}}
), sampled_rows AS (
  SELECT {{.Values}} FROM {{.From}} WHERE {{.Chosen}} ORDER BY random() LIMIT {{.Sampled}}
), cells AS (
  SELECT {{.Cells}} FROM (SELECT {{.Labels}} FROM sampled_rows) AS packed
), sampled_values AS (
  SELECT place, label, count(*) AS line_rows, sum(count(*)) OVER (PARTITION BY place) AS seen FROM cells GROUP BY place, label
{{- end}}
)
SELECT *, count(*) OVER () AS line_count FROM (
  SELECT * FROM weeks
{{- if .Cells}}
  UNION ALL SELECT place, line_rows, label, NULL FROM sampled_values WHERE line_rows > 1 AND line_rows >= {{.CommonShare}} * seen
{{- end}}
) AS both_kinds`)

// lookFields fill in lookStatement.
type lookFields struct {
	picked
	Day, Ago              string
	Values, Labels, Cells string
	Sampled               int
	CommonShare           float64
}

// Explaining is how to explain some rows.
type Explaining struct {
	Of    model.Match
	Clock string   // may be empty
	Among []string // the columns to look for traits in; all if empty
	Weigh bool
}

// Explain sets some rows beside the rest of the table, and adds that to the profile.
func (s *Scanner) Explain(ctx context.Context, how Explaining) error {
	if s.explainAsEarlier(how) {
		return nil
	}
	rows, err := s.pick(how.Of)
	if err != nil {
		return err
	}
	if err := s.setPayloadsAside(ctx); err != nil {
		return err
	}
	e := model.Explanation{Of: how.Of, Clock: how.Clock, Weighed: how.Weigh, Among: how.Among}
	columns := s.traitColumns(how)
	candidates, err := s.look(ctx, &e, rows, columns)
	if err != nil {
		return err
	}
	if err := s.countSides(ctx, &e, rows, candidates); err != nil {
		return err
	}
	e.Traits = e.TraitsAmong(candidates, len(columns))
	s.update(func(p *model.Profile) {
		s.noteRows(p, e.Rows+e.Others)
		p.Remember(e)
	})
	return nil
}

// Matching writes the conditions that a key has one of some values, and that it has none of them.
func (s *Scanner) Matching(matches ...model.Match) (sqltext.Conditions, error) {
	name := matches[0].Column
	if key := s.Profile().Key(name); key != nil {
		return s.dialect.Matching(key, matches...)
	}
	c, err := s.column(name)
	if err != nil {
		return sqltext.Conditions{}, err
	}
	return s.dialect.Matching(c, matches...)
}

func (s *Scanner) traitColumns(how Explaining) []model.Column {
	return slices.DeleteFunc(slices.Clone(s.schema), func(c model.Column) bool {
		leftOut := !isAmong(how.Among, c.Name) && (len(how.Among) > 0 || s.isPayload(&c))
		return leftOut || c.Name == how.Of.Column || c.Kind == model.KindNested
	})
}

// look fills in the weeks, and returns the values that may be traits, in the table's order.
func (s *Scanner) look(ctx context.Context, e *model.Explanation, rows picked, columns []model.Column) ([]model.Trait, error) {
	fields, err := s.lookFields(e.Clock, rows, columns)
	if err != nil {
		return nil, err
	}
	r, err := s.fetch(ctx, lookStatement.with(fields))
	if err != nil {
		return nil, err
	}
	if len(r.lines) == 0 {
		return nil, errNoSuchRows(e.Of)
	}
	candidates := readLook(e, r, columns)
	return candidates, r.err
}

func errNoSuchRows(m model.Match) error {
	if m.IsBatch() {
		return fmt.Errorf("%s has no rows; the table may have changed, so scan again", say.Safe(model.Named(m)))
	}
	if m.Null {
		return fmt.Errorf("%s has no NULLs", say.Safe(m.Column))
	}
	return fmt.Errorf("no row's %s is %q; the spelling and the letter case must be the table's own", say.Safe(m.Column), m.Label)
}

func (s *Scanner) lookFields(clockName string, rows picked, columns []model.Column) (lookFields, error) {
	f := lookFields{
		picked: rows, Sampled: sampled, CommonShare: commonShare,
		Day: "CAST(NULL AS DATE)", Ago: s.dialect.daysBefore(firstMonday, "row_day"),
	}
	if clockName != "" {
		clock, err := s.clockColumn(clockName)
		if err != nil {
			return f, err
		}
		f.Day = s.dayOf(s.asCounted(clock))
	}
	var values, labels []string
	for i, c := range columns {
		name := numbered("value", i)
		values = append(values, s.dialect.Name(c.Name)+" AS "+name)
		k := s.keyOf(&c)
		k.kind = model.KindOf(c.Type)
		labels = append(labels, k.Spelling(name))
	}
	f.Values = strings.Join(values, ", ")
	f.Labels, f.Cells = s.dialect.unpivot(labels)
	return f, nil
}

func readLook(e *model.Explanation, r *reading, columns []model.Column) []model.Trait {
	common := make([][]model.Trait, len(columns))
	for _, l := range r.lines {
		if l.count("place") < 0 {
			addWeek(e, l.text("label"), l.text("last_day"), l.count("line_rows"))
			continue
		}
		place := l.index("place", len(columns))
		m := model.Match{Column: columns[place].Name, Label: l.text("label"), Null: !l.has("label")}
		if m.Whole() {
			common[place] = append(common[place], model.Trait{Match: m})
		}
	}
	slices.SortFunc(e.Weeks, func(a, b model.Week) int { return strings.Compare(a.Start, b.Start) })
	for _, values := range common {
		slices.SortFunc(values, func(a, b model.Trait) int { return strings.Compare(a.Name(), b.Name()) })
	}
	return slices.Concat(common...)
}

// addWeek leaves out rows whose date is NULL, or is no day of the calendar.
func addWeek(e *model.Explanation, firstDay, lastDay string, rows int64) {
	first, err := time.Parse(time.DateOnly, firstDay)
	_, lastErr := time.Parse(time.DateOnly, lastDay)
	if err != nil || lastErr != nil || first.Year() < 1 {
		return
	}
	sinceMonday := (int(first.Weekday()) + 6) % 7
	e.Weeks = append(e.Weeks, model.Week{Start: first.AddDate(0, 0, -sinceMonday).Format(time.DateOnly), Rows: rows})
	e.FirstDay = min(cmp.Or(e.FirstDay, firstDay), firstDay)
	e.LastDay = max(e.LastDay, lastDay)
}
