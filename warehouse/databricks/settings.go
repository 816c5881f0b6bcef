package databricks

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"skewscope/model/answer"
)

// Where the workspace shows each setting.
const (
	connectionDetails = "SQL Warehouses > your warehouse > Connection details"
	accessTokens      = "Settings > Developer > Access tokens"
)

// settings are everything needed to reach a warehouse.
type settings struct {
	host       host
	httpPath   string
	accountID  string // for a unified host that doesn't give its own
	credential credential
}

// authKind is a way to log in, spelled as a profile's auth_type.
type authKind string

const (
	authToken            authKind = "pat"
	authServicePrincipal authKind = "oauth-m2m"
	authCLI              authKind = "databricks-cli"
)

type credential struct {
	kind                   authKind
	token                  string
	clientID, clientSecret string
	scopes                 []string // to ask for together; empty to find one that works
	profile                string   // the one whose login the CLI keeps; empty to ask it by host
	cliPath                string   // empty to find it on the PATH
	origin                 string   // for errors
}

// resolve takes each setting from the flags, else the environment, else a profile.
func resolve(flags answer.Connection, getenv func(string) string) (settings, error) {
	found, err := readLayers(flags, getenv)
	if err != nil {
		return settings{}, err
	}
	env, profile := found.env, found.profile
	address := cmp.Or(flags.Host, env.host, profile.host)
	path := cmp.Or(
		flags.HTTPPath, warehousePath(flags.WarehouseID),
		env.httpPath, warehousePath(env.warehouseID),
		profile.httpPath, warehousePath(profile.warehouseID),
		warehouseInAddress(address),
	)
	c := credentialFor(address, env, profile)
	s := settings{credential: c}
	hasLogin := c.kind != "" || c.token != "" || c.clientSecret != ""
	if wanted := missing(address != "", path != "", hasLogin); wanted != nil {
		return settings{}, errors.New("to reach Databricks, set:\n" + strings.Join(append(wanted, found.passedOver...), "\n"))
	}

	if s.host, err = parseHost(address); err != nil {
		return settings{}, err
	}
	workspace := cmp.Or(s.host.org, env.workspace(), profile.workspace())
	if flags.Host == "" && env.host == "" { // the environment beats an id in a profile's URL too
		workspace = cmp.Or(env.workspace(), workspace)
	}
	if s.httpPath, err = parseHTTPPath(path, workspace); err != nil {
		return settings{}, err
	}
	s.accountID = cmp.Or(env.accountID, profile.accountID)
	s.credential.kind, err = c.decide()
	return s, err
}

// credentialFor joins what the environment and a profile say of the login to a host.
func credentialFor(address string, env, profile layer) credential {
	c := profile.credential
	if env.hasSecret() {
		c = env.credential
	}
	if env.kind != "" && env.kind != c.kind {
		c.kind = env.kind
		c.origin = env.origin
	}
	c.clientID = cmp.Or(env.clientID, profile.clientID)
	c.cliPath = cmp.Or(env.cliPath, profile.cliPath)
	c.scopes = profile.scopes
	if profile.host == "" { // the CLI must then be told whose token to give
		c.profile = ""
	}
	hostAlone := address != "" && c.kind == "" && cmp.Or(c.token, c.clientID, c.clientSecret) == ""
	if hostAlone && c.hasCLI() {
		c.kind = authCLI
	}
	return c
}

// decide names the way to log in, and checks that it has what it needs.
func (c credential) decide() (authKind, error) {
	kind := c.kind
	switch {
	case kind != "":
	case c.token != "" && c.clientSecret != "":
		return "", fmt.Errorf("%s has both a token and a client secret; remove the one that you don't mean", c.origin)
	case c.token != "":
		kind = authToken
	default:
		kind = authServicePrincipal
	}
	switch kind {
	case authToken:
		if c.token == "" {
			return "", fmt.Errorf("%s has no token; make one under %s", c.origin, accessTokens)
		}
	case authServicePrincipal:
		if c.clientID == "" || c.clientSecret == "" {
			return "", fmt.Errorf("%s has half a service principal; set both its client id and its secret", c.origin)
		}
	case authCLI:
	default:
		return "", fmt.Errorf("%s has auth_type %q, which skewscope can't use; use %s, %s or %s",
			c.origin, kind, authToken, authServicePrincipal, authCLI)
	}
	return kind, nil
}

// missing lists the settings that are still wanted, and where each is found.
func missing(hasHost, hasWarehouse, hasLogin bool) (lines []string) {
	if !hasHost {
		lines = append(lines, "  DATABRICKS_HOST (or --host): the Server hostname under "+connectionDetails)
	}
	if !hasWarehouse {
		lines = append(lines, "  DATABRICKS_HTTP_PATH (or --http-path, or --warehouse-id): the HTTP path under "+connectionDetails)
	}
	if !hasLogin {
		lines = append(lines,
			"  DATABRICKS_TOKEN: a token from "+accessTokens,
			"    (or DATABRICKS_CLIENT_ID and DATABRICKS_CLIENT_SECRET; or --profile NAME, after databricks auth login)",
			"With no token to be had, skewscope sql prints a query for the SQL editor.")
	}
	return lines
}
