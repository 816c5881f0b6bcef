package databricks

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"skewscope/model/answer"
)

// layer is what one place, the environment or a profile, says. If it has a host, all of it is about that host alone.
type layer struct {
	host, httpPath, warehouseID string
	workspaceID, accountID      string
	credential
}

// layers are the places that are about one workspace, and so can be mixed.
type layers struct {
	env, profile layer
	passedOver   []string // a sentence for each place that is about another
}

// readLayers chooses the workspace: that of --host, else of --profile, else of the environment, else of a profile.
func readLayers(flags answer.Connection, getenv func(string) string) (l layers, err error) {
	l.env = readEnvironment(getenv)
	// The default profile's secret must not follow a host that was set elsewhere, nor the reverse.
	name := cmp.Or(flags.Profile, getenv("DATABRICKS_CONFIG_PROFILE"))
	if name != "" || cmp.Or(flags.Host, l.env.host, l.env.token, l.env.clientID, l.env.clientSecret) == "" {
		if l.profile, err = readProfile(configPath(getenv), name); err != nil {
			return layers{}, err
		}
	}

	flagged := layer{host: flags.Host}
	if l.profile.hasOtherHost(flagged) {
		if flags.Profile != "" {
			return layers{}, fmt.Errorf("--host is %s, but %s is for %s, and its login goes nowhere else; leave out --host or --profile",
				flagged.place(), l.profile.origin, l.profile.place())
		}
		l.profile = l.passOver(l.profile, flagged)
	}
	switch {
	case l.env.hasOtherHost(flagged):
		l.env = l.passOver(l.env, flagged)
	case flags.Profile != "" && l.env.hasOtherWorkspace(l.profile):
		l.env = l.passOver(l.env, l.profile)
	case l.env.hasOtherHost(l.profile):
		return layers{}, fmt.Errorf("DATABRICKS_HOST is %s, but DATABRICKS_CONFIG_PROFILE names %s, which is for %s; unset one, or pass --host or --profile",
			l.env.place(), l.profile.origin, l.profile.place())
	}
	return l, nil
}

// passOver returns the little of a layer that holds for any workspace.
func (l *layers) passOver(other, chosen layer) layer {
	l.passedOver = append(l.passedOver, fmt.Sprintf("The settings of %s are for %s, so they are not used for %s.", other.origin, other.place(), chosen.place()))
	return layer{credential: credential{cliPath: other.cliPath}}
}

func (l layer) hasOtherHost(other layer) bool {
	return l.host != "" && other.host != "" && l.host != other.host && !sameHost(l.host, other.host)
}

// hasOtherWorkspace also tells apart the workspaces of a unified host.
func (l layer) hasOtherWorkspace(other layer) bool {
	bothHaveIDs := l.workspace() != "" && other.workspace() != ""
	return l.hasOtherHost(other) || bothHaveIDs && l.workspace() != other.workspace()
}

// workspace is the id that the layer gives, in any of three places, or empty.
func (l layer) workspace() string {
	var inPath string
	if path, err := url.Parse(l.httpPath); err == nil {
		inPath = workspaceIn(path)
	}
	own, _ := parseHost(l.host) // one that is malformed has no id
	return cmp.Or(inPath, own.org, l.workspaceID)
}

// place names a layer's workspace in an error. A malformed host is not repeated, since it may hold a token.
func (l layer) place() string {
	own, err := parseHost(l.host)
	switch {
	case l.host == "":
		return "workspace " + l.workspace()
	case err != nil:
		return "a host that can't be read"
	case l.workspace() != "":
		return own.short() + "?o=" + l.workspace()
	}
	return own.short()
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
