package explorer_test

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/isogloss/isogloss/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type object = map[string]any

// browser drives a tab of Chromium by the DevTools protocol, over a pipe.
type browser struct {
	t       testing.TB
	out     *os.File
	in      *bufio.Reader
	session string
	calls   int
}

func newBrowser(t testing.TB, width int) *browser {
	// No name may resolve.
	flags := []string{"--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update", "--no-first-run",
		"--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe"}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // or it will not start
	}
	chromium, profile := testenv.Program(t, "chromium"), must(os.MkdirTemp("", "chromium"))
	command := exec.CommandContext(t.Context(), chromium, append(flags, "--user-data-dir="+profile)...)
	theirIn, out, _ := os.Pipe()
	in, theirOut, _ := os.Pipe()
	command.ExtraFiles, command.Cancel, command.WaitDelay = []*os.File{theirIn, theirOut}, out.Close, 10*time.Second
	must(0, command.Start())
	must(0, theirOut.Close())
	t.Cleanup(func() {
		_ = command.Wait()
		_ = os.RemoveAll(profile) // its helpers may still be writing
	})
	b := &browser{t: t, out: out, in: bufio.NewReader(in)}
	target := b.call("Target.createTarget", object{"url": "about:blank"})["targetId"]
	b.session = b.call("Target.attachToTarget", object{"targetId": target, "flatten": true})["sessionId"].(string)
	b.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false})
	b.call("Emulation.setFocusEmulationEnabled", object{"enabled": true})
	return b
}

// call returns nil if the browser refuses, as it does while a page is being replaced.
func (b *browser) call(method string, params object) object {
	b.calls++
	request := object{"id": b.calls, "method": method, "params": params}
	if b.session != "" {
		request["sessionId"] = b.session
	}
	must(b.out.Write(append(must(json.Marshal(request)), 0)))
	for {
		var answer struct {
			ID     int
			Result object
		}
		message := must(b.in.ReadBytes(0))
		if must(0, json.Unmarshal(message[:len(message)-1], &answer)); answer.ID == b.calls {
			return answer.Result
		}
	}
}

// value returns what a script gives, as text.
func (b *browser) value(script string) string {
	answer := b.call("Runtime.evaluate", object{"expression": "(async () => String(await (" + script + ")))()", "awaitPromise": true})
	result, _ := answer["result"].(object)
	text, _ := result["value"].(string)
	return text
}

// expect waits until a script gives a text.
func (b *browser) expect(script, want string) {
	b.t.Helper()
	for start := time.Now(); b.value(script) != want; time.Sleep(30 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			b.t.Fatalf("%s gives %q, want %q", script, b.value(script), want)
		}
	}
}

func (b *browser) expectStatus(want string) {
	b.t.Helper()
	b.expect(`document.getElementById("status").textContent`, want)
}

func (b *browser) open(dir, page string) {
	b.t.Helper()
	name, _, _ := strings.Cut(page, "#")
	b.call("Page.navigate", object{"url": "file://" + filepath.ToSlash(dir) + "/" + page})
	b.expect(`document.readyState + location.pathname.endsWith("`+name+`")`, "completetrue")
}

// click presses the mouse on an element, so that what takes no click gets none.
func (b *browser) click(element string) {
	var at [2]float64
	place := `(e => (e.scrollIntoView({block: "center", inline: "center"}), (r => JSON.stringify([r.x + r.width / 2, r.y + r.height / 2]))(e.getClientRects()[0])))`
	must(0, json.Unmarshal([]byte(b.value(place+"("+element+")")), &at))
	for _, step := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", object{"type": step, "x": at[0], "y": at[1], "button": "left", "clickCount": 1})
	}
}

func (b *browser) press(key string) {
	code := map[string]int{"Tab": 9, "Enter": 13, "ArrowDown": 40}[key]
	b.call("Input.dispatchKeyEvent", object{"type": "keyDown", "key": key, "windowsVirtualKeyCode": code, "text": map[string]string{"Enter": "\r"}[key]})
	b.call("Input.dispatchKeyEvent", object{"type": "keyUp", "key": key, "windowsVirtualKeyCode": code})
}

// tabTo presses Tab until an element has the focus.
func (b *browser) tabTo(selector string) {
	b.t.Helper()
	for range 200 {
		if b.press("Tab"); b.value(`document.activeElement.matches("`+selector+`")`) == "true" {
			return
		}
	}
	b.t.Fatalf("Tab never reaches %s", selector)
}
