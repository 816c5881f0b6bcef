// Package databricks is the engine for live tables. It finds the settings that
// a Databricks user already has, and runs statements on a SQL warehouse through
// the official driver. docs/connecting.md is its manual.
package databricks

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	stdlog "log"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	dbsql "github.com/databricks/databricks-sql-go"
	"github.com/rs/zerolog"

	"skewscope/model/answer"
	"skewscope/model/sqltext"
	"skewscope/warehouse"
)

const (
	dialect = sqltext.Databricks

	inFlight     = 4 // hides the driver's one-second polls, and leaves a shared warehouse room
	idleSession  = time.Minute
	closeTimeout = 10 * time.Second

	// pageRows lets the biggest result arrive in one page.
	pageRows = 250_000
	// statementTimeout, in seconds, bounds the bill of a statement whose client has died.
	statementTimeout = "7200"
)

// Client is a pool of sessions on one warehouse. It is safe for concurrent use.
type Client struct {
	settings  settings
	transport *transport
	db        *sql.DB
	log       *slog.Logger

	mu      sync.Mutex      // keeps statements from starting once Close waits for them
	open    context.Context // ends at Close
	shut    context.CancelFunc
	running sync.WaitGroup

	user atomic.Pointer[string] // nil until it is asked for
}

// Connect resolves the settings, and touches no network until the first statement.
// Every statement is recorded in log, which may be nil.
func Connect(given answer.Connection, getenv func(string) string, log *slog.Logger) (*Client, error) {
	s, err := resolve(given, getenv)
	if err != nil {
		return nil, err
	}
	return newClient(s, http.DefaultTransport.(*http.Transport).Clone(), log)
}

func newClient(s settings, network http.RoundTripper, log *slog.Logger) (*Client, error) {
	silenceLibraries()
	c := &Client{settings: s, log: log}
	c.open, c.shut = context.WithCancel(context.Background())
	c.transport = &transport{network: network, login: newLogin(c.open, s, network), host: s.host.name}
	c.transport.namesWorkspace = strings.Contains(s.httpPath, "?")
	connector, err := dbsql.NewConnector(
		dbsql.WithServerHostname(s.host.scheme+"://"+s.host.name),
		dbsql.WithPort(s.host.port),
		dbsql.WithHTTPPath(s.httpPath),
		dbsql.WithTransport(c.transport),
		dbsql.WithRetries(-1, 0, 0), // the transport retries and waits instead, for longer and visibly
		dbsql.WithCloudFetch(false), // it downloads from other hosts
		dbsql.WithMaxRows(pageRows),
		dbsql.WithSessionParams(map[string]string{"STATEMENT_TIMEOUT": statementTimeout}),
		dbsql.WithUserAgentEntry("skewscope"),
	)
	if err != nil {
		c.shut()
		return nil, fmt.Errorf("can't set up the Databricks driver: %w", err)
	}
	c.db = sql.OpenDB(connector)
	c.db.SetMaxIdleConns(inFlight)
	c.db.SetConnMaxIdleTime(idleSession)
	return c, nil
}

// silenceLibraries keeps the driver and net/http from printing over the screen.
// Their loggers are all global.
var silenceLibraries = sync.OnceFunc(func() {
	zerolog.SetGlobalLevel(zerolog.Disabled)
	stdlog.SetOutput(io.Discard)
})

// Host identifies the workspace.
func (c *Client) Host() string { return c.settings.workspace() }

// User is whom the warehouse takes the login for. It is empty if that can't be told.
func (c *Client) User(ctx context.Context) string {
	if user := c.user.Load(); user != nil {
		return *user
	}
	result, err := c.query(ctx, "SELECT current_user() AS name")
	if err != nil || len(result.Rows) != 1 {
		return ""
	}
	user := result.Get(result.Rows[0], "name")
	c.user.Store(&user)
	return user
}

// Status says what statements are waiting for, or "" when none is held up.
func (c *Client) Status() string { return c.transport.status() }

// Close cancels what is running, and waits a while for the warehouse to hear of it.
func (c *Client) Close() error {
	c.mu.Lock()
	c.shut()
	c.mu.Unlock()
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		c.running.Wait()
		c.transport.leaving.Store(true)
		_ = c.db.Close() // a session that won't close is idle, and expires
	}()
	select {
	case <-closed:
		return nil
	case <-time.After(closeTimeout):
		return errors.New("the warehouse didn't confirm that its statements stopped; check Query History in the workspace")
	}
}

// query runs one statement. It returns as soon as ctx ends, since the driver's
// polls ignore a context; the cancel goes on behind it, and Close waits for that.
func (c *Client) query(ctx context.Context, statement string) (result warehouse.Result, err error) {
	defer func(start time.Time) { warehouse.LogStatement(c.log, statement, start, result, err) }(time.Now())
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.open, cancel)()

	type outcome struct {
		result warehouse.Result
		err    error
	}
	done := make(chan outcome, 1)
	c.mu.Lock()
	if c.open.Err() == nil {
		c.running.Go(func() {
			result, err := c.run(ctx, statement)
			done <- outcome{result, err}
		})
	}
	c.mu.Unlock()

	select {
	case <-ctx.Done():
	case o := <-done:
		if o.err == nil {
			return o.result, nil
		}
		if ctx.Err() == nil { // the driver reports a cancel as a failure
			return warehouse.Result{}, c.explain(o.err)
		}
	}
	return warehouse.Result{}, ctx.Err()
}

// run tries a statement once more if its session has expired.
func (c *Client) run(ctx context.Context, statement string) (warehouse.Result, error) {
	result, err := c.attempt(ctx, statement)
	if !sessionLost(err) {
		return result, err
	}
	// Whatever ended that session will have ended the idle ones too.
	c.db.SetMaxIdleConns(0)
	c.db.SetMaxIdleConns(inFlight)
	return c.attempt(ctx, statement)
}

func (c *Client) attempt(ctx context.Context, statement string) (warehouse.Result, error) {
	ctx = patient(ctx)
	session, err := c.db.Conn(ctx)
	if err != nil {
		return warehouse.Result{}, err
	}
	defer session.Close()
	result, err := warehouse.Collect(session.QueryContext(ctx, statement)) //nolint:rowserrcheck // Collect checks it
	if err == nil && len(result.Names) == 0 {
		err = errNoResult // the driver hides a failure to fetch the column names
	}
	if err != nil {
		// Ending the session also stops a statement that the driver has no handle to cancel.
		_ = session.Raw(func(any) error { return driver.ErrBadConn })
	}
	return result, err
}
