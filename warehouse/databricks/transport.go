package databricks

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

const (
	// patience is the wait for a warehouse to start. The driver drops a request at 15 minutes.
	patience   = 15*time.Minute - 10*time.Second
	firstPause = time.Second
	maxPause   = 10 * time.Second

	featureFlagsPath = "/api/2.0/connector-service/feature-flags/"
)

// transport carries the driver's requests. It signs them, waits out a starting
// or busy warehouse, and turns every other refusal into an error, so the driver
// never sees a redirect to follow with the token.
type transport struct {
	network http.RoundTripper
	login   *login
	host    string

	starting, busy atomic.Int32 // requests waiting after a 503, and after a 429
}

func (t *transport) status() string {
	switch {
	case t.starting.Load() > 0:
		return "The warehouse is starting"
	case t.busy.Load() > 0:
		return "The warehouse is busy"
	}
	return ""
}

type abandonedKey struct{}

// patient marks a statement's requests as worth waiting for, until ctx ends.
// That goes in a value, which survives where the driver drops the cancellation.
func patient(ctx context.Context) context.Context {
	return context.WithValue(ctx, abandonedKey{}, ctx.Done())
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	var body []byte
	if req.Body != nil {
		defer req.Body.Close()
		var err error
		if body, err = io.ReadAll(req.Body); err != nil {
			return nil, err
		}
	}
	// No flags means no telemetry, which the connector has no option for.
	if strings.HasPrefix(req.URL.Path, featureFlagsPath) {
		return reply{code: http.StatusOK, header: http.Header{}, body: []byte("{}")}.response(req), nil
	}
	r, err := t.send(req, body)
	if abandoned, ok := req.Context().Value(abandonedKey{}).(<-chan struct{}); ok && err == nil {
		r, err = t.waitOut(r, abandoned, func() (reply, error) { return t.send(req, body) })
	}
	if err == nil {
		err = t.refusal(r)
	}
	if err != nil {
		return nil, err
	}
	return r.response(req), nil
}

// waitOut repeats a request for as long as the reply is 503 or 429. Both mean
// that it was not acted on, so even a statement is safe to send again.
func (t *transport) waitOut(r reply, abandoned <-chan struct{}, resend func() (reply, error)) (_ reply, err error) {
	deadline := time.Now().Add(patience)
	for pause := firstPause; err == nil; pause = min(2*pause, maxPause) {
		waiting := &t.starting
		if r.code == http.StatusTooManyRequests {
			waiting = &t.busy
		} else if r.code != http.StatusServiceUnavailable {
			break
		}
		left := time.Until(deadline)
		if left <= 0 {
			break
		}
		waiting.Add(1)
		select {
		case <-time.After(min(cmp.Or(r.retryAfter(), pause), left)):
			r, err = resend()
		case <-abandoned:
			err = context.Canceled
		}
		waiting.Add(-1)
	}
	return r, err
}

// send reads the whole reply, so that a connection dropped halfway shows as that.
func (t *transport) send(req *http.Request, body []byte) (reply, error) {
	token, err := t.login.token()
	if err != nil {
		return reply{}, err
	}
	req = req.Clone(req.Context())
	req.Header.Set("Authorization", "Bearer "+token)
	req.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	req.Body, req.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	resp, err := t.network.RoundTrip(req)
	if err != nil {
		return reply{}, t.login.networkError(t.host, err)
	}
	defer resp.Body.Close()
	r := reply{code: resp.StatusCode, header: resp.Header}
	if r.body, err = io.ReadAll(resp.Body); err != nil {
		return reply{}, t.login.networkError(t.host, err)
	}
	return r, nil
}

// reply is a response that has been read in full.
type reply struct {
	code   int
	header http.Header
	body   []byte
}

// retryAfter is the pause that the server asks for, or 0.
func (r reply) retryAfter() time.Duration {
	seconds, _ := strconv.ParseUint(r.header.Get("Retry-After"), 10, 16)
	return time.Duration(seconds) * time.Second
}

func (r reply) response(req *http.Request) *http.Response {
	return &http.Response{StatusCode: r.code, Header: r.header, Body: io.NopCloser(bytes.NewReader(r.body)), Request: req}
}
