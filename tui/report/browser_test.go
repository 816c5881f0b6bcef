package report

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"skewscope/model/answer"
)

// patience only ends a browser that has hung. No step waits on the clock.
const patience = 5 * time.Minute

// browser is one tab of Chromium, and what it has asked for and complained of.
type browser struct {
	ctx context.Context

	mu         sync.Mutex
	requests   []string
	complaints []string
}

func findBrowser(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err == nil {
			return path
		}
	}
	if os.Getenv("SKEWSCOPE_REQUIRE_BROWSER") == "1" {
		t.Fatal("SKEWSCOPE_REQUIRE_BROWSER is set, but chromium is not on PATH")
	}
	t.Skip("put chromium on PATH to run this in a browser")
	return ""
}

func startBrowser(t *testing.T) *browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findBrowser(t)),
		chromedp.StartTimeout(patience),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // root can't have one
	)
	ctx, stopClock := context.WithTimeout(context.Background(), patience)
	t.Cleanup(stopClock)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stopBrowser)
	b := &browser{}
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(b.hear))
	t.Cleanup(closeTab)
	b.ctx = ctx
	return b
}

func (b *browser) hear(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(e.Request.URL, "data:") {
			b.requests = append(b.requests, e.Request.URL)
		}
	case *runtime.EventExceptionThrown:
		b.complaints = append(b.complaints, fmt.Sprint(e.ExceptionDetails.Text, e.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		b.complaints = append(b.complaints, fmt.Sprint("console.", e.Type))
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" { // a breach of the policy is one
			b.complaints = append(b.complaints, e.Entry.Text)
		}
	}
}

// open shows a page. When the test ends, it must have been the only request, and have raised no error.
func (b *browser) open(t *testing.T, text string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) }))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
		b.mu.Lock()
		defer b.mu.Unlock()
		if !slices.Equal(b.requests, []string{server.URL + "/"}) || len(b.complaints) > 0 {
			t.Errorf("requests: %q\nerrors: %q", b.requests, b.complaints)
		}
		b.requests = nil
		b.complaints = nil
	})
	must(t, chromedp.Do(b.ctx, chromedp.Navigate(server.URL)))
}

// expect checks a script's value, as text.
func (b *browser) expect(t *testing.T, expression, want string) {
	t.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	must(t, err)
	if got != want {
		t.Errorf("%s is %q, want %q", expression, got, want)
	}
}

// press sends keys to an element, as a user would.
func (b *browser) press(t *testing.T, selector, keys string) {
	t.Helper()
	b.expect(t, element(selector)+".focus()", "undefined")
	must(t, chromedp.Do(b.ctx, chromedp.KeyEvent(keys)))
}

func (b *browser) sees(t *testing.T, selector, want string) {
	t.Helper()
	b.expect(t, element(selector)+".innerText", want)
}

