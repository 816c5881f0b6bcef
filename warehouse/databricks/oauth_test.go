package databricks

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"skewscope/model/answer"
	"skewscope/warehouse/databricks/internal/standin"
)

const principalLines = "client_id = " + standin.ClientID + "\nclient_secret = " + standin.ClientSecret + "\n"

func TestScopes(t *testing.T) {
	const all = "all-apis,sql,sql:restricted-query"
	for name, test := range map[string]struct {
		front                 standin.Front
		lines, asked, failure string
	}{
		"an unscoped secret": {standin.Front{}, "", "all-apis", ""},
		"sql":                {standin.Front{Scope: "sql"}, "", "all-apis,sql", ""},
		"restricted":         {standin.Front{Scope: "sql:restricted-query"}, "", all, ""},
		"none of them":       {standin.Front{Scope: "jobs"}, "", all, "(HTTP 403: Scopes 'all-apis' are not assigned to the client); skewscope asked for"},
		"the profile's":      {standin.Front{Scope: "sql jobs"}, "scopes = sql, jobs", "sql jobs", ""},
		"only the profile's": {standin.Front{}, "scopes = sql", "sql", "Scopes 'sql' are not assigned"},
		"a wrong secret":     {standin.Front{}, "client_secret = " + secret, "all-apis", "HTTP 401"},
		"a passing 502":      {standin.Front{Outages: 1}, "", "all-apis,all-apis", ""},
	} {
		t.Run(name, func(t *testing.T) {
			proxy := newProxy(t)
			proxy.SetFront(test.front)
			wantOutcome(t, listTwiceOn(t, proxy, principalLines+test.lines), test.failure)
			asked := strings.Join(proxy.Scopes(), ",")
			if asked != test.asked {
				t.Errorf("asked for %q, want %q", asked, test.asked)
			}
		})
	}
}

// wantOutcome wants success if failure is empty.
func wantOutcome(t *testing.T, err error, failure string) {
	t.Helper()
	if failure != "" {
		wantFailure(t, err, failure)
	} else if err != nil {
		t.Error(err)
	}
}

func hostConfigOf(origin, account string) string {
	return fmt.Sprintf(`{"oidc_endpoint": "%s/oidc/accounts/{account_id}", "account_id": %q}`, origin, account)
}

func TestUnifiedHost(t *testing.T) {
	for name, test := range map[string]struct{ toldAccount, lines, failure string }{
		"the host's account":    {"acme", "workspace_id = 42", ""},
		"the profile's account": {"", "workspace_id = 42\naccount_id = acme", ""},
		"no account":            {"", "workspace_id = 42", "set DATABRICKS_ACCOUNT_ID"},
		"no workspace":          {"acme", "workspace_id = none", "set DATABRICKS_WORKSPACE_ID"},
	} {
		t.Run(name, func(t *testing.T) {
			proxy := newProxy(t)
			config := hostConfigOf(proxy.Env()["DATABRICKS_HOST"], test.toldAccount)
			proxy.SetFront(standin.Front{WorkspaceID: "42", AccountID: "acme", Config: config})
			wantOutcome(t, listTwiceOn(t, proxy, principalLines+test.lines), test.failure)
		})
	}
}

func TestADiscoveredEndpointOnAnotherHostIsNotUsed(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("the other host was asked for %s", r.URL)
	}))
	defer other.Close()
	proxy := newProxy(t)
	own := proxy.Env()["DATABRICKS_HOST"]
	for _, config := range []string{
		hostConfigOf(other.URL, "acme"),
		hostConfigOf(own+"@"+other.Listener.Addr().String(), "acme"),
		hostConfigOf("//"+other.Listener.Addr().String(), "acme"),
		"<html>",
	} {
		proxy.SetFront(standin.Front{Config: config})
		wantOutcome(t, listTwiceOn(t, proxy, principalLines), "")
	}
	proxy.SetFront(standin.Front{AccountID: "acme", Config: hostConfigOf(other.URL, "acme")})
	wantFailure(t, listTwiceOn(t, proxy, principalLines), "sends a secret only to the host that you name")
}

func TestWhereTheWorkspaceIDComesFrom(t *testing.T) {
	const rest = "token = t\nhttp_path = /sql/x\n"
	const config = "[plain]\nhost = a.example\nworkspace_id = 1\n" + rest +
		"[pasted]\nhost = a.example/?w=2\n" + rest +
		"[account]\nhost = a.example\nworkspace_id = none\n" + rest
	for _, test := range []struct {
		flags     answer.Connection
		env, want string
	}{
		{answer.Connection{Host: "a.example/?w=3"}, "", "?o=3"},
		{answer.Connection{Host: "a.example/?w=3"}, "4", "?o=3"},
		{answer.Connection{Host: "a.example"}, "4", "?o=4"},
		{answer.Connection{Host: "a.example/?o=3", HTTPPath: "/sql/x?w=5"}, "4", "?o=5"},
		{answer.Connection{Profile: "plain"}, "", "?o=1"},
		{answer.Connection{Profile: "plain"}, "4", "?o=1"},
		{answer.Connection{Profile: "pasted"}, "", "?o=2"},
		{answer.Connection{Profile: "pasted"}, "4", "?o=2"},
		{answer.Connection{Profile: "pasted", Host: "a.example"}, "", "?o=2"},
		{answer.Connection{Profile: "plain", Host: "a.example/?o=3"}, "", "?o=3"},
		{answer.Connection{Profile: "account"}, "4", "?o=4"},
		{answer.Connection{Profile: "account"}, "", ""},
	} {
		s, err := resolve(test.flags, home(t, config, environment("TOKEN", secret, "HTTP_PATH", "/sql/x", "WORKSPACE_ID", test.env)))
		if err != nil || s.httpPath != "/sql/x"+test.want {
			t.Errorf("%+v with %q: got %q, %v; want %q", test.flags, test.env, s.httpPath, err, test.want)
		}
	}
}
