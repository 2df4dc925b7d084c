package browsertest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Screen is a size in CSS pixels.
type Screen struct{ WidthPx, HeightPx int }

// The screens that the pages are laid out for.
var (
	Phone    = Screen{390, 844}
	Sideways = Screen{667, 375}
	Tablet   = Screen{1180, 820}
)

// Tab is one page. Each method fails the test if it cannot be done.
type Tab struct {
	t       *testing.T
	browser *browser
	session string
}

// Open loads a page at a tablet's size, or skips the test if there is no browser. The test fails if the page logs anything.
func Open(t *testing.T, url string) *Tab {
	if build, _ := debug.ReadBuildInfo(); build != nil && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector cannot see into a browser, and the ordinary run has this test")
	}
	b, err := shared()
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip("no chromium on PATH")
	}
	require.NoError(t, err)
	var opened struct{ TargetID, SessionID string }
	require.NoError(t, b.call("", "Target.createTarget", fields{"url": "about:blank", "newWindow": true}, &opened))
	require.NoError(t, b.call("", "Target.attachToTarget", fields{"targetId": opened.TargetID, "flatten": true}, &opened))
	tab := &Tab{t, b, opened.SessionID}
	t.Cleanup(func() {
		tab.photograph()
		require.NoError(t, b.call("", "Target.closeTarget", fields{"targetId": opened.TargetID}, new(any)))
		b.mu.Lock()
		defer b.mu.Unlock()
		require.Empty(t, b.errors[tab.session])
	})
	tab.do("Runtime.enable", fields{})
	tab.do("Log.enable", fields{})
	tab.do("Emulation.setFocusEmulationEnabled", fields{"enabled": true})
	tab.Resize(Tablet)
	tab.do("Page.navigate", fields{"url": url})
	tab.Await(`location.href !== "about:blank" && document.readyState === "complete"`)
	return tab
}

func (tab *Tab) do(method string, params fields) {
	tab.t.Helper()
	require.NoError(tab.t, tab.browser.call(tab.session, method, params, new(any)))
}

// Resize returns once the page has been drawn at the new size.
func (tab *Tab) Resize(screen Screen) {
	tab.do("Emulation.setDeviceMetricsOverride", fields{"width": screen.WidthPx, "height": screen.HeightPx, "deviceScaleFactor": 1, "mobile": false})
	tab.Await(fmt.Sprintf(`innerWidth === %d && dispatchEvent(new Event("resize"))`, screen.WidthPx))
}

// Eval returns the value of a script, or of the promise that it gives.
func (tab *Tab) Eval(script string) any {
	tab.t.Helper()
	var answer struct {
		Result           struct{ Value any }
		ExceptionDetails any
	}
	require.NoError(tab.t, tab.browser.call(tab.session, "Runtime.evaluate", fields{"expression": script, "returnByValue": true, "awaitPromise": true}, &answer))
	require.Nil(tab.t, answer.ExceptionDetails, script)
	return answer.Result.Value
}

