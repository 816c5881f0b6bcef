package databricks

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// host is a workspace's address, in the pieces that the driver joins as text.
type host struct {
	scheme string
	name   string // an IPv6 address keeps its brackets
	port   int
	org    string // the workspace id in a pasted URL
}

func (h host) url() string { return fmt.Sprintf("%s://%s:%d", h.scheme, h.name, h.port) }

// short is the host as people write it.
func (h host) short() string { return strings.TrimSuffix(fmt.Sprintf("%s:%d", h.name, h.port), ":443") }

// parseHost reads a bare name, or any URL from the workspace's address bar.
// Its errors never repeat the text, which could be a DSN with a token in it.
func parseHost(text string) (host, error) {
	if text = strings.TrimSpace(text); !strings.Contains(text, "://") {
		text = "https://" + text
	}
	errMalformed := errors.New("the host is not a name or a URL; copy the Server hostname from " + connectionDetails)
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || u.Scheme != "https" && u.Scheme != "http" {
		return host{}, errMalformed
	}
	if u.User != nil {
		return host{}, errors.New("the host has a login in it; give the name alone, and put the token in DATABRICKS_TOKEN")
	}
	h := host{scheme: u.Scheme, name: strings.ToLower(u.Hostname()), org: workspaceIn(u)}
	ip, _ := netip.ParseAddr(h.name) // the zero address, for a name
	defaultPort := "443"
	if h.scheme == "http" {
		if h.name != "localhost" && !ip.IsLoopback() {
			return host{}, fmt.Errorf("plain HTTP would show your token to the network; use https://%s", h.name)
		}
		defaultPort = "80"
	}
	if ip.Is6() {
		h.name = "[" + h.name + "]"
	}
	port, err := strconv.ParseUint(cmp.Or(u.Port(), defaultPort), 10, 16)
	if err != nil || port == 0 {
		return host{}, errMalformed
	}
	h.port = int(port)
	return h, nil
}

// workspaceIn finds a URL's workspace id, under any of its names.
func workspaceIn(u *url.URL) string {
	query := u.Query()
	return cmp.Or(query.Get("o"), query.Get("w"), query.Get("workspace_id"))
}

// workspaceID reads a setting, in which the CLI writes "none" for a login to the account alone.
func workspaceID(setting string) string {
	if setting == "none" {
		return ""
	}
	return setting
}

func sameHost(a, b string) bool {
	x, errX := parseHost(a)
	y, errY := parseHost(b)
	return errX == nil && errY == nil && x.url() == y.url()
}

// warehousePath is the HTTP path of a warehouse id. A whole path given as the id stays as it is.
func warehousePath(id string) string {
	if id = strings.TrimSpace(id); id == "" || strings.Contains(id, "/") {
		return id
	}
	return "/sql/1.0/warehouses/" + id
}

var warehousePage = regexp.MustCompile(`/(?:sql-)?warehouses/([0-9a-f]+)(?:[/?#]|$)`)

// warehouseInAddress finds the HTTP path in the pasted URL of a warehouse's own page.
func warehouseInAddress(address string) string {
	if m := warehousePage.FindStringSubmatch(address); m != nil {
		return warehousePath(m[1])
	}
	return ""
}

var plainPath = regexp.MustCompile(`^[\w./-]+$`)

// parseHTTPPath tidies a path. It keeps or adds ?o=, which picks the workspace on a unified host.
func parseHTTPPath(text, org string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || !plainPath.MatchString(strings.Trim(u.Path, "/")) {
		return "", errors.New("the HTTP path should look like /sql/1.0/warehouses/ID; copy it from " + connectionDetails)
	}
	path := "/" + strings.Trim(u.Path, "/")
	if org = cmp.Or(workspaceIn(u), org); org != "" {
		path += "?o=" + url.QueryEscape(org)
	}
	return path, nil
}

// workspace is the shortest text that tells this workspace from any other.
func (s settings) workspace() string {
	name := s.host.short()
	if _, org, ok := strings.Cut(s.httpPath, "?"); ok {
		return name + "?" + org
	}
	return name
}
