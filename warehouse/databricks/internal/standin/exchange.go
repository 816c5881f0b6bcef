package standin

import (
	"errors"
	"net/http"
	"time"

	"github.com/apache/thrift/lib/go/thrift"
)

// exchange is one call on its way through.
type exchange struct {
	proxy   *Proxy
	w       http.ResponseWriter
	gone    <-chan struct{} // closed when the client hangs up
	request message
	call    Call
	arrow   Arrow
}

func (x *exchange) reply(response record, err error) {
	if err != nil {
		http.Error(x.w, err.Error(), http.StatusBadGateway)
		return
	}
	x.w.Header().Set("Content-Type", "application/x-thrift")
	_, _ = x.w.Write(message{method: x.call.Method, kind: thrift.REPLY, sequence: x.request.sequence, body: response}.encode())
}

// forward asks Spark, and makes up for each way in which it differs from Databricks.
func (x *exchange) forward() (record, error) {
	spark, request := x.proxy.spark, x.request.body
	switch method := x.call.Method; {
	case spark == nil && (method == OpenSession || method == CloseSession):
		return record{fieldStatus: success(), openedServerProtocol: i32(hiveProtocolV10), openedSession: handle().value()}, nil
	case spark == nil:
		return nil, errors.New("no rule answers this, and there is no Spark")
	case method == OpenSession:
		request[openClientProtocol] = i32(hiveProtocolV10) // the driver sets a field of Databricks' own instead
	case method == Execute:
		return x.execute()
	case method == Poll:
		return x.poll(request[fieldOperation])
	case method == FetchColumnNames && x.arrow.on():
		return x.arrowMetadata(request[fieldOperation])
	case method == Fetch && x.arrow.on():
		return x.arrowPage(request)
	case method == Fetch:
		return x.fetch(request, pageRows)
	}
	return spark.call(x.call.Method, request)
}

// execute holds its reply a moment, as Databricks does, so a quick statement needs no poll.
func (x *exchange) execute() (record, error) {
	p := x.proxy
	response, err := p.spark.call(Execute, x.request.body)
	if err != nil || failure(response) != nil {
		return response, err
	}
	started := response[executedOperation]
	p.mu.Lock()
	p.operations[handleID(started)] = operation{statement: x.call.Statement, handle: started}
	p.mu.Unlock()
	if x.arrow.Direct {
		direct, err := x.directResults(started)
		response[executedDirectly] = direct.value()
		return response, err
	}
	status, err := x.poll(started)
	response[executedDirectly] = record{directStatus: status.value()}.value()
	return response, err
}

// poll copies an error's text to the field that the driver reads.
func (x *exchange) poll(operation value) (record, error) {
	status, err := explainedStatus(func() (record, error) {
		return x.proxy.spark.call(Poll, record{fieldOperation: operation})
	})
	if message, ok := status[operationError]; ok {
		status[operationDisplay] = message
	}
	return status, err
}

// explainedStatus asks again while a failure has no reason. Spark marks an operation as
// failed before it records the error, and a poll can fall between the two.
func explainedStatus(ask func() (record, error)) (record, error) {
	const pause, patience = 10 * time.Millisecond, 30 * time.Second
	deadline := time.Now().Add(patience)
	for {
		status, err := ask()
		_, explained := status[operationError]
		failed := status[operationState].int() == stateError
		if err != nil || !failed || explained || time.Now().After(deadline) {
			return status, err
		}
		time.Sleep(pause)
	}
}

// fetch says when more rows may follow, which Spark never does.
func (x *exchange) fetch(request record, rows int) (record, error) {
	request[fetchMaxRows] = i64(rows)
	page, err := x.proxy.spark.call(Fetch, request)
	if err == nil {
		page[fetchedMore] = boolean(rowCount(page) == rows)
	}
	return page, err
}
