package jupyter

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
)

// parrot is a language that repeats its code, fails, or waits to be interrupted.
type parrot struct{ kernel *Kernel }

func (parrot) Info() map[string]any            { return object{"implementation": "parrot"} }
func (parrot) Complete(string) ([]string, int) { return []string{"été"}, len("ét") }
func (parrot) Inspect(a, b string) string      { return a + "|" + b }
func (parrot) Unfinished(code string) bool     { return code == "{" }

func (p parrot) Stop() { p.kernel.publish(message{}, "stopped", object{}) }

func (p parrot) Execute(ctx context.Context, _ int, code string) (Output, *Failure) {
	p.kernel.Stream("stdout", code)
	if code == "wait" {
		<-ctx.Done()
		return Output{}, &Failure{Name: "interrupted"}
	}
	if code == "huge" {
		code = strings.Repeat("x", mostWeight+1)
	}
	return Output{Data: object{"text/plain": code}}, nil
}

// client is a front end, connected over loopback.
type client struct {
	*testing.T
	codec                 *codec
	shell, control, iopub zmq4.Socket
	kernel                *Kernel
	stopped               chan struct{}
}

func connect(t *testing.T) *client {
	k, err := Listen(Connection{Transport: "tcp", IP: "127.0.0.1", Key: "secret"})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	c := &client{T: t, codec: newCodec("secret"), kernel: k, stopped: make(chan struct{})}
	go func() { k.Serve(ctx, parrot{k}); close(c.stopped) }()
	c.shell, c.control = c.dial(zmq4.NewDealer(ctx), k.shell), c.dial(zmq4.NewDealer(ctx), k.control)
	c.iopub = c.dial(zmq4.NewSub(ctx), k.iopub)
	c.must(c.iopub.SetOption(zmq4.OptionSubscribe, ""))
	for len(k.iopub.(zmq4.Topics).Topics()) == 0 && ctx.Err() == nil {
		time.Sleep(time.Millisecond)
	}
	return c
}

func (c *client) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *client) dial(socket, to zmq4.Socket) zmq4.Socket {
	c.must(socket.Dial("tcp://" + to.Addr().String()))
	c.Cleanup(func() { socket.Close() })
	return socket
}

func (c *client) send(socket zmq4.Socket, kind string, content object) zmq4.Msg {
	frames, err := c.codec.encode(nil, message{}, kind, content)
	c.must(err)
	c.must(socket.SendMulti(zmq4.NewMsgFrom(frames...)))
	return zmq4.NewMsgFrom(frames...)
}

// expect checks the kind and some of the fields of the next message on a socket.
func (c *client) expect(socket zmq4.Socket, kind string, fields ...string) {
	c.Helper()
	received, err := socket.Recv()
	c.must(err)
	m, err := c.codec.decode(received.Frames)
	c.must(err)
	if strings.Contains(string(m.content), `"starting"`) {
		c.expect(socket, kind, fields...)
		return
	}
	if m.header.Type != kind || slices.ContainsFunc(fields, func(f string) bool { return !strings.Contains(string(m.content), f) }) {
		c.Fatalf("got %s %s, want %s with %s", m.header.Type, m.content, kind, fields)
	}
}

func TestExecutionPublishesInOrder(t *testing.T) {
	c := connect(t)
	c.send(c.shell, "execute_request", object{"code": "hidden", "silent": true})
	c.send(c.shell, "execute_request", object{"code": "hello"})
	c.expect(c.shell, "execute_reply", `"execution_count":0`)
	c.expect(c.shell, "execute_reply", `"status":"ok"`, `"execution_count":1`)
	for _, state := range []string{"busy", "idle", "busy"} {
		c.expect(c.iopub, "status", state)
	}
	c.expect(c.iopub, "execute_input", `"code":"hello"`)
	c.expect(c.iopub, "stream", `"text":"hello"`)
	c.expect(c.iopub, "execute_result", `"text/plain":"hello"`)
	c.expect(c.iopub, "status", "idle")
}

