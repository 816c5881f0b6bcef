package databricks

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"skewscope/model/answer"
	"skewscope/warehouse/databricks/internal/standin"
)

// listTwice logs in to a stand-in with a profile of these lines, and runs two statements.
func listTwice(t *testing.T, lines string) error {
	t.Helper()
	return listTwiceOn(t, newProxy(t), lines)
}

// newProxy is a stand-in that answers every statement with one catalog.
func newProxy(t *testing.T) *standin.Proxy {
	proxy := standin.NewProxy(nil)
	t.Cleanup(proxy.Close)
	proxy.Add(standin.Rule{Method: standin.Execute, Do: standin.Rows([]string{"catalog"}, []string{"main"})})
	return proxy
}

func listTwiceOn(t *testing.T, proxy *standin.Proxy, lines string) error {
	t.Helper()
	config := fmt.Sprintf("[me]\nhost = %s\nhttp_path = %s\n%s", proxy.Env()["DATABRICKS_HOST"], standin.HTTPPath, lines)
	c, err := Connect(answer.Connection{Profile: "me"}, home(t, config, environment()), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	for range 2 {
		names, err := c.List(t.Context(), nil)
		if err != nil {
			return err
		}
		if !slices.Equal(names, []string{"main"}) {
			t.Errorf("listed %q", names)
		}
	}
	return nil
}

func TestTokenAndServicePrincipal(t *testing.T) {
	principal := "client_id = " + standin.ClientID + "\nclient_secret = "
	for _, lines := range []string{"token = " + standin.Token, principal + standin.ClientSecret} {
		if err := listTwice(t, lines); err != nil {
			t.Errorf("%s: %v", lines, err)
		}
	}
	wantFailure(t, listTwice(t, "token = "+secret), `refused the token from profile "me"`)
	wantFailure(t, listTwice(t, principal+secret), `no token for the service principal from profile "me" (HTTP 401: No client has [secret], from Basic [secret]); check`)
}

func TestAClientSecretFollowsNoRedirect(t *testing.T) {
	s, err := resolve(answer.Connection{Host: "ws.example", WarehouseID: "abc"}, environment("CLIENT_ID", "robot", "CLIENT_SECRET", secret))
	if err != nil {
		t.Fatal(err)
	}
	_, err = newLogin(t.Context(), s, networkFunc(func(req *http.Request) (*http.Response, error) {
		if req.URL.Host != "ws.example:443" {
			t.Errorf("requested %s", req.URL)
		}
		return always(http.StatusTemporaryRedirect, http.Header{"Location": {"https://login.ws.example/"}})(req)
	})).token()
	wantFailure(t, err, "HTTP 307")
}

// fakeCLI leaves one program on the PATH, a databricks that runs a script. It returns the arguments of each run.
func fakeCLI(t *testing.T, script string) (runs func() []string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the fake CLI is a shell script")
	}
	path := filepath.Join(t.TempDir(), "databricks")
	t.Setenv("PATH", filepath.Dir(path))
	if err := os.WriteFile(path, []byte("#!/bin/sh\necho \"$*\" >> \"$0.log\"\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	return func() []string {
		logged, _ := os.ReadFile(path + ".log")
		return slices.Collect(strings.Lines(string(logged)))
	}
}

func TestCLILogin(t *testing.T) {
	const profile = "auth_type = databricks-cli"
	printing := func(life time.Duration) string {
		return fmt.Sprintf(`echo '{"access_token": %q, "token_type": "Bearer", "expiry": %q}'`, standin.Token, time.Now().Add(life).Format(time.RFC3339Nano))
	}
	t.Run("a fresh token is reused", func(t *testing.T) {
		runs := fakeCLI(t, "read -r answer\n"+printing(time.Hour)) // would hang if it had our stdin
		if err := listTwice(t, profile); err != nil || !slices.Equal(runs(), []string{"auth token --profile me\n"}) {
			t.Errorf("got %v, after running %q", err, runs())
		}
	})
	t.Run("one about to expire is renewed", func(t *testing.T) {
		runs := fakeCLI(t, printing(renewEarly/2))
		if err := listTwice(t, profile); err != nil || len(runs()) < 2 {
			t.Errorf("got %v, after running %q", err, runs())
		}
	})
	t.Run("logged out", func(t *testing.T) {
		fakeCLI(t, "echo "+secret+"; echo "+secret+" >&2; exit 1")
		wantFailure(t, listTwice(t, profile), `run databricks auth login --profile "me"`)
	})
	t.Run("not installed", func(t *testing.T) {
		t.Setenv("PATH", t.TempDir())
		wantFailure(t, listTwice(t, profile), "not on the PATH")
	})
}

// loginTo is the login for a.example, which no test reaches.
func loginTo(ctx context.Context, t *testing.T, flags answer.Connection, env ...string) *login {
	t.Helper()
	flags.Host, flags.WarehouseID = "a.example", "w"
	s, err := resolve(flags, home(t, profiles, environment(env...)))
	if err != nil {
		t.Fatal(err)
	}
	return newLogin(ctx, s, nil)
}

func TestCLILoginByHost(t *testing.T) {
	for name, test := range map[string]struct {
		env     []string
		offPath bool
	}{
		"a host alone":             {},
		"in place of a token":      {env: []string{"AUTH_TYPE", "databricks-cli", "TOKEN", "t"}},
		"another host's profile":   {env: []string{"CONFIG_PROFILE", "me"}},
		"another host's token":     {env: []string{"HOST", "b.example", "TOKEN", "t"}},
		"a CLI that is off a PATH": {offPath: true},
	} {
		t.Run(name, func(t *testing.T) {
			runs := fakeCLI(t, `echo '{"access_token": "borrowed"}'`)
			if test.offPath {
				test.env = []string{"CLI_PATH", filepath.Join(os.Getenv("PATH"), "databricks")}
				t.Setenv("PATH", t.TempDir())
			}
			token, err := loginTo(t.Context(), t, answer.Connection{}, test.env...).token()
			if err != nil || token != "borrowed" || !slices.Equal(runs(), []string{"auth token --host https://a.example\n"}) {
				t.Errorf("got %q and %v, after running %q", token, err, runs())
			}
		})
	}
}

func TestTheCLIHearsOfNoOtherWorkspace(t *testing.T) {
	fakeCLI(t, `echo "{\"access_token\": \"for:$DATABRICKS_HOST$DATABRICKS_CONFIG_PROFILE$DATABRICKS_WORKSPACE_ID\"}"`)
	t.Setenv("DATABRICKS_HOST", "b.example")
	t.Setenv("DATABRICKS_CONFIG_PROFILE", "prod")
	t.Setenv("DATABRICKS_WORKSPACE_ID", "4")
	if token, err := loginTo(t.Context(), t, answer.Connection{}).token(); token != "for:" {
		t.Errorf("got %q and %v", token, err)
	}
}

func TestACancelIsSignedThoughNothingCanBeRenewed(t *testing.T) {
	for life, want := range map[time.Duration]string{renewEarly / 2: "old", -time.Second: ""} {
		fakeCLI(t, fmt.Sprintf(`echo '{"access_token": "old", "expiry": %q}'`, time.Now().Add(life).Format(time.RFC3339Nano)))
		open, shut := context.WithCancel(t.Context())
		l := loginTo(open, t, answer.Connection{})
		if _, err := l.token(); err != nil {
			t.Fatal(err)
		}
		shut()
		if got, err := l.token(); got != want {
			t.Errorf("with %v left, got %q and %v, want %q", life, got, err, want)
		}
	}
}

func TestABusySignInBlamesNoSecret(t *testing.T) {
	s, err := resolve(answer.Connection{Host: "ws.example", WarehouseID: "abc"}, environment("CLIENT_ID", "robot", "CLIENT_SECRET", secret))
	if err != nil {
		t.Fatal(err)
	}
	t.Parallel()
	_, err = newLogin(t.Context(), s, always(http.StatusTooManyRequests, nil)).token()
	wantFailure(t, err, "(HTTP 429); try again")
}
