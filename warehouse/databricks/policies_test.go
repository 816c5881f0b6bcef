package databricks_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"skewscope/model/doubt"
	"skewscope/model/sqltext"
	"skewscope/tui/cli"
	"skewscope/warehouse/databricks/internal/standin"
)

func listed(rows ...[]string) standin.Rule {
	return on("EXTENDED", standin.Rows([]string{"col_name", "data_type"}, rows...))
}

var (
	details   = []string{"# Detailed Table Information", ""}
	rowFilter = []string{"Row Filter", "`a`.`b`.`f` ON (region)"}
	masks     = []string{"# Column Masks", ""}
)

func TestPoliciesAreFound(t *testing.T) {
	t.Parallel()
	asJSON := func(text string) standin.Rule {
		return on("AS JSON", standin.Rows([]string{"json_metadata"}, []string{text}))
	}
	history := on("DESCRIBE HISTORY", standin.Rows([]string{"version"}, []string{"17"}))
	blame := on("VERSION AS OF", standin.Refuse("0A000", "Column mask policies for t are not supported: Time travel."))
	email := []string{"Email", "string"}
	for name, test := range map[string]struct {
		rules            []standin.Rule
		filtered, masked bool
	}{
		"none":                     {rules: []standin.Rule{asJSON(`{"row_filter": null}`), listed(email, []string{"Row Filter", "int"}, details)}},
		"a listed filter":          {rules: []standin.Rule{listed(email, details, rowFilter)}, filtered: true},
		"a listed mask":            {rules: []standin.Rule{listed(email, details, masks, []string{"email", "`f`"}), history, blame}, masked: true},
		"both, in JSON":            {rules: []standin.Rule{asJSON(`{"row_filter": {"function_name": "f"}, "column_masks": [{"column_name": "Email"}]}`)}, filtered: true, masked: true},
		"one that is never listed": {rules: []standin.Rule{history, blame}, filtered: true},
	} {
		client, proxy := connect(t, nil)
		proxy.Add(append(test.rules, on("", standin.Refuse("0A000", "not supported")))...)
		got, err := client.Table([]string{"t"}).Describe(t.Context())
		must(t, err)
		filtered := slices.ContainsFunc(got.Warnings, func(w doubt.Warning) bool { return w.Code == doubt.RowFilter })
		if masked := got.Hints["Email"].Doubts != nil; filtered != test.filtered || masked != test.masked {
			t.Errorf("%s: got the warnings %v and the hints %v", name, got.Warnings, got.Hints)
		}
	}
}

// planEvents runs plan on the events table under some rules, and returns the exit status and the JSON.
func planEvents(t *testing.T, rules []standin.Rule, flags ...string) (int, string) {
	t.Helper()
	_, proxy := sparkTable(t, "events")
	proxy.Add(rules...)
	useProxy(t, proxy)
	args := append([]string{"plan", sqltext.FormatTable(standin.Table("events")), "--json", "--columns", "tenant_id", "--clock", "none"}, flags...)
	var stdout, stderr strings.Builder
	status := cli.Run(args, nil, &stdout, &stderr)
	if !json.Valid([]byte(stdout.String())) {
		t.Fatalf("%q exited %d: %s", flags, status, &stderr)
	}
	return status, stdout.String()
}

func TestDoubtsReachTheVerdict(t *testing.T) {
	needSpark(t)
	filtered := []standin.Rule{listed(details, rowFilter)}
	masked := []standin.Rule{listed(details, masks, []string{"kind", "`f`"})}
	statistics := func(text string) []standin.Rule {
		return []standin.Rule{on("DESCRIBE DETAIL", standin.Refuse("42809", "no")), listed(details, []string{"Statistics", text})}
	}
	const unknown, access = 2, "--same-access"
	for name, test := range map[string]struct {
		rules  []standin.Rule
		flags  []string
		status int
		says   string
	}{
		"a filter":              {filtered, nil, unknown, access},
		"a filter, and access":  {filtered, []string{access}, 0, "tenant_id"},
		"a query on a filter":   {filtered, []string{"--query", "SELECT * FROM events"}, unknown, access},
		"a mask on another":     {masked, []string{"--key", "tenant_id"}, 0, "tenant_id"},
		"a mask on the key":     {masked, []string{"--key", "kind"}, unknown, access},
		"a mask, and access":    {masked, []string{"--key", "kind", access}, 1, "has_nulls"},
		"computed from a mask":  {masked, []string{"--key", "k", "--derive", "k=upper(kind)"}, unknown, access},
		"a mask, renamed":       {masked, []string{"--key", "k", "--query", "SELECT tenant_id, kind AS k FROM events"}, unknown, access},
		"rows chosen by a mask": {masked, []string{"--query", "SELECT tenant_id FROM events WHERE kind IS NOT NULL"}, unknown, access},
		"scaled statistics":     {statistics("1000000 bytes, 7300 rows"), nil, 0, "2000000"},
		"scaled, under a query": {statistics("1000000 bytes, 7300 rows"), []string{"--query", "SELECT * FROM events"}, 0, "2000000"},
		"no row count":          {statistics("1000000 bytes"), nil, unknown, "ANALYZE TABLE"},
		"none, under a query":   {statistics("1000000 bytes"), []string{"--query", "SELECT * FROM events"}, unknown, "ANALYZE TABLE"},
		"none, but a size":      {statistics("1000000 bytes"), []string{"--size", "1MB"}, 0, "tenant_id"},
	} {
		t.Run(name, func(t *testing.T) {
			status, report := planEvents(t, test.rules, append(test.flags, "--no-weigh")...)
			if status != test.status || !strings.Contains(report, test.says) {
				t.Errorf("exited %d, want %d and %q: %.600s", status, test.status, test.says, report)
			}
		})
	}
}
