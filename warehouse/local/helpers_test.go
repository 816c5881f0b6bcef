//go:build cgo

package local_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/warehouse"
	"skewscope/warehouse/local"
)

// files maps paths to contents. A content that starts with SELECT is written as Parquet.
type files map[string]string

// enter writes the files to a new folder, and makes it the current one.
func (fs files) enter(t testing.TB) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, content := range fs {
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		if strings.HasPrefix(content, "SELECT") {
			execute(t, "COPY ("+content+") TO 'next.parquet'")
			must(t, os.Rename("next.parquet", path))
		} else {
			must(t, os.WriteFile(path, []byte(content), 0o600))
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func execute(t testing.TB, statement string) {
	t.Helper()
	db, err := sql.Open("duckdb", "")
	must(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), statement)
	must(t, err)
}

func open(t testing.TB, source string, spec answer.Spec) (*warehouse.Scanner, error) {
	engine, err := local.Open(source, spec, nil)
	if err != nil {
		return nil, err
	}
	return warehouse.Open(t.Context(), engine, answer.Spec{})
}

// scan returns the finished and valid profile of a source, or the reason that it can't be opened.
func scan(t testing.TB, source string, spec answer.Spec) (*model.Profile, error) {
	t.Helper()
	s, err := open(t, source, spec)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	must(t, s.Scan(t.Context()))
	must(t, s.Profile().Validate())
	return s.Profile(), nil
}

func mustScan(t testing.TB, source string) *model.Profile {
	t.Helper()
	p, err := scan(t, source, answer.Spec{})
	must(t, err)
	return p
}

// summary writes each column as "name kind: value×rows ...", in key order, and then the codes of any warnings.
func summary(p *model.Profile) string {
	var parts []string
	warnings := p.Warnings
	for _, c := range p.Columns {
		text := fmt.Sprintf("%s %s:", c.Name, c.Kind)
		if c.State != model.StateDone {
			text += " " + string(c.State) + c.Failure
		}
		for i, rows := range c.Ordered {
			text += " " + c.OrderedName(int64(i)) + times(rows)
		}
		if c.NullRows > 0 {
			text += " ∅" + times(c.NullRows)
		}
		parts, warnings = append(parts, text), append(warnings, (&model.Candidate{Column: &c}).Quirks()...)
	}
	for _, w := range warnings {
		parts = append(parts, "!"+w.Code.String())
	}
	return strings.Join(parts, "; ")
}

func times(rows int64) string {
	if rows == 1 {
		return ""
	}
	return fmt.Sprint("×", rows)
}

// fileCase opens source among files, and wants either a summary or a refusal that holds some words.
type fileCase struct {
	name    string
	files   files
	source  string // the one file, when empty
	text    answer.TextFormat
	nulls   []string
	want    string
	refusal string
}

func runCases(t *testing.T, cases []fileCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			c.files.enter(t)
			for path := range c.files {
				if c.source == "" {
					c.source = path
				}
			}
			p, err := scan(t, c.source, answer.Spec{Text: c.text, Nulls: c.nulls})
			switch {
			case err != nil && (c.refusal == "" || !strings.Contains(err.Error(), c.refusal)):
				t.Errorf("got the error %q, want %q", err, c.want+c.refusal)
			case err == nil && summary(p) != c.want:
				t.Errorf("\n got %s\nwant %s", summary(p), c.want+c.refusal)
			}
		})
	}
}
