package standin

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
)

// What the proxy accepts. None guards anything.
const (
	HTTPPath     = "/sql/1.0/warehouses/standin"
	Token        = "standin-token"
	ClientID     = "standin-client"
	ClientSecret = "standin-secret"
)

// pageRows is small enough that big results take several pages, as on Databricks.
const pageRows = 40_000

// The methods that tests name.
const (
	OpenSession      = "OpenSession"
	CloseSession     = "CloseSession"
	Execute          = "ExecuteStatement"
	Poll             = "GetOperationStatus"
	FetchColumnNames = "GetResultSetMetadata"
	Fetch            = "FetchResults"
	Cancel           = "CancelOperation"
	CloseOperation   = "CloseOperation"
)

// Call is a request that the proxy received.
type Call struct {
	Method    string
	Statement string // the one that it runs or asks about, as the client wrote it
}

// Proxy is the front of a warehouse, on a loopback port.
type Proxy struct {
	server *httptest.Server
	spark  *Spark

	mu         sync.Mutex
	rules      []*Rule
	calls      []Call
	operations map[string]operation // by handleID
	front      Front
	scopes     []string // asked for so far
	arrow      Arrow
	batches    int // of Arrow, sent so far
}

type operation struct {
	statement string
	handle    value
}

// NewProxy starts a proxy. With a nil Spark it opens and closes sessions, and
// answers only the statements that a [Rule] covers.
func NewProxy(spark *Spark) *Proxy {
	p := &Proxy{spark: spark, operations: make(map[string]operation)}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /.well-known/databricks-config", p.serveConfig)
	mux.HandleFunc("POST /oidc/v1/token", p.serveToken)
	mux.HandleFunc("POST /oidc/accounts/{account}/v1/token", p.serveToken)
	mux.HandleFunc("POST "+HTTPPath, p.serveThrift)
	p.server = httptest.NewServer(mux)
	return p
}

// Close stops the proxy, and leaves Spark running.
func (p *Proxy) Close() { p.server.Close() }

// Env is the environment that reaches the proxy.
func (p *Proxy) Env() map[string]string {
	return map[string]string{"DATABRICKS_HOST": p.server.URL, "DATABRICKS_HTTP_PATH": HTTPPath, "DATABRICKS_TOKEN": Token}
}

// Calls lists the requests of one method so far, by their statements.
func (p *Proxy) Calls(method string) (statements []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.calls {
		if c.Method == method {
			statements = append(statements, c.Statement)
		}
	}
	return statements
}

// Running asks Spark which of this proxy's statements it is still working on.
func (p *Proxy) Running() (statements []string, err error) {
	p.mu.Lock()
	operations := slices.Collect(maps.Values(p.operations))
	p.mu.Unlock()
	for _, op := range operations {
		status, err := p.spark.call(Poll, record{fieldOperation: op.handle})
		if err != nil {
			return nil, err
		}
		if underWay(status) {
			statements = append(statements, op.statement)
		}
	}
	return statements, nil
}

func (p *Proxy) serveThrift(w http.ResponseWriter, r *http.Request) {
	if !p.routes(r) {
		_, _ = w.Write([]byte("<html>Sign in</html>"))
		return
	}
	if r.Header.Get("Authorization") != "Bearer "+Token {
		http.Error(w, "bad token", http.StatusUnauthorized)
		return
	}
	request, err := readMessage(r.Context(), r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	x := &exchange{proxy: p, w: w, gone: r.Context().Done(), request: request}
	var effect Effect
	x.call, effect = p.receive(request)
	x.arrow = p.arrowInUse()
	effect(x)
}

// receive records a call, and picks what to do with it.
func (p *Proxy) receive(request message) (Call, Effect) {
	p.mu.Lock()
	defer p.mu.Unlock()
	c := Call{Method: request.method, Statement: p.operations[handleID(request.body[fieldOperation])].statement}
	if c.Method == Execute {
		c.Statement = request.body[executeStatement].text()
	}
	p.calls = append(p.calls, c)
	for _, rule := range p.rules {
		if rule.takes(c) {
			return c, rule.Do
		}
	}
	return c, func(x *exchange) { x.reply(x.forward()) }
}
