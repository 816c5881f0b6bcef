package databricks

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

const (
	discoveryPath = "/.well-known/databricks-config"
	accountSlot   = "{account_id}"
)

// usualScopes are asked for one at a time, since a secret is refused any that it wasn't made with.
var usualScopes = []string{"all-apis", "sql", "sql:restricted-query"}

// fromWorkspace trades a service principal's secret for a token. The driver's own OAuth
// refuses hosts that it doesn't know, and always asks for all-apis.
func (l *login) fromWorkspace(ctx context.Context, s settings, network http.RoundTripper) (*oauth2.Token, error) {
	client := &http.Client{
		Transport: repeating{network}, Timeout: loginTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	ctx = context.WithValue(ctx, oauth2.HTTPClient, client)
	endpoint := discover(ctx, client, s)
	config := clientcredentials.Config{
		ClientID: s.credential.clientID, ClientSecret: s.credential.clientSecret,
		TokenURL: s.host.url() + endpoint.path, AuthStyle: oauth2.AuthStyleInHeader,
	}
	l.remember(basicAuth(s.credential))
	scopes := usualScopes
	if len(s.credential.scopes) > 0 {
		scopes = []string{strings.Join(s.credential.scopes, " ")}
	}
	var firstRefusal error
	for _, scope := range scopes {
		config.Scopes = []string{scope}
		token, err := config.Token(ctx)
		if err == nil {
			return token, nil
		}
		if !scopeRefused(err) {
			return nil, l.signInError(s.host.name, err, cmp.Or(endpoint.suggestion, l.suggestion))
		}
		firstRefusal = cmp.Or(firstRefusal, err)
	}
	suggestion := fmt.Sprintf("skewscope asked for %s, so make a secret with the sql scope, or set scopes in a profile", strings.Join(scopes, ", then "))
	return nil, l.signInError(s.host.name, firstRefusal, cmp.Or(endpoint.suggestion, suggestion))
}

// basicAuth is the form in which a secret travels, and so one in which a refusal may echo it.
func basicAuth(c credential) string {
	pair := url.QueryEscape(c.clientID) + ":" + url.QueryEscape(c.clientSecret)
	return base64.StdEncoding.EncodeToString([]byte(pair))
}

func scopeRefused(err error) bool {
	refused, ok := errors.AsType[*oauth2.RetrieveError](err)
	return ok && (refused.ErrorCode == "access_denied" || refused.ErrorCode == "invalid_scope")
}

func (l *login) signInError(host string, err error, suggestion string) error {
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		status := fmt.Sprint("HTTP ", refused.Response.StatusCode)
		reason := l.quote(cmp.Or(refused.ErrorDescription, refused.ErrorCode))
		if reason != "" {
			status += ": " + reason
		}
		if code := refused.Response.StatusCode; code >= http.StatusInternalServerError || code == http.StatusTooManyRequests {
			suggestion = "try again"
		}
		return sourceError("%s gave no token for %s (%s); %s", host, l.name, status, suggestion)
	}
	if _, ok := errors.AsType[*url.Error](err); ok {
		return l.networkError(host, err)
	}
	return sourceError("%s answered the sign-in with something other than a token; check that the host is a workspace", host)
}

// tokenEndpoint has no host, so a secret can go only to the one that the user named.
type tokenEndpoint struct {
	path       string
	suggestion string // for a refusal, when the endpoint that the host gave could not be used
}

// discover finds where a host gives tokens. A unified host does so under its account's path.
func discover(ctx context.Context, client *http.Client, s settings) tokenEndpoint {
	usual := tokenEndpoint{path: "/oidc/v1/token"}
	config := readHostConfig(ctx, client, s.host)
	account := cmp.Or(config.AccountID, s.accountID)
	if account == "" && strings.Contains(config.Issuer, accountSlot) {
		usual.suggestion = "it serves several accounts, so set DATABRICKS_ACCOUNT_ID, or account_id in the profile"
		return usual
	}
	issuer, err := url.Parse(strings.ReplaceAll(config.Issuer, accountSlot, url.PathEscape(account)))
	if err != nil || issuer.Host == "" {
		return usual
	}
	if !sameHost(issuer.String(), s.host.url()) {
		usual.suggestion = fmt.Sprintf("it signs in at %q, and skewscope sends a secret only to the host that you name, "+
			"so check the secret, or use the workspace's own host or a token", issuer.Scheme+"://"+issuer.Host)
		return usual
	}
	return tokenEndpoint{path: strings.TrimRight(issuer.EscapedPath(), "/") + "/v1/token"}
}

type hostConfig struct {
	Issuer    string `json:"oidc_endpoint"`
	AccountID string `json:"account_id"`
}

// readHostConfig is empty on any failure: a host need not have one, and the sign-in reports a broken network.
func readHostConfig(ctx context.Context, client *http.Client, h host) hostConfig {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, h.url()+discoveryPath, nil)
	if err != nil {
		return hostConfig{}
	}
	resp, err := client.Do(req)
	if err != nil {
		return hostConfig{}
	}
	defer resp.Body.Close()
	var config hostConfig
	err = json.NewDecoder(resp.Body).Decode(&config)
	if err != nil || resp.StatusCode != http.StatusOK {
		return hostConfig{}
	}
	return config
}
