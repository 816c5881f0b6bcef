package databricks

import (
	"context"
	"net/http"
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
	latest  *oauth2.Token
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
		cli := cliOf(s)
		l.name, l.suggestion = "the Databricks CLI's login", cli.suggestion()
		fetch = func() (*oauth2.Token, error) { return cli.token(ctx) }
	}
	l.source = oauth2.ReuseTokenSourceWithExpiry(nil, fetch, renewEarly)
	return l
}

type tokenFunc func() (*oauth2.Token, error)

func (f tokenFunc) Token() (*oauth2.Token, error) { return f() }

// token outlasts a failed renewal for as long as the old token does. Nothing is renewed
// once the client is closing, and the cancels that it then sends must still be signed.
func (l *login) token() (string, error) {
	t, err := l.source.Token()
	if err == nil {
		l.remember(t.AccessToken)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if err == nil {
		l.latest = t
	} else if l.latest == nil || time.Now().After(l.latest.Expiry) {
		return "", err
	}
	return l.latest.AccessToken, nil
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