// Text returns the text of each element that matches a selector, a line for each.
func (tab *Tab) Text(selector string) string {
	return tab.Eval(fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent).join("\n")`, selector)).(string)
}

func (tab *Tab) poll(done func() bool) bool {
	for deadline := time.Now().Add(patience / 3); !done(); time.Sleep(40 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// Await waits until a script gives true.
func (tab *Tab) Await(script string) {
	tab.t.Helper()
	require.True(tab.t, tab.poll(func() bool { return tab.Eval(script) == true }), script)
}

// AwaitText waits until the Text of a selector matches a regular expression.
func (tab *Tab) AwaitText(selector, pattern string) {
	tab.t.Helper()
	wanted := regexp.MustCompile(pattern)
	if !tab.poll(func() bool { return wanted.MatchString(tab.Text(selector)) }) {
		require.Regexp(tab.t, pattern, tab.Text(selector), selector)
	}
}

// AwaitHTML waits until the body, less the data and the script at its end, matches every regular expression, and returns it.
func (tab *Tab) AwaitHTML(patterns ...string) (shown string) {
	tab.t.Helper()
	var missing string
	tab.poll(func() bool {
		shown = tab.Eval(`document.body.outerHTML.replace(/<script id="flight".*/s, "")`).(string)
		for _, missing = range patterns {
			if !regexp.MustCompile("(?s)" + missing).MatchString(shown) {
				return false
			}
		}
		missing = ""
		return true
	})
	require.Empty(tab.t, missing, "not on the page") // which is too long to print
	return shown
}

// Point is a place in the window.
type Point struct{ X, Y float64 }

// Middle scrolls to an element, and returns its middle.
func (tab *Tab) Middle(selector string) Point {
	at := tab.Eval(fmt.Sprintf(`{
		const element = document.querySelector(%q);
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2];
	}`, selector)).([]any)
	return Point{at[0].(float64), at[1].(float64)}
}

// Hover moves the mouse.
func (tab *Tab) Hover(at Point) {
	tab.do("Input.dispatchMouseEvent", fields{"type": "mouseMoved", "x": at.X, "y": at.Y})
}

// Drag presses the mouse at one point and lets go at another, which makes a click if they are the same.
func (tab *Tab) Drag(from, to Point) {
	for i, kind := range []string{"mousePressed", "mouseMoved", "mouseReleased"} {
		at := []Point{from, to, to}[i]
		tab.do("Input.dispatchMouseEvent", fields{"type": kind, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1})
	}
}

// Wheel turns the mouse's wheel, downwards if positive.
func (tab *Tab) Wheel(at Point, downPx float64) {
	tab.do("Input.dispatchMouseEvent", fields{"type": "mouseWheel", "x": at.X, "y": at.Y, "deltaX": 0, "deltaY": downPx})
}

// Touch puts fingers down, moves them and lifts them.
func (tab *Tab) Touch(from, to []Point) {
	for i, kind := range []string{"touchStart", "touchMove", "touchEnd"} {
		fingers := []fields{}
		for id, at := range [][]Point{from, to, nil}[i] {
			fingers = append(fingers, fields{"id": id, "x": at.X, "y": at.Y})
		}
		tab.do("Input.dispatchTouchEvent", fields{"type": kind, "touchPoints": fingers})
	}
}

// Press presses a key, named as in a KeyboardEvent and perhaps after "Shift+".
func (tab *Tab) Press(key string) {
	const shift = 8
	event := fields{"type": "rawKeyDown", "key": key}
	if name, shifted := strings.CutPrefix(key, "Shift+"); shifted {
		event["key"], event["modifiers"] = name, shift
	}
	tab.do("Input.dispatchKeyEvent", event)
}

// Download clicks a link, and returns the file that it saves, whose name must match a pattern.
func (tab *Tab) Download(selector, pattern string) []byte {
	dir := tab.t.TempDir()
	require.NoError(tab.t, tab.browser.call("", "Browser.setDownloadBehavior", fields{"behavior": "allow", "downloadPath": dir}, new(any)))
	link := tab.Middle(selector)
	tab.Drag(link, link)
	var content []byte
	require.True(tab.t, tab.poll(func() bool {
		if paths, _ := filepath.Glob(filepath.Join(dir, pattern)); len(paths) > 0 {
			content, _ = os.ReadFile(paths[0])
		}
		return len(content) > 0
	}), "nothing was saved")
	return content
}

// photograph saves the page on each screen, if FLIGHTWARDEN_SCREENSHOTS names a folder.
func (tab *Tab) photograph() {
	dir := os.Getenv("FLIGHTWARDEN_SCREENSHOTS")
	if dir == "" {
		return
	}
	for _, screen := range []Screen{Phone, Sideways, Tablet} {
		tab.Resize(screen)
		tab.Eval("scrollTo(0, 0)")
		var picture struct{ Data []byte }
		require.NoError(tab.t, tab.browser.call(tab.session, "Page.captureScreenshot", fields{}, &picture))
		name := fmt.Sprintf("%s-%d.png", filepath.Base(tab.t.Name()), screen.WidthPx)
		require.NoError(tab.t, os.WriteFile(filepath.Join(dir, name), picture.Data, 0o600))
	}
}
