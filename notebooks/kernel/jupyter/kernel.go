package jupyter

import (
	"context"
	"log"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

// Language runs and completes code. One of its methods is called at a time.
type Language interface {
	// Info returns the fields of a kernel_info_reply that describe the language.
	// It may be called at any time.
	Info() map[string]any
	// Execute returns the value to show, which may be empty. It stops when ctx ends.
	Execute(ctx context.Context, count int, code string) (Output, *Failure)
	// Complete returns what could replace the last length bytes before the cursor.
	Complete(before string) (matches []string, length int)
	// Inspect describes the name at the cursor, or returns "".
	Inspect(before, after string) string
	// Unfinished reports whether a console should ask for another line.
	Unfinished(code string) bool
	// Stop ends what earlier code has left running. It may be called at any time.
	Stop()
}

// Output is a value to show, by MIME type.
type Output struct{ Data, Metadata, Transient map[string]any }

// Failure is an error as a notebook shows it.
type Failure struct {
	Name, Value string
	Traceback   []string
}

// Kernel connects a language to Jupyter's front ends.
type Kernel struct {
	sockets
	codec    *codec
	language Language
	shutdown func()
	count    int // of the cells executed

	mutex     sync.Mutex
	cell      message // the request that output belongs to
	silent    bool
	interrupt func()
	shown     allowance
}

// Listen opens a kernel's sockets. Serve closes them.
func Listen(c Connection) (*Kernel, error) {
	s, err := listen(context.Background(), c)
	return &Kernel{sockets: s, codec: newCodec(c.Key), interrupt: func() {}}, err
}

// Serve answers requests until one asks for a shutdown or ctx ends.
func (k *Kernel) Serve(ctx context.Context, language Language) {
	k.language = language
	ctx, k.shutdown = context.WithCancel(ctx)
	defer k.shutdown()
	defer k.close()
	k.onInterrupt(language.Stop)
	go echo(k.heartbeat)
	k.publish(message{}, "status", object{"execution_state": "starting"})
	go func() {
		for m := range k.requests(k.control) {
			k.answer(k.control, m, k.controlReply)
		}
	}()
	k.serveShell(ctx, k.requests(k.shell))
	time.Sleep(50 * time.Millisecond) // zmq4 drops what it has not yet published when it closes
}

// requests returns the authentic messages that arrive on a socket.
func (k *Kernel) requests(socket zmq4.Socket) <-chan message {
	requests := make(chan message, 1024)
	go func() {
		defer close(requests)
		for {
			received, err := socket.Recv()
			if err != nil {
				return
			}
			if m, err := k.codec.decode(received.Frames); err != nil {
				log.Printf("ignored a message: %v", err)
			} else {
				requests <- m
			}
		}
	}()
	return requests
}

func (k *Kernel) send(socket zmq4.Socket, route [][]byte, parent message, kind string, content object) {
	frames, err := k.codec.encode(route, parent, kind, content)
	if err == nil {
		err = socket.SendMulti(zmq4.NewMsgFrom(frames...))
	}
	if err != nil {
		log.Printf("cannot send %s: %v", kind, err)
	}
}

func (k *Kernel) publish(parent message, kind string, content object) {
	k.send(k.iopub, [][]byte{[]byte(kind)}, parent, kind, content)
}

// output publishes something under the cell that runs, or ran last.
func (k *Kernel) output(kind string, content object) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if !k.silent {
		k.publish(k.cell, kind, content)
	}
}

// Stream shows text that was written to stdout or stderr.
func (k *Kernel) Stream(name, text string) {
	k.mutex.Lock()
	text, filled := k.shown.take(name, text)
	k.mutex.Unlock()
	if k.stream(name, text); filled {
		k.stream("stderr", "\n[The output is too long to show, so only its end will follow. Write it to a file to keep it all.]\n")
	}
}

func (k *Kernel) stream(name, text string) {
	if text != "" {
		k.output("stream", object{"name": name, "text": text})
	}
}

// showRest ends a cell's output.
func (k *Kernel) showRest() {
	k.mutex.Lock()
	notice, tail := k.shown.rest()
	name := k.shown.tailStream
	k.mutex.Unlock()
	k.stream("stderr", notice)
	k.stream(name, tail)
}

// Display shows a value, after the text that flush passes on. A value that is left out does not
// flush, since a front end lays out all of a cell's text again for each piece that it gets.
func (k *Kernel) Display(o Output, flush func()) {
	k.mutex.Lock()
	admitted := k.shown.admit(o)
	k.mutex.Unlock()
	if !admitted {
		return
	}
	flush()
	content := o.content()
	if o.Transient != nil {
		content["transient"] = o.Transient
	}
	k.output("display_data", content)
}

func (k *Kernel) onInterrupt(stop func()) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	k.interrupt = stop
}

// Interrupt stops the cell that is running, or else what earlier ones have left running.
func (k *Kernel) Interrupt() {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	k.interrupt()
}
