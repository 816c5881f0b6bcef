package databricks_test

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/warehouse"
	"skewscope/warehouse/databricks/internal/standin"
)

// wantError checks that err is one line that holds each phrase, and no secret.
func wantError(t *testing.T, err error, phrases ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want %q", phrases)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("want %q in: %v", phrase, err)
		}
	}
	for _, noise := range []string{"\n", standin.Token, "Exception", "databricks:"} {
		if strings.Contains(err.Error(), noise) {
			t.Errorf("want no %q in: %v", noise, err)
		}
	}
}

func wantSourceError(t *testing.T, err error, phrases ...string) {
	t.Helper()
	wantError(t, err, phrases...)
	if _, ok := errors.AsType[*warehouse.SourceError](err); !ok {
		t.Errorf("want a SourceError, got %T: %v", err, err)
	}
}

// until waits for something that another goroutine or process is bound to do.
func until(happened func() bool) {
	for !happened() {
		time.Sleep(20 * time.Millisecond)
	}
}

var (
	catalogs    = []string{"catalog"}
	mainCatalog = on("SHOW CATALOGS", standin.Rows(catalogs, []string{"main"}))
)

func TestFailuresOfTheWholeSource(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		rules []standin.Rule
		want  string
	}{
		"401":                {[]standin.Rule{{Do: standin.Status(http.StatusUnauthorized)}}, "refused the token from the environment (HTTP 401); make a new one"},
		"403":                {[]standin.Rule{{Do: standin.Status(http.StatusForbidden)}}, "CAN USE"},
		"404":                {[]standin.Rule{{Do: standin.Status(http.StatusNotFound)}}, "no such warehouse (HTTP 404); copy --http-path"},
		"400":                {[]standin.Rule{{Do: standin.Status(http.StatusBadRequest)}}, "check --http-path"},
		"502":                {[]standin.Rule{on("", standin.Status(http.StatusBadGateway))}, "failed to answer (HTTP 502)"},
		"a login page":       {[]standin.Rule{{Do: standin.Status(http.StatusOK)}}, "a web page"},
		"a dropped reply":    {[]standin.Rule{on("", standin.Drop())}, "dropped"},
		"every session lost": {[]standin.Rule{on("", standin.LoseSession())}, "lost the session twice"},
		"no Thrift, by HTTP": {[]standin.Rule{
			{Do: standin.Reject(http.StatusBadRequest, "BAD_REQUEST: Lakehouse/RT is not supported for Thrift protocol.")},
		}, "use another SQL warehouse"},
		"no Thrift, by SQLSTATE":     {[]standin.Rule{{Do: standin.FailCall("KP001", "no")}}, "use another SQL warehouse"},
		"no Thrift, for a statement": {[]standin.Rule{on("", standin.Refuse("KP001", "no"))}, "use another SQL warehouse"},
		"a dropped second page": {[]standin.Rule{
			on("", standin.FirstPage(catalogs, []string{"main"})), {Method: standin.Fetch, Do: standin.Drop()},
		}, "dropped"},
	} {
		t.Run(name, func(t *testing.T) {
			client, proxy := connect(t, nil)
			proxy.Add(test.rules...)
			_, err := client.List(t.Context(), nil)
			wantSourceError(t, err, test.want)
			if sent := len(proxy.Calls(standin.Execute)); sent > 1 && name != "every session lost" {
				t.Errorf("the statement was sent %d times", sent)
			}
			if fetches := len(proxy.Calls(standin.Fetch)); fetches > 1 {
				t.Errorf("a page was asked for %d times", fetches)
			}
		})
	}
}

func TestFailuresOfOneStatement(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ state, message, want string }{
		{
			"42501", "[INSUFFICIENT_PERMISSIONS] Insufficient privileges:\nUser does not have SELECT on Table 'a.b.c'. SQLSTATE: 42501",
			"Insufficient privileges: User does not have SELECT on Table 'a.b.c'; ask the owner for USE CATALOG, USE SCHEMA and SELECT",
		},
		{
			"", "[NO_SUCH_CATALOG_EXCEPTION] Catalog 'x' was not found. Verify the name. SQLSTATE: 42704",
			"Catalog 'x' was not found; check the name, as catalog.schema.table, or run skewscope alone to browse",
		},
		{"", "bad header Bearer " + standin.Token + "\n\tat a.b(C.java:1)", "bad header Bearer [secret]; check the statement with --debug-log, or try again"},
		{"", "", "the warehouse stopped the statement and gave no reason; check the statement with --debug-log, or try again"},
	} {
		client, proxy := connect(t, nil)
		proxy.Add(on("", standin.Refuse(test.state, test.message)))
		_, err := client.List(t.Context(), nil)
		if _, whole := errors.AsType[*warehouse.SourceError](err); whole || err == nil || err.Error() != test.want {
			t.Errorf("got %T %v\nwant %s", err, err, test.want)
		}
	}
}

func TestALostSessionIsReplaced(t *testing.T) {
	t.Parallel()
	client, proxy := connect(t, nil)
	proxy.Add(standin.Rule{Method: standin.Execute, After: 1, Times: 1, Do: standin.LoseSession()}, mainCatalog)
	for range 3 {
		if got, err := client.List(t.Context(), nil); err != nil || !slices.Equal(got, []string{"main"}) {
			t.Fatalf("got %q, %v", got, err)
		}
	}
	if sessions := len(proxy.Calls(standin.OpenSession)); sessions != 2 {
		t.Errorf("opened %d sessions, want 2", sessions)
	}
}

