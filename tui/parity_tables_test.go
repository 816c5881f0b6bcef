package tui_test

import (
	"fmt"
	"html"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"skewscope/fixtures"
	"skewscope/model"
	"skewscope/model/target"
)

// people saves a table whose ratings rest on values that a page may not name.
func people(t *testing.T) string {
	const rows = 28
	column := func(name string, kind model.Kind, format string) model.Column {
		values := make([]model.Value, rows)
		for i := range values {
			values[i] = model.Value{Label: fmt.Sprintf(format, i+1), Rows: 1}
		}
		return model.Tally(name, kind, values, 0)
	}
	p, err := fixtures.LoadDemo("guide")
	if err != nil {
		t.Fatal(err)
	}
	p.Rows = rows
	p.Suggestions = nil
	p.Columns = []model.Column{
		column("updated_at", model.KindTimestamp, "2024-01-%02d 10:00:00"),
		column("birth_date", model.KindDate, "1970-03-%02d"),
		column("remark", model.KindText, strings.Repeat("private ", 40)+"%d"),
	}
	path := filepath.Join(t.TempDir(), "people.json")
	if err := fixtures.Save(path, p); err != nil {
		t.Fatal(err)
	}
	return path
}

var (
	markdownRow = regexp.MustCompile(`(?m)^\| [✓!✗?·] \|.*$`)
	pageRow     = regexp.MustCompile(`<tr[^>]*><th scope="row">.*`)
	cellEdge    = regexp.MustCompile(`<[^>]*>|\|`)
)

// rowsOf reads back the words of every table's rows.
func rowsOf(row *regexp.Regexp, text string) (rows []string) {
	for _, line := range row.FindAllString(text, -1) {
		line = html.UnescapeString(cellEdge.ReplaceAllString(line, " "))
		rows = append(rows, strings.Join(strings.Fields(strings.ReplaceAll(line, `\`, "")), " "))
	}
	return rows
}

// The page is made from fewer values than the other formats, which must change no rank, mark or figure.
func TestThePageHasTheSameTableForEveryTarget(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	for _, source := range []string{"demo:flights", "demo:orders", "demo:events", people(t)} {
		for _, tool := range target.All() {
			flags := []string{source, "--target", target.Name(tool), "--size", "100GB"}
			markdown, _ := plan(flags, "--markdown")
			page, _ := plan(flags, "--html")
			want, got := rowsOf(markdownRow, markdown), rowsOf(pageRow, page)
			if len(want) < 3 || !slices.Equal(got, want) {
				t.Errorf("%v: Markdown has\n%s\nand the page\n%s", flags, strings.Join(want, "\n"), strings.Join(got, "\n"))
			}
			if mark := find(`(?s)class="summary.*?>([✓!✗?]) `, page); mark != find(`(?m)^([✓!✗?]) `, markdown) {
				t.Errorf("%v: the page alone shows %q", flags, mark)
			}
			if strings.Contains(page, "private") {
				t.Errorf("%v: the page names a remark", flags)
			}
		}
	}
}
