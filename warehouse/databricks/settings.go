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

// layer is what one place, the environment or a profile, says.
type layer struct {
	host, httpPath, warehouseID string
	workspaceID, accountID      string
	credential
}

// hasSecret reports whether the layer has the secret for its own way to log in, or any if it names none.
func (l layer) hasSecret() bool {
	switch l.kind {
	case "":
		return l.token != "" || l.clientSecret != ""
	case authToken:
		return l.token != ""
	case authServicePrincipal:
		return l.clientSecret != ""
	default:
		return false
	}
}

// workspaceOn is the layer's workspace id, unless that belongs to another host.
func (l layer) workspaceOn(address string) string {
	if l.host == "" {
		return l.workspaceID
	}
	if !sameHost(l.host, address) {
		return ""
	}
	own, _ := parseHost(l.host) // sameHost has parsed it
	return cmp.Or(own.org, l.workspaceID)
}

// resolve takes each setting from the flags, else the environment, else a profile.
func resolve(flags answer.Connection, getenv func(string) string) (settings, error) {
	env := readEnvironment(getenv)
	var profile layer
	// The default profile's secret must not follow a host that was set elsewhere, nor the reverse.
	name := cmp.Or(flags.Profile, getenv("DATABRICKS_CONFIG_PROFILE"))
	if name != "" || cmp.Or(flags.Host, env.host, env.token, env.clientID, env.clientSecret) == "" {
		var err error
		if profile, err = readProfile(configPath(getenv), name); err != nil {
			return settings{}, err
		}
	}

	hostsDiffer := flags.Host == "" && env.host != "" && profile.host != "" && !sameHost(env.host, profile.host)
	if hostsDiffer && !env.hasSecret() {
		return settings{}, fmt.Errorf("the environment sets another host than %s, whose login would be sent there; "+
			"unset DATABRICKS_HOST and DATABRICKS_SERVER_HOSTNAME, or choose another profile", profile.origin)
	}
	address := cmp.Or(flags.Host, env.host, profile.host)
	path := cmp.Or(
		flags.HTTPPath, warehousePath(flags.WarehouseID),
		env.httpPath, warehousePath(env.warehouseID),
		profile.httpPath, warehousePath(profile.warehouseID),
		warehouseInAddress(address),
	)
	c := credentialFor(address, env, profile)
	s := settings{credential: c}
	if err := missing(address != "", path != "", c.kind != "" || c.token != "" || c.clientSecret != ""); err != nil {
		return settings{}, err
	}

	var err error
	if s.host, err = parseHost(address); err != nil {
		return settings{}, err
	}
	workspace := cmp.Or(s.host.org, env.workspaceID, profile.workspaceOn(address))
	if flags.Host == "" && env.host == "" { // the environment beats an id in a profile's URL too
		workspace = cmp.Or(env.workspaceID, workspace)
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
	if !sameHost(profile.host, address) { // the CLI would give the token of the profile's own host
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
func missing(hasHost, hasWarehouse, hasLogin bool) error {
	var lines []string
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
	if lines == nil {
		return nil
	}
	return errors.New("to reach Databricks, set:\n" + strings.Join(lines, "\n"))
}

func readEnvironment(getenv func(string) string) layer {
	get := func(name string) string { return strings.TrimSpace(getenv("DATABRICKS_" + name)) }
	return layer{
		host: cmp.Or(get("HOST"), get("SERVER_HOSTNAME")), httpPath: get("HTTP_PATH"), warehouseID: get("WAREHOUSE_ID"),
		workspaceID: workspaceID(get("WORKSPACE_ID")), accountID: get("ACCOUNT_ID"),
		credential: credential{
			kind: authKind(get("AUTH_TYPE")), token: get("TOKEN"), clientID: get("CLIENT_ID"), clientSecret: get("CLIENT_SECRET"),
			cliPath: get("CLI_PATH"), origin: "the environment",
		},
	}
}