func TestAClosedClientRunsNothing(t *testing.T) {
	t.Parallel()
	client, proxy := connect(t, nil)
	proxy.Add(mainCatalog)
	must(t, client.Table([]string{"t"}).Close())
	_, err := client.List(t.Context(), nil)
	must(t, err)
	must(t, client.Close())
	if _, err := client.List(t.Context(), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("after Close: %v", err)
	}
	if ran, closed := len(proxy.Calls(standin.Execute)), len(proxy.Calls(standin.CloseSession)); ran != 1 || closed != 1 {
		t.Errorf("ran %d statements and closed %d sessions, want one of each", ran, closed)
	}
}

// storeStatement picks out the statement that counts shop's store column.
const storeStatement = "`store` AS stored_value"

var twoColumns = answer.Spec{Columns: []string{"store", "customer"}}

func TestFaultsThatAScanRidesOut(t *testing.T) {
	onSpark(t)
	engine, proxy := sparkTable(t, "shop")
	proxy.Add(
		standin.Rule{Method: standin.OpenSession, Times: 2, Do: standin.Status(http.StatusServiceUnavailable)},
		standin.Rule{Method: standin.Execute, Containing: "`customer` AS stored_value", Times: 1, Do: standin.Status(http.StatusTooManyRequests)},
		standin.Rule{Method: standin.Fetch, Containing: "`customer` AS stored_value", Times: 1, Do: standin.Status(http.StatusServiceUnavailable)},
		standin.Rule{Method: standin.Fetch, Containing: storeStatement, Times: 1, Do: standin.LoseSession()},
		standin.Rule{Method: standin.FetchColumnNames, Containing: storeStatement, Times: 1, Do: standin.Drop()},
	)
	sameCounts(t, scan(t, engine, twoColumns).Profile(), scan(t, duckTable(t, "shop"), twoColumns).Profile())
}

func TestFaultsThatFailAColumnUntilItIsRetried(t *testing.T) {
	onSpark(t)
	engine, proxy := sparkTable(t, "shop")
	s, want := open(t, engine, twoColumns), scan(t, duckTable(t, "shop"), twoColumns).Profile()
	for _, fault := range []struct {
		method string
		do     standin.Effect
		want   string
		whole  bool // a failure of the source
	}{
		{standin.Fetch, standin.CutPage(1), "cut short", false},
		{standin.Fetch, standin.CutPage(400), "cut short", false},
		{standin.Fetch, standin.Drop(), "dropped", true},
		{standin.FetchColumnNames, standin.Status(http.StatusBadRequest), "never came", false},
		{standin.Execute, standin.Status(http.StatusUnauthorized), "refused the token", true},
		{standin.Execute, standin.Status(http.StatusNotFound), "no such warehouse", true},
	} {
		proxy.Add(standin.Rule{Method: fault.method, Containing: storeStatement, Times: 1, Do: fault.do})
		err := s.Scan(t.Context())
		if store := s.Profile().Column("store"); store.State != model.StateFailed || !strings.Contains(store.Failure, fault.want) || (err != nil) != fault.whole {
			t.Fatalf("want %q, but store is %s (%s) and Scan returned %v", fault.want, store.State, store.Failure, err)
		}
		if state := s.Profile().Column("customer").State; state != model.StateDone {
			t.Errorf("after %q, the other column is %s", fault.want, state)
		}
	}
	must(t, s.Scan(t.Context()))
	sameCounts(t, s.Profile(), want)
}

func TestSparksOwnErrors(t *testing.T) {
	onSpark(t)
	client, _ := connect(t, lab.spark)
	for _, test := range []struct {
		table string
		spec  answer.Spec
		want  []string
	}{
		{"absent", answer.Spec{}, []string{"The table or view `absent` cannot be found; check the name"}},
		{"shop", answer.Spec{Query: "SELECT stor FROM shop"}, []string{"--query", "`stor`", "check the column's name"}},
		{"shop", answer.Spec{Derive: []string{"x=id +* 1"}}, []string{"Syntax error", "check the SQL"}},
	} {
		_, err := warehouse.Open(t.Context(), client.Table([]string{test.table}), test.spec)
		wantError(t, err, test.want...)
	}
	s := open(t, client.Table([]string{"shop"}), answer.Spec{})
	_, err := s.Derive(t.Context(), "x=CAST(customer AS INT)")
	wantError(t, err, "cannot be cast")
}

// It is not parallel, since its statement would starve the others.
func TestCancelStopsTheStatementOnSpark(t *testing.T) {
	needSpark(t)
	const endless = "SELECT max(xxhash64(id)) FROM range(0, 1000000000000000, 1, 1)"
	running := func(proxy *standin.Proxy) bool {
		statements, err := proxy.Running()
		must(t, err)
		return len(statements) > 0
	}
	for name, test := range map[string]struct {
		polling bool // else the driver has no handle yet, and can't send a cancel
		quit    bool // close the client, with no cancel first
	}{
		"cancel while polling":            {polling: true},
		"cancel before there is a handle": {},
		"quit while polling":              {polling: true, quit: true},
	} {
		t.Run(name, func(t *testing.T) {
			client, proxy := connect(t, lab.spark)
			if !test.polling {
				proxy.Add(on(endless, standin.Hold()))
			}
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			ended := make(chan error)
			go func() {
				_, err := client.Table(nil).Query(ctx, endless)
				ended <- err
			}()
			until(func() bool { return running(proxy) && (!test.polling || len(proxy.Calls(standin.Poll)) > 0) })
			if !test.quit {
				cancel()
			}
			must(t, client.Close())
			if err := <-ended; !errors.Is(err, context.Canceled) {
				t.Errorf("got %v, want a cancel", err)
			}
			if running(proxy) {
				t.Error("the statement is still running")
			}
			if cancels := len(proxy.Calls(standin.Cancel)); test.polling && cancels != 1 {
				t.Errorf("sent %d cancels", cancels)
			}
		})
	}
}
