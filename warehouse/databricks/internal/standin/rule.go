package standin

import (
	"net/http"
	"strings"
)

// Rule makes the proxy treat some calls in its own way. The first that matches wins.
type Rule struct {
	Method     string // every method when empty
	Containing string // only calls about a statement that holds this text
	After      int    // matching calls to let through first
	Times      int    // every later one when 0
	Do         Effect

	seen int
}

// Add puts rules after those already in force.
func (p *Proxy) Add(rules ...Rule) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, rule := range rules {
		p.rules = append(p.rules, &rule)
	}
}

func (r *Rule) takes(c Call) bool {
	if r.Method != "" && r.Method != c.Method || !strings.Contains(c.Statement, r.Containing) {
		return false
	}
	r.seen++
	return r.seen > r.After && (r.Times == 0 || r.seen <= r.After+r.Times)
}

// Effect is what a rule does with a call.
type Effect func(*exchange)

// Status refuses a call with an HTTP status.
func Status(code int) Effect {
	return func(x *exchange) { http.Error(x.w, http.StatusText(code), code) }
}

// Reject refuses a call with an HTTP status and a reason, in the header that Databricks uses.
func Reject(code int, reason string) Effect {
	return func(x *exchange) {
		x.w.Header().Set("X-Thriftserver-Error-Message", reason)
		x.w.WriteHeader(code)
	}
}

// FailCall answers, inside an HTTP 200, that the call itself failed with a SQLSTATE.
func FailCall(state, message string) Effect {
	return func(x *exchange) {
		status := record{statusCode: i32(statusError), statusSQLState: text(state), statusMessage: text(message)}
		x.reply(record{fieldStatus: status.value()}, nil)
	}
}

// Drop closes the connection partway through the reply.
func Drop() Effect {
	return func(x *exchange) {
		x.w.Header().Set("Content-Length", "100")
		_, _ = x.w.Write([]byte{0x80, 0x01}) // the server hangs up on a body this short
	}
}

// Hold passes a call on, and keeps the reply back until the client hangs up.
func Hold() Effect {
	return func(x *exchange) {
		response, err := x.forward()
		<-x.gone
		x.reply(response, err)
	}
}

// First does something, such as a commit, and then passes the call on.
func First(do func()) Effect {
	return func(x *exchange) {
		do()
		x.reply(x.forward())
	}
}

// InZone gives the session of an [OpenSession] another time zone than UTC, as a workspace's settings can.
func InZone(zone string) Effect {
	return func(x *exchange) {
		opened, err := x.forward()
		if err == nil {
			err = x.proxy.spark.execIn(opened[openedSession], "SET TIME ZONE "+dialect.Text(zone))
		}
		x.reply(opened, err)
	}
}

// LoseSession says, inside an HTTP 200, that the session has expired.
func LoseSession() Effect {
	return func(x *exchange) {
		status := record{statusCode: i32(statusError), statusMessage: text("Invalid SessionHandle: SessionHandle [0123]")}
		x.reply(record{fieldStatus: status.value()}, nil)
	}
}

// CutPage answers a [Fetch] with only some rows, and says that there are no more.
func CutPage(rows int) Effect {
	return func(x *exchange) {
		page, err := x.fetch(x.request.body, rows)
		if err == nil {
			page[fetchedMore] = boolean(false)
		}
		x.reply(page, err)
	}
}

// Refuse fails an [Execute] with a SQLSTATE.
func Refuse(state, message string) Effect {
	return answer(record{directStatus: record{
		fieldStatus: success(), operationState: i32(stateError), operationSQLState: text(state), operationDisplay: text(message),
	}.value()})
}

// Rows answers an [Execute] with a table of text.
func Rows(names []string, rows ...[]string) Effect {
	metadata, page := textResult(names, rows)
	return answer(record{
		directStatus: finished(), directMetadata: metadata.value(), directRows: page.value(),
		directClosed: record{fieldStatus: success()}.value(),
	})
}

// FirstPage is like Rows, but leaves the client to [Fetch] more.
func FirstPage(names []string, rows ...[]string) Effect {
	metadata, page := textResult(names, rows)
	page[fetchedMore] = boolean(true)
	return answer(record{directStatus: finished(), directMetadata: metadata.value(), directRows: page.value()})
}

// Started answers an [Execute] or a [Poll] with a statement that is still running.
func Started() Effect {
	running := record{fieldStatus: success(), operationState: i32(stateRunning)}
	return func(x *exchange) {
		if x.call.Method == Poll {
			x.reply(running, nil)
			return
		}
		answer(record{directStatus: running.value()})(x)
	}
}

func finished() value {
	return record{fieldStatus: success(), operationState: i32(stateFinished)}.value()
}

func answer(direct record) Effect {
	return func(x *exchange) {
		x.reply(record{fieldStatus: success(), executedOperation: handle().value(), executedDirectly: direct.value()}, nil)
	}
}
