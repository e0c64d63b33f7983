package jupyter

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-zeromq/zmq4"
)

// request holds the fields of every kind of request.
type request struct {
	Code         string `json:"code"`
	Cursor       int    `json:"cursor_pos"` // in code points
	Silent       bool   `json:"silent"`
	StoreHistory bool   `json:"store_history"`
	StopOnError  bool   `json:"stop_on_error"`
	Restart      bool   `json:"restart"`

	Expressions map[string]string `json:"user_expressions"`
}

// answer replies to a message with what handle returns, unless that is nil.
func (k *Kernel) answer(socket zmq4.Socket, m message, handle func(message, request) object) {
	k.publish(m, "status", object{"execution_state": "busy"})
	r := request{StoreHistory: true, StopOnError: true}
	var reply object
	if err := json.Unmarshal(m.content, &r); err != nil {
		reply = (&Failure{"bad request", err.Error(), nil}).content()
	} else {
		reply = handle(m, r)
	}
	if reply != nil {
		k.send(socket, m.route, m, strings.TrimSuffix(m.header.Type, "_request")+"_reply", reply)
	}
	k.publish(m, "status", object{"execution_state": "idle"})
	if m.header.Type == "shutdown_request" {
		k.shutdown()
	}
}

func (k *Kernel) serveShell(ctx context.Context, requests <-chan message) {
	var skipped []message
	handle := func(m message, r request) object {
		if m.header.Type != "execute_request" {
			return k.shellReply(m, r)
		}
		reply := k.execute(ctx, m, r)
		if reply["status"] == "error" && r.StopOnError && !r.Silent {
			skipped = waiting(requests) // before the reply, so that what is sent in answer to it runs
		}
		return reply
	}
	for {
		select {
		case <-ctx.Done():
			return
		case m := <-requests:
			k.answer(k.shell, m, handle)
		}
		for ; len(skipped) > 0; skipped = skipped[1:] {
			k.answer(k.shell, skipped[0], k.shellReply)
		}
	}
}

// waiting takes requests until none has come for a moment: those of a "Run all" may still be on their way.
func waiting(requests <-chan message) (taken []message) {
	for {
		select {
		case m, open := <-requests:
			if !open {
				return taken
			}
			taken = append(taken, m)
		case <-time.After(25 * time.Millisecond):
			return taken
		}
	}
}

// controlReply answers the requests that need not wait for a running cell.
func (k *Kernel) controlReply(m message, r request) object {
	switch m.header.Type {
	case "kernel_info_request":
		reply := object{"status": "ok", "protocol_version": protocolVersion}
		maps.Copy(reply, k.language.Info())
		return reply
	case "interrupt_request":
		k.Interrupt()
		return object{"status": "ok"}
	case "shutdown_request":
		return object{"status": "ok", "restart": r.Restart}
	}
	return nil
}

// shellReply answers without running code.
func (k *Kernel) shellReply(m message, r request) object {
	code := []rune(r.Code)
	cursor := max(0, min(r.Cursor, len(code)))
	before, after := string(code[:cursor]), string(code[cursor:])
	switch m.header.Type {
	case "execute_request": // it was waiting behind a cell that failed
		return object{"status": "aborted", "execution_count": k.count}
	case "complete_request":
		matches, length := k.language.Complete(before)
		return object{
			"status": "ok", "matches": append([]string{}, matches...), "metadata": object{},
			"cursor_start": utf8.RuneCountInString(before[:len(before)-length]), "cursor_end": cursor,
		}
	case "inspect_request":
		text := k.language.Inspect(before, after)
		return object{"status": "ok", "found": text != "", "data": object{"text/plain": text}, "metadata": object{}}
	case "is_complete_request":
		if k.language.Unfinished(r.Code) {
			return object{"status": "incomplete", "indent": "\t"}
		}
		return object{"status": "complete"}
	case "history_request":
		return object{"status": "ok", "history": []any{}}
	case "comm_info_request":
		return object{"status": "ok", "comms": object{}}
	}
	return k.controlReply(m, r)
}

func (k *Kernel) execute(ctx context.Context, m message, r request) object {
	ctx, interrupt := context.WithCancel(ctx)
	defer interrupt()
	defer k.onInterrupt(k.language.Stop)
	k.mutex.Lock()
	k.cell, k.silent, k.interrupt, k.shown = m, r.Silent, interrupt, allowance{}
	k.mutex.Unlock()
	if r.StoreHistory && !r.Silent {
		k.count++
	}
	k.output("execute_input", object{"code": r.Code, "execution_count": k.count})
	reply := object{"status": "ok", "payload": []any{}}
	shown, failure := k.language.Execute(ctx, k.count, r.Code)
	k.showRest()
	switch {
	case failure != nil:
		reply = failure.content()
		k.output("error", object{"ename": reply["ename"], "evalue": reply["evalue"], "traceback": reply["traceback"]})
	case !new(allowance).admit(shown):
		k.stream("stderr", "[The value is too large for a browser. Show a part of it, or save it to a file.]\n")
	case shown.Data != nil:
		result := shown.content()
		result["execution_count"] = k.count
		k.output("execute_result", result)
	}
	if reply["status"] == "ok" {
		reply["user_expressions"] = k.evaluate(ctx, r.Expressions)
	}
	reply["execution_count"] = k.count
	return reply
}

// evaluate returns the values of the expressions that a front end sends along with a cell.
func (k *Kernel) evaluate(ctx context.Context, expressions map[string]string) object {
	values := object{}
	for _, name := range slices.Sorted(maps.Keys(expressions)) {
		shown, failure := k.language.Execute(ctx, k.count, expressions[name])
		if failure != nil {
			values[name] = failure.content()
			continue
		}
		if shown.Data == nil {
			shown.Data = object{}
		}
		value := shown.content()
		value["status"], values[name] = "ok", value
	}
	return values
}

func (f *Failure) content() object {
	return object{"status": "error", "ename": f.Name, "evalue": f.Value, "traceback": append([]string{}, f.Traceback...)}
}
