package databricks

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/oauth2"
)

const (
	loginTimeout = 30 * time.Second
	// renewEarly is past the 30 seconds before expiry in which Azure refuses a token.
	renewEarly = time.Minute
)

// login supplies bearer tokens, and remembers every secret so that errors can be cleared of them.
type login struct {
	name       string // what an error calls the credential
	suggestion string // what to do when it is refused
	source     oauth2.TokenSource

	mu      sync.Mutex
	secrets []string
}

// newLogin fetches nothing yet. Ending ctx stops a fetch that is under way.
func newLogin(ctx context.Context, s settings, network http.RoundTripper) *login {
	l := new(login)
	l.remember(s.credential.clientSecret)
	var fetch tokenFunc
	switch c := s.credential; c.kind {
	case authToken:
		l.name, l.suggestion = "the token from "+c.origin, "make a new one, with the sql scope, under "+accessTokens
		fetch = func() (*oauth2.Token, error) { return &oauth2.Token{AccessToken: c.token}, nil }
	case authServicePrincipal:
		l.name, l.suggestion = "the service principal from "+c.origin, "check its client id and secret, and that it is in this workspace"
		fetch = func() (*oauth2.Token, error) { return l.fromWorkspace(ctx, s, network) }
	case authCLI:
		l.name, l.suggestion = "the Databricks CLI's login", fmt.Sprintf("run databricks auth login --profile %q", c.profile)
		fetch = func() (*oauth2.Token, error) { return l.fromCLI(ctx, c.profile) }
	}
	l.source = oauth2.ReuseTokenSourceWithExpiry(nil, fetch, renewEarly)
	return l
}

type tokenFunc func() (*oauth2.Token, error)

func (f tokenFunc) Token() (*oauth2.Token, error) { return f() }

func (l *login) token() (string, error) {
	t, err := l.source.Token()
	if err != nil {
		return "", err
	}
	l.remember(t.AccessToken)
	return t.AccessToken, nil
}

// fromCLI borrows the login that the Databricks CLI keeps. The driver's own
// browser login prints over the screen, and asks again on every run.
func (l *login) fromCLI(ctx context.Context, profile string) (*oauth2.Token, error) {
	ctx, cancel := context.WithTimeout(ctx, loginTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "databricks", "auth", "token", "--profile", profile)
	cmd.WaitDelay = time.Second // a child of the CLI could hold its output open
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, sourceError("profile %q logs in through the Databricks CLI, which is not on the PATH; install it, or set DATABRICKS_TOKEN", profile)
	}
	// Its output is never quoted: it may hold a token that scrub hasn't met.
	var t oauth2.Token
	if err != nil || json.Unmarshal(out, &t) != nil || t.AccessToken == "" {
		return nil, sourceError("the Databricks CLI gave no token; %s", l.suggestion)
	}
	return &t, nil
}

func (l *login) remember(secret string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if secret != "" && !slices.Contains(l.secrets, secret) {
		l.secrets = append(l.secrets, secret)
	}
}

// scrub hides the secrets that a server or proxy has echoed.
func (l *login) scrub(text string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, secret := range l.secrets {
		text = strings.ReplaceAll(text, secret, "[secret]")
	}
	return text
}
