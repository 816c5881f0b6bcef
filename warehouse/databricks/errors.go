package databricks

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"strings"

	dbsqlerr "github.com/databricks/databricks-sql-go/errors"

	"skewscope/model"
	"skewscope/warehouse"
)

// maxQuoted is how many characters of the server's own words an error repeats.
const maxQuoted = 300

var errNoResult = errors.New("the warehouse ran the statement, but its result never came; try again")

// sourceError is a failure that every statement would share.
func sourceError(format string, args ...any) error {
	return &warehouse.SourceError{Err: fmt.Errorf(format, args...)}
}

// networkError explains a request that got no whole reply.
func (l *login) networkError(host string, err error) error {
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return sourceError("the certificate of %s is not trusted; check the host, or add your proxy's certificate to the system's", host)
	}
	op, isOp := errors.AsType[*net.OpError](err)
	dns, isDNS := errors.AsType[*net.DNSError](err)
	switch {
	case isOp && op.Op == "proxyconnect":
		return sourceError("can't reach the proxy on the way to %s; check HTTPS_PROXY", host)
	case isDNS && dns.IsNotFound:
		return sourceError("there is no host named %s; check --host or DATABRICKS_HOST against the workspace's address, and your VPN", host)
	case isDNS || isOp && op.Op == "dial":
		return sourceError("can't reach %s (%s); check the host, your network and your VPN", host, l.quote(rootCause(err)))
	}
	return sourceError("the connection to %s dropped (%s); check your network and try again", host, l.quote(rootCause(err)))
}

// refusal explains a reply that the driver should not read. It is nil for any other.
func (t *transport) refusal(method string, r reply) error {
	status := fmt.Sprint("HTTP ", r.code)
	reason := cmp.Or(r.header.Get("X-Databricks-Reason-Phrase"), r.header.Get("X-Thriftserver-Error-Message"))
	if reason != "" {
		status += ": " + t.login.quote(reason)
	}
	isText := strings.HasPrefix(http.DetectContentType(r.body), "text/")
	switch {
	case refusesThrift(method, r):
		return errNoThrift
	case r.code == http.StatusOK && !isText:
		return nil
	case r.code < http.StatusBadRequest && !t.namesWorkspace:
		return sourceError("%s answered with a web page or a redirect, not as a warehouse; check the host and the HTTP path, "+
			"set DATABRICKS_WORKSPACE_ID if the host serves several workspaces, and see whether your network wants a sign-in", t.host)
	case r.code < http.StatusBadRequest:
		return sourceError("%s answered with a web page or a redirect, not as a warehouse; "+
			"check the host and the HTTP path, and whether your network wants a sign-in", t.host)
	case r.code == http.StatusUnauthorized:
		return sourceError("%s refused %s (%s); %s", t.host, t.login.name, status, t.login.suggestion)
	case r.code == http.StatusForbidden:
		return sourceError("%s refused %s (%s); %s, or ask for CAN USE on the warehouse", t.host, t.login.name, status, t.login.suggestion)
	case r.code == http.StatusNotFound:
		return sourceError("%s has no such warehouse (%s); copy --http-path from %s", t.host, status, connectionDetails)
	case r.code == http.StatusBadRequest:
		return sourceError("%s rejected the request (%s); check --http-path against %s", t.host, status, connectionDetails)
	case r.code == http.StatusServiceUnavailable:
		return sourceError("the warehouse didn't start within 15 minutes (%s); start it under SQL Warehouses, and try again", status)
	case r.code == http.StatusTooManyRequests:
		return sourceError("the warehouse stayed too busy for 15 minutes (%s); try later, or use another warehouse", status)
	}
	return sourceError("%s failed to answer (%s); try again, and check the warehouse's state if it goes on", t.host, status)
}

var (
	errNoThrift = sourceError("this warehouse refuses the Thrift protocol that skewscope speaks, as Lakehouse//RT warehouses do; " +
		"use another SQL warehouse, with --warehouse-id or --http-path")
	noThriftText = regexp.MustCompile(`(?i)not supported for Thrift|\b` + stateNoThrift + `\b`)
	// noThriftField is that SQLSTATE as Thrift encodes it in a status: a string, field 3, of 5 bytes.
	noThriftField = []byte("\x0b\x00\x03\x00\x00\x00\x05" + stateNoThrift)
)

