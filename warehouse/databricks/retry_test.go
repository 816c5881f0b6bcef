package databricks

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"skewscope/model/answer"
	"skewscope/warehouse/databricks/internal/standin"
)

func proxyClient(t *testing.T, proxy *standin.Proxy, network http.RoundTripper) *Client {
	t.Helper()
	env := proxy.Env()
	s, err := resolve(answer.Connection{}, func(name string) string { return env[name] })
	if err != nil {
		t.Fatal(err)
	}
	c, err := newClient(s, network, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func TestRetriesBackOffAndEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var requests atomic.Int32
		c := clientOn(t, "ws.example", networkFunc(func(req *http.Request) (*http.Response, error) {
			requests.Add(1)
			return always(http.StatusBadGateway, nil)(req)
		}))
		start := time.Now() // on the bubble's synthetic clock
		_, err := c.List(t.Context(), nil)
		wantFailure(t, err, "HTTP 502")
		if requests.Load() != 5 || time.Since(start) != 3750*time.Millisecond {
			t.Errorf("sent %d requests in %s", requests.Load(), time.Since(start))
		}
	})
}

func TestPassingFaultsAroundARunningStatement(t *testing.T) {
	t.Parallel()
	proxy := standin.NewProxy(nil)
	t.Cleanup(proxy.Close)
	for _, method := range []string{standin.OpenSession, standin.Poll, standin.Cancel} {
		proxy.Add(
			standin.Rule{Method: method, Times: 1, Do: standin.Status(http.StatusBadGateway)},
			standin.Rule{Method: method, Times: 1, Do: standin.Drop()},
		)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	proxy.Add(
		standin.Rule{Method: standin.Execute, Do: standin.Started()},
		standin.Rule{Method: standin.Poll, Do: standin.Started()},
		standin.Rule{Method: standin.Cancel, Do: standin.FailCall("", "already stopped")},
		standin.Rule{Method: standin.CloseOperation, Do: standin.FailCall("", "already closed")},
	)
	c := proxyClient(t, proxy, networkFunc(func(req *http.Request) (*http.Response, error) {
		if len(proxy.Calls(standin.Poll)) == 3 {
			cancel()
		}
		return http.DefaultTransport.RoundTrip(req)
	}))
	_, err := c.List(ctx, nil)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancel", err)
	}
	wantOutcome(t, c.Close(), "")
	for method, want := range map[string]int{standin.OpenSession: 3, standin.Execute: 1, standin.Cancel: 3} {
		got := len(proxy.Calls(method))
		if got != want {
			t.Errorf("sent %s %d times, want %d", method, got, want)
		}
	}
}

func TestAStatementThatNeverLeftIsSentAgain(t *testing.T) {
	t.Parallel()
	proxy := newProxy(t)
	var requests atomic.Int32
	c := proxyClient(t, proxy, networkFunc(func(req *http.Request) (*http.Response, error) {
		const statement = 2 // after the session's request
		if requests.Add(1) == statement {
			return nil, &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}
		}
		return http.DefaultTransport.RoundTrip(req)
	}))
	_, err := c.List(t.Context(), nil)
	if err != nil || len(proxy.Calls(standin.Execute)) != 1 {
		t.Errorf("got %v, after %q", err, proxy.Calls(standin.Execute))
	}
}

func TestQuittingRetriesNoIdleSession(t *testing.T) {
	t.Parallel()
	proxy := newProxy(t)
	proxy.Add(standin.Rule{Method: standin.CloseSession, Do: standin.Drop()})
	c := proxyClient(t, proxy, http.DefaultTransport)
	_, err := c.List(t.Context(), nil)
	wantOutcome(t, errors.Join(err, c.Close()), "")
	closes := len(proxy.Calls(standin.CloseSession))
	if closes != 1 {
		t.Errorf("tried %d times to close the session", closes)
	}
}