func TestUserExpressionsComeWithTheReply(t *testing.T) {
	c := connect(t)
	c.send(c.shell, "execute_request", object{"code": "", "silent": true, "user_expressions": object{"word": "aye"}})
	c.expect(c.shell, "execute_reply", `"user_expressions":{"word":{"data":{"text/plain":"aye"},"metadata":{},"status":"ok"}}`)
}

func TestInterruptAbortsTheQueueAndShutdownEndsServe(t *testing.T) {
	c := connect(t)
	c.send(c.shell, "execute_request", object{"code": "wait"})
	c.send(c.shell, "execute_request", object{"code": "queued"})
	for _, kind := range []string{"status", "execute_input", "stream"} {
		c.expect(c.iopub, kind)
	}
	c.send(c.control, "interrupt_request", object{})
	c.expect(c.control, "interrupt_reply", `"ok"`)
	c.expect(c.shell, "execute_reply", `"ename":"interrupted"`)
	c.expect(c.shell, "execute_reply", `"aborted"`)
	c.send(c.shell, "execute_request", object{"code": "sent after the failure"})
	c.expect(c.shell, "execute_reply", `"status":"ok"`)
	c.send(c.control, "shutdown_request", object{"restart": true})
	c.expect(c.control, "shutdown_reply", `"restart":true`)
	<-c.stopped
}

func TestOtherRequestsAndHeartbeat(t *testing.T) {
	c := connect(t)
	for kind, want := range map[string]string{
		"kernel_info": `"implementation":"parrot"`, "complete": `"cursor_end":4,"cursor_start":2`, "inspect": `𝄞 ét|x`,
		"is_complete": `"complete"`, "history": `"history":[]`, "comm_info": `"comms":{}`,
	} {
		c.send(c.shell, kind+"_request", object{"code": "𝄞 étx", "cursor_pos": 4})
		c.expect(c.shell, kind+"_reply", want)
	}
	heart := c.dial(zmq4.NewReq(t.Context()), c.kernel.heartbeat)
	c.must(heart.Send(zmq4.NewMsgString("ping")))
	if beat, err := heart.Recv(); err != nil || string(beat.Bytes()) != "ping" {
		t.Errorf("the heartbeat answered %v, %v", beat, err)
	}
}

func TestOnlyFreshSignedMessagesRun(t *testing.T) {
	c := connect(t)
	first := c.send(c.shell, "execute_request", object{"code": "once"})
	c.must(c.shell.SendMulti(first))
	for _, key := range []string{"another", "", "secret"} {
		c.codec = newCodec(key)
		c.send(c.shell, "execute_request", object{"code": key})
	}
	c.send(c.shell, "history_request", object{})
	c.expect(c.shell, "execute_reply", `"execution_count":1`)
	c.expect(c.shell, "execute_reply", `"execution_count":2`)
	c.expect(c.shell, "history_reply")
}

// The key, the text and the signature are test case 2 of RFC 4231.
func TestSignature(t *testing.T) {
	got := newCodec("Jefe").sign([][]byte{[]byte("what do ya "), []byte("want "), []byte("for "), []byte("nothing?")})
	if want := "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBadConnectionFilesAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		"text": "no Jupyter connection file", "{}": "needs an ip",
		`{"ip":"127.0.0.1","transport":"tcp","key":"k","signature_scheme":"hmac-md5"}`: "use hmac-sha256",
	} {
		path := filepath.Join(t.TempDir(), "kernel.json")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadConnection(path); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", content, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("id\n<IDS|MSG>\n\n{\"msg_type\":\"execute_request\"}\n{}\n{}\n{}")
	f.Fuzz(func(t *testing.T, text string) {
		var frames [][]byte
		for frame := range strings.SplitSeq(text, "\n") {
			frames = append(frames, []byte(frame))
		}
		if m, err := newCodec("").decode(frames); err == nil && !json.Valid(m.rawHeader) {
			t.Error("accepted a header that is no JSON")
		}
		if _, err := newCodec("secret").decode(frames); err == nil {
			t.Error("accepted an unsigned message")
		}
	})
}