func element(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

func TestInABrowser(t *testing.T) {
	const shown = ".keyed:not([hidden]) "
	b := startBrowser(t)
	flights := pageOf(t, ask(answer.Request{}, demo(t, "flights")))

	t.Run("the verdict flips at the minimum", func(t *testing.T) {
		b.open(t, flights)
		b.sees(t, shown+"h3", "time_hour at 70 loads")
		b.press(t, shown+"button", kb.Enter)
		b.sees(t, shown+".subject", "time_hour at 53 loads")
		b.sees(t, shown+".verdict", "! Fits, but not for long")

		b.press(t, shown+"input", kb.ArrowLeft)
		b.sees(t, shown+".subject", "time_hour at 52 loads")
		b.sees(t, shown+".verdict", "✗ Doesn't fit")
		b.sees(t, shown+".lines", "Too few loads. 53 would just fit; 70 would leave room to grow 29%.")
		pastCap := "parseFloat(" + element(shown+".bar") + ".getAttribute('width')) > 50"
		b.expect(t, pastCap, "true")
		b.sees(t, ".summary .verdict", "✓ Fits")

		b.press(t, shown+"input", kb.ArrowRight)
		b.sees(t, shown+".verdict", "! Fits, but not for long")
		b.expect(t, pastCap, "false")

		b.press(t, "#key", kb.ArrowDown)
		b.sees(t, shown+"h3", "sched_arr_time at 176 loads")
	})

	t.Run("hostile names stay text", func(t *testing.T) {
		b.open(t, pageOf(t, hostileAnswer(t, answer.Request{})))
		b.press(t, shown+"input", kb.End)
		b.expect(t, element(shown+".lines")+".innerText.includes('</script><img')", "true")
		b.expect(t, "document.images.length", "0")
	})

	t.Run("each flow has a slider of its own", func(t *testing.T) {
		b.open(t, flowsPage(t))
		b.press(t, "#flow-5 input", kb.Home)
		b.sees(t, "#flow-5 .dial .verdict", "✗ Doesn't fit")
		b.sees(t, "#flow-5 .summary .verdict", "✓ ok")
		b.sees(t, "#flow-3 .subject", "time_hour at 54 loads")
	})

	t.Run("a long name crushes nothing, at any width", func(t *testing.T) {
		const cells = "[...document.querySelectorAll('th, td')]"
		b.open(t, flowsPage(t))
		for _, width := range []int64{1280, 768, 650, 320} {
			must(t, chromedp.Do(b.ctx, chromedp.EmulateViewport(width, 740)))
			b.expect(t, element("td.remark")+".offsetWidth > 180", "true")
			b.expect(t, element(".table")+".scrollWidth - "+element(".table")+".clientWidth", "0")
			b.expect(t, cells+".filter(c => c.scrollWidth > c.clientWidth + 1).length", "0")
			b.expect(t, "document.documentElement.scrollWidth <= innerWidth", "true")
		}
	})

	t.Run("a slider stays put at every stop", func(t *testing.T) {
		const places = `Math.max(...[...document.querySelectorAll('.keyed:not([hidden]) input')].map(slider => {
			const tops = new Set();
			for (let stop = 0; stop <= slider.max; stop++) {
				slider.value = stop;
				slider.dispatchEvent(new Event('input'));
				tops.add(slider.offsetTop);
			}
			return tops.size;
		}))`
		longKey := demo(t, "flights")
		longKey.Column("flight").Name = "the_number_of_the_flight"
		for _, page := range []string{flights, flowsPage(t), pageOf(t, ask(answer.Request{}.WithKey("the_number_of_the_flight"), longKey))} {
			t.Run("", func(t *testing.T) {
				b.open(t, page)
				for _, width := range []int64{320, 360, 390, 430, 600, 768} {
					must(t, chromedp.Do(b.ctx, chromedp.EmulateViewport(width, 740)))
					b.expect(t, places, "1")
				}
			})
		}
	})

	t.Run("a snippet keeps its lines on a phone", func(t *testing.T) {
		a := lakeflowAnswer(t)
		must(t, chromedp.Do(b.ctx, chromedp.EmulateViewport(390, 740)))
		b.open(t, pageOf(t, a))
		const lines = `(() => {
			const all = new Range();
			all.selectNodeContents(document.querySelector('pre'));
			return new Set([...all.getClientRects()].map(line => line.top)).size;
		})()`
		b.expect(t, lines, fmt.Sprint(strings.Count(a.Snippet, "\n")))
		b.expect(t, "document.documentElement.scrollWidth <= innerWidth", "true")
	})

	t.Run("a button copies a SELECT, or else selects it", func(t *testing.T) {
		a := ask(answer.Request{}.WithKey("load_key"), demo(t, "flights"))
		b.open(t, pageOf(t, a))
		b.expect(t, "void (navigator.clipboard.writeText = async text => { window.copied = text })", "undefined")
		b.press(t, ".copy", kb.Enter)
		b.expect(t, "copied", a.TileSelect(a.Key))
		b.sees(t, ".copy", "Copied")

		b.expect(t, "void (navigator.clipboard.writeText = () => Promise.reject(new Error('refused')))", "undefined")
		b.press(t, ".copy", kb.Enter)
		b.expect(t, "getSelection()", a.TileSelect(a.Key))
		b.sees(t, ".copy", "Selected")
	})

	t.Run("a phone with no scripts has the answer and the charts", func(t *testing.T) {
		_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
		must(t, err)
		must(t, chromedp.Do(b.ctx, chromedp.EmulateViewport(360, 740)))
		b.open(t, flights)
		b.sees(t, shown+".verdict", "✓ Fits")
		b.expect(t, element("input")+".checkVisibility()", "false")
		b.expect(t, "[...document.querySelectorAll('figure')].filter(f => f.checkVisibility()).length", "4")
		b.expect(t, "document.documentElement.scrollWidth <= 360", "true")
	})
}
