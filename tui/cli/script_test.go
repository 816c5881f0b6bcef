package cli

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"skewscope/model/sqltext"
)

// TestScripts runs the command lines in testdata.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Condition: func(name string) (bool, error) {
			if name != "duckdb" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return slices.Contains(sql.Drivers(), "duckdb"), nil
		},
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir) // so that no one's own settings are read
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "json": jsonIs, "duck": duck},
	})
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"skewscope": func() { os.Exit(Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }})
}

// exits STATUS ARGS... runs skewscope, and checks its exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := "0"
	if err := ts.Exec("skewscope", args[1:]...); err != nil {
		got = strings.TrimPrefix(err.Error(), "exit status ")
	}
	if got != args[0] {
		ts.Fatalf("exited %s, want %s", got, args[0])
	}
}

// json PATH=VALUE... checks the last output. A path is keys and indexes, joined by dots.
func jsonIs(ts *testscript.TestScript, _ bool, args []string) {
	for _, arg := range args {
		path, want, _ := strings.Cut(arg, "=")
		value := json.RawMessage(ts.ReadFile("stdout"))
		for step := range strings.SplitSeq(path, ".") {
			if i, err := strconv.Atoi(step); err == nil {
				var list []json.RawMessage
				ts.Check(json.Unmarshal(value, &list))
				value = append(list, nil)[min(i, len(list))]
			} else {
				var object map[string]json.RawMessage
				ts.Check(json.Unmarshal(value, &object))
				value = object[step]
			}
		}
		if string(value) != want {
			ts.Fatalf("%s is %s, want %s", path, value, want)
		}
	}
}

// duck FILE QUERY [OPTIONS] saves the rows of a DuckDB query, in the format that the file's name says.
func duck(ts *testscript.TestScript, _ bool, args []string) {
	db, err := sql.Open("duckdb", "")
	ts.Check(err)
	defer db.Close()
	statement := fmt.Sprintf("COPY (%s) TO %s", args[1], sqltext.DuckDB.Text(ts.MkAbs(args[0])))
	if len(args) > 2 {
		statement += " (" + args[2] + ")"
	}
	_, err = db.Exec(statement)
	ts.Check(err)
}