func TestAFloodIsCutAndStallsNobody(t *testing.T) {
	c := connect(t)
	deaf := c.dial(zmq4.NewSub(t.Context()), c.kernel.iopub)
	c.must(deaf.SetOption(zmq4.OptionSubscribe, ""))
	var flood strings.Builder
	for i := range 200_000 {
		fmt.Fprintln(&flood, "line", i)
	}
	for range 12 { // more than the deaf client's socket holds
		c.send(c.shell, "execute_request", object{"code": flood.String()})
		c.expect(c.iopub, "status", "busy")
		c.expect(c.iopub, "execute_input")
		c.expect(c.iopub, "stream", `line 4999\n"`)
		c.expect(c.iopub, "stream", "too long")
		c.expect(c.iopub, "stream", "[194834 lines are left out")
		c.expect(c.iopub, "stream", `"line 199834\n`, `line 199999\n"`)
		c.expect(c.iopub, "execute_result")
		c.expect(c.iopub, "status", "idle")
	}
}

func TestJSONShowsWhatIsNoNumberAsText(t *testing.T) {
	c := connect(t)
	c.kernel.Display(Output{Data: object{"application/json": object{"mean": math.NaN(), "all": []float64{1, math.Inf(1)}}}}, func() {})
	c.expect(c.iopub, "display_data", `{"all":[1,"+Inf"],"mean":"NaN"}`)

	type score struct {
		SD     float64 `json:"sd,omitempty"`
		Next   *score
		Secret string `json:"-"`
		hidden int
	}
	looped := &score{SD: math.NaN(), Secret: "x", hidden: 1}
	looped.Next = looped
	c.kernel.Display(Output{Data: object{"application/json": object{"a": looped}}, Metadata: object{"width": math.Inf(-1)}}, func() {})
	c.expect(c.iopub, "display_data", `{"a":{"Next":"(a cycle)","sd":"NaN"}}`, `"width":"-Inf"`)
}

func TestInterruptBetweenCellsStopsTheLanguage(t *testing.T) {
	c := connect(t)
	c.send(c.shell, "execute_request", object{"code": "", "silent": true})
	c.expect(c.iopub, "status", "busy")
	c.expect(c.iopub, "status", "idle")
	c.kernel.Interrupt()
	c.expect(c.iopub, "stopped")
}

func TestACounterUsesUpNoAllowance(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "a\r\nb\r\n": "a\r\nb\r\n", "x\r1\r2\r10\ndone": "x\r10\ndone", "1\r2\r3\r": "1\r3\r",
		"\rlong\ré\re\n\rmore": "\rlong\re\n\rmore",
	} {
		if got, _ := new(allowance).take("stdout", text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLargeValuesAreLeftOut(t *testing.T) {
	megabyte := strings.Repeat("x", 1<<20)
	for want, data := range map[int]object{
		1: {"text/html": strings.Repeat(megabyte, 9)}, 4: {"text/html": megabyte[:300_000]},
		100: {"image/png": []byte(megabyte)}, 1000: {"text/plain": "x"},
	} {
		var a allowance
		for range 2000 {
			a.admit(Output{Data: data})
		}
		if notice, _ := a.rest(); a.displays != want || !strings.Contains(notice, fmt.Sprint(2000-want)) {
			t.Errorf("%d are shown, want %d; %s", a.displays, want, notice)
		}
	}
	c := connect(t)
	c.kernel.Display(Output{Data: object{"text/html": strings.Repeat(megabyte, 11)}}, func() { t.Error("flushed for nothing") })
	c.send(c.shell, "execute_request", object{"code": "huge"})
	for _, kind := range []string{"status", "execute_input", "stream"} {
		c.expect(c.iopub, kind)
	}
	c.expect(c.iopub, "stream", "too large")
	c.expect(c.iopub, "status", "idle")
}
