package databricks

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"skewscope/model/answer"
	"skewscope/warehouse"
)

const secret = "dapi-very-secret"

type networkFunc func(*http.Request) (*http.Response, error)

func (f networkFunc) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

func always(code int, header http.Header) networkFunc {
	return func(req *http.Request) (*http.Response, error) {
		return reply{code: code, header: header}.response(req), nil
	}
}

// clientOn is a client whose requests go to network, and nowhere else.
func clientOn(t *testing.T, address string, network http.RoundTripper) *Client {
	t.Helper()
	s, err := resolve(answer.Connection{Host: address, WarehouseID: "abc"}, environment("TOKEN", secret))
	if err != nil {
		t.Fatal(err)
	}
	c, err := newClient(s, network, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Error(err)
		}
	})
	return c
}

func wantFailure(t *testing.T, err error, phrase string) {
	t.Helper()
	_, whole := errors.AsType[*warehouse.SourceError](err)
	if !whole || !strings.Contains(err.Error(), phrase) || strings.Contains(err.Error(), secret) {
		t.Errorf("got %T %v, want a SourceError with %q and no secret", err, err, phrase)
	}
}

// The clock in these bubbles is synthetic, so fifteen minutes pass at once.
func TestWaitingIsVisibleAndEnds(t *testing.T) {
	for _, test := range []struct {
		code           int
		status, gaveUp string
	}{
		{http.StatusServiceUnavailable, "The warehouse is starting", "didn't start within 15 minutes"},
		{http.StatusTooManyRequests, "The warehouse is busy", "too busy for 15 minutes"},
	} {
		synctest.Test(t, func(t *testing.T) {
			c := clientOn(t, "ws.example", always(test.code, nil))
			ended := make(chan error)
			go func() {
				_, err := c.List(t.Context(), nil)
				ended <- err
			}()
			time.Sleep(14 * time.Minute)
			if got := c.Status(); got != test.status {
				t.Errorf("status is %q, want %q", got, test.status)
			}
			wantFailure(t, <-ended, test.gaveUp)
			if got := c.Status(); got != "" {
				t.Errorf("status is still %q", got)
			}
		})
	}
}

func TestWaitingHonoursRetryAfterAndCancel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var requests atomic.Int32
		c := clientOn(t, "ws.example", networkFunc(func(req *http.Request) (*http.Response, error) {
			requests.Add(1)
			return always(http.StatusTooManyRequests, http.Header{"Retry-After": {"60"}})(req)
		}))
		ctx, cancel := context.WithTimeout(t.Context(), 150*time.Second)
		defer cancel()
		_, err := c.List(ctx, nil)
		synctest.Wait()
		if !errors.Is(err, context.DeadlineExceeded) || requests.Load() != 3 || c.Status() != "" {
			t.Errorf("got %v after %d requests, with status %q", err, requests.Load(), c.Status())
		}
	})
}

func TestCloseGivesUpOnASilentServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := resolve(answer.Connection{Host: "ws.example", WarehouseID: "abc"}, environment("TOKEN", secret))
		c, _ := newClient(s, networkFunc(func(*http.Request) (*http.Response, error) {
			time.Sleep(time.Minute)
			return nil, io.EOF
		}), nil)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := c.List(ctx, nil); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("List: %v", err)
		}
		if err := c.Close(); err == nil || !strings.Contains(err.Error(), "Query History") {
			t.Errorf("Close: %v", err)
		}
		time.Sleep(time.Minute) // lets the request end inside the bubble
	})
}

func TestRequestsGoOnlyToTheWarehouse(t *testing.T) {
	var urls []string
	c := clientOn(t, "https://HTTPS-corp.example:8443/?o=42#job/1", networkFunc(func(req *http.Request) (*http.Response, error) {
		urls = append(urls, req.URL.String())
		return always(http.StatusTemporaryRedirect, http.Header{"Location": {"https://elsewhere.example/"}})(req)
	}))
	_, err := c.List(t.Context(), nil)
	wantFailure(t, err, "redirect")

	flags, err := c.transport.RoundTrip(httptest.NewRequest(http.MethodGet, "https://https-corp.example"+featureFlagsPath+"GOLANG/1", nil))
	if err != nil {
		t.Fatal(err)
	}
	defer flags.Body.Close()
	if want := "https://https-corp.example:8443/sql/1.0/warehouses/abc?o=42"; len(urls) != 1 || urls[0] != want {
		t.Errorf("requested %q, want only %s", urls, want)
	}
}

func TestNetworkFailures(t *testing.T) {
	for want, cause := range map[string]error{
		"there is no host named ws.example":           &net.OpError{Op: "dial", Err: &net.DNSError{IsNotFound: true}},
		"can't reach ws.example (connection refused)": &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED},
		"check HTTPS_PROXY":                           &net.OpError{Op: "proxyconnect", Err: &net.DNSError{IsNotFound: true}},
		"the connection to ws.example dropped":        io.EOF,
	} {
		synctest.Test(t, func(t *testing.T) {
			c := clientOn(t, "ws.example", &http.Transport{
				DialContext: func(context.Context, string, string) (net.Conn, error) { return nil, cause },
			})
			_, err := c.List(t.Context(), nil)
			wantFailure(t, err, want)
		})
	}
}

func TestUntrustedCertificate(t *testing.T) {
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	_, err := clientOn(t, server.URL, new(http.Transport)).List(t.Context(), nil)
	wantFailure(t, err, "not trusted")
}

func TestAnEchoedTokenReachesNeitherErrorNorLog(t *testing.T) {
	c := clientOn(t, "ws.example", always(http.StatusForbidden, http.Header{"X-Databricks-Reason-Phrase": {"Invalid token " + secret}}))
	var logged bytes.Buffer
	c.log = slog.New(slog.NewTextHandler(&logged, nil))
	_, err := c.List(t.Context(), nil)
	wantFailure(t, err, "HTTP 403: Invalid token [secret]")
	if text := logged.String(); !strings.Contains(text, "SHOW CATALOGS") || !strings.Contains(text, "took=") || strings.Contains(text, secret) {
		t.Errorf("the log holds: %s", text)
	}
}