// refusesThrift reads the reply itself, since the driver drops the SQLSTATE of a session that won't open.
func refusesThrift(method string, r reply) bool {
	if r.code == http.StatusBadRequest {
		return noThriftText.MatchString(fmt.Sprint(r.header)) || noThriftText.Match(r.body)
	}
	return method == openSession && bytes.Contains(r.body, noThriftField)
}

var lostSession = regexp.MustCompile(`(?i)invalid (Session|Operation)Handle|thrift: invalid handle`)

// sessionLost reports whether the server has forgotten a session. Only the text says so.
func sessionLost(err error) bool { return err != nil && lostSession.MatchString(err.Error()) }

// The SQLSTATEs that have a next step of their own.
const (
	stateNoTable      = "42P01"
	stateNoSchema     = "42704"
	stateNoPermission = "42501"
	stateNoColumn     = "42703"
	stateSyntax       = "42601"
	stateNoThrift     = "KP001"
)

// statementError is the warehouse's refusal of one statement.
type statementError struct {
	state string // its SQLSTATE, if it gave one
	cause string
}

func (e *statementError) Error() string {
	next := "check the statement with --debug-log, or try again"
	switch e.state {
	case stateNoTable, stateNoSchema:
		next = "check the name, as catalog.schema.table, or run skewscope alone to browse"
	case stateNoPermission:
		next = "ask the owner for USE CATALOG, USE SCHEMA and SELECT"
	case stateNoColumn:
		next = "check the column's name"
	case stateSyntax:
		next = "check the SQL in --query or --derive"
	}
	return e.cause + "; " + next
}

var (
	stateInText = regexp.MustCompile(`SQLSTATE: (\w{5})`)
	// expiredVersion is Delta's refusal of a version whose files, or whose log, it no longer promises to keep.
	expiredVersion = regexp.MustCompile(`\[DELTA_(UNSUPPORTED_TIME_TRAVEL_BEYOND_DELETED_FILE_RETENTION_DURATION|VERSION_NOT_FOUND)\]`)
	// wrappers are the Java class names, error classes and preambles that lead a message.
	wrappers = regexp.MustCompile(`^(?:\s*(?:[\w.$]+(?:Exception|Error):|\[[A-Z_.\d]+\]|Error running query:|Multiple failures .*\s+1\.))+\s*`)
)

// explain turns the driver's error into one sentence that holds no secret.
func (c *Client) explain(err error) error {
	if source, ok := errors.AsType[*warehouse.SourceError](err); ok {
		return source
	}
	if sessionLost(err) {
		return sourceError("the warehouse lost the session twice, so it may be restarting; try again")
	}
	if errors.Is(err, errNoResult) || strings.Contains(err.Error(), "failed to retrieve result set metadata") {
		return errNoResult // the driver drops the cause
	}
	if expiredVersion.MatchString(rootCause(err)) {
		return &warehouse.SourceError{Err: warehouse.ErrExpired}
	}
	message := wrappers.ReplaceAllString(rootCause(err), "")
	// What follows is the server's own advice, a position in our SQL, or a query plan.
	cause, _, _ := strings.Cut(message, " SQLSTATE:")
	if sentence, _, more := strings.Cut(cause, ". Verify "); more {
		cause = sentence
	}
	cause = cmp.Or(c.transport.login.quote(cause), "the warehouse stopped the statement and gave no reason")
	failed, ok := errors.AsType[dbsqlerr.DBExecutionError](err)
	if !ok {
		return sourceError("the warehouse failed (%s); check its state, and try again", cause)
	}
	state := failed.SqlState()
	if m := stateInText.FindStringSubmatch(message); state == "" && m != nil {
		state = m[1]
	}
	if state == stateNoThrift {
		return errNoThrift
	}
	return &statementError{state: state, cause: cause}
}

// rootCause is the text of the innermost error, without the layers that wrap it.
func rootCause(err error) string {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err.Error()
}

// quote fits another program's words into a sentence: one line, and no secret.
func (l *login) quote(text string) string {
	text = strings.ReplaceAll(l.scrub(text), ":\n", ": ") // the line that a colon introduces is the point
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.TrimRight(model.Cut(line, maxQuoted), ".;: \r")
}
