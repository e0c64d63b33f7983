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

// server answers a kernel's requests.
type server struct {
	*Kernel
	language Language
	shutdown func()
}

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
func (s server) answer(socket zmq4.Socket, m message, handle func(request) object) {
	s.publish(m, "status", object{"execution_state": "busy"})
	r := request{StoreHistory: true, StopOnError: true}
	var reply object
	if err := json.Unmarshal(m.content, &r); err != nil {
		reply = (&Failure{"bad request", err.Error(), nil}).content()
	} else {
		reply = handle(r)
	}
	if reply != nil {
		s.send(socket, m.route, m, strings.TrimSuffix(m.header.Type, "_request")+"_reply", reply)
	}
	s.publish(m, "status", object{"execution_state": "idle"})
	if m.header.Type == "shutdown_request" {
		s.shutdown()
	}
}

func (s server) serveControl(requests <-chan message) {
	for m := range requests {
		s.answer(s.control, m, func(r request) object { return s.controlReply(m, r) })
	}
}

func (s server) serveShell(ctx context.Context, requests <-chan message) {
	for {
		select {
		case <-ctx.Done():
			return
		case m := <-requests:
			var skipped []message
			s.answer(s.shell, m, func(r request) object {
				if m.header.Type != "execute_request" {
					return s.shellReply(m, r)
				}
				reply := s.execute(ctx, m, r)
				if reply["status"] == "error" && r.StopOnError && !r.Silent {
					skipped = waiting(requests) // before the reply, so that what is sent in answer to it runs
				}
				return reply
			})
			for _, m := range skipped {
				s.skip(m)
			}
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

// skip answers a request that was waiting behind a cell that failed.
func (s server) skip(m message) {
	s.answer(s.shell, m, func(r request) object {
		if m.header.Type != "execute_request" {
			return s.shellReply(m, r)
		}
		return object{"status": "aborted", "execution_count": s.count}
	})
}

// controlReply answers the requests that need not wait for a running cell.
func (s server) controlReply(m message, r request) object {
	switch m.header.Type {
	case "kernel_info_request":
		reply := object{"status": "ok", "protocol_version": protocolVersion}
		maps.Copy(reply, s.language.Info())
		return reply
	case "interrupt_request":
		s.Interrupt()
		return object{"status": "ok"}
	case "shutdown_request":
		return object{"status": "ok", "restart": r.Restart}
	}
	return nil
}

func (s server) shellReply(m message, r request) object {
	code := []rune(r.Code)
	cursor := max(0, min(r.Cursor, len(code)))
	before, after := string(code[:cursor]), string(code[cursor:])
	switch m.header.Type {
	case "complete_request":
		matches, length := s.language.Complete(before)
		return object{
			"status": "ok", "matches": append([]string{}, matches...), "metadata": object{},
			"cursor_start": utf8.RuneCountInString(before[:len(before)-length]), "cursor_end": cursor,
		}
	case "inspect_request":
		text := s.language.Inspect(before, after)
		return object{"status": "ok", "found": text != "", "data": object{"text/plain": text}, "metadata": object{}}
	case "is_complete_request":
		if s.language.Unfinished(r.Code) {
			return object{"status": "incomplete", "indent": "\t"}
		}
		return object{"status": "complete"}
	case "history_request":
		return object{"status": "ok", "history": []any{}}
	case "comm_info_request":
		return object{"status": "ok", "comms": object{}}
	}
	return s.controlReply(m, r)
}

func (s server) execute(ctx context.Context, m message, r request) object {
	ctx, interrupt := context.WithCancel(ctx)
	defer interrupt()
	defer s.onInterrupt(s.language.Stop)
	s.mutex.Lock()
	s.cell, s.silent, s.interrupt, s.shown = m, r.Silent, interrupt, allowance{}
	s.mutex.Unlock()
	if r.StoreHistory && !r.Silent {
		s.count++
	}
	s.output("execute_input", object{"code": r.Code, "execution_count": s.count})
	reply := object{"status": "ok", "payload": []any{}}
	shown, failure := s.language.Execute(ctx, s.count, r.Code)
	s.showRest()
	switch {
	case failure != nil:
		reply = failure.content()
		s.output("error", object{"ename": reply["ename"], "evalue": reply["evalue"], "traceback": reply["traceback"]})
	case !new(allowance).admit(shown):
		s.stream("stderr", "[The value is too large for a browser. Show a part of it, or save it to a file.]\n")
	case shown.Data != nil:
		result := shown.content()
		result["execution_count"] = s.count
		s.output("execute_result", result)
	}
	if reply["status"] == "ok" {
		reply["user_expressions"] = s.evaluate(ctx, r.Expressions)
	}
	reply["execution_count"] = s.count
	return reply
}

// evaluate returns the values of the expressions that a front end sends along with a cell.
func (s server) evaluate(ctx context.Context, expressions map[string]string) object {
	values := object{}
	for _, name := range slices.Sorted(maps.Keys(expressions)) {
		shown, failure := s.language.Execute(ctx, s.count, expressions[name])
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
