package jupyter

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"strconv"

	"github.com/go-zeromq/zmq4"
)

// Connection is the content of the file with which Jupyter starts a kernel.
type Connection struct {
	Transport     string `json:"transport"`
	IP            string `json:"ip"`
	ShellPort     int    `json:"shell_port"`
	ControlPort   int    `json:"control_port"`
	IOPubPort     int    `json:"iopub_port"`
	StdinPort     int    `json:"stdin_port"`
	HeartbeatPort int    `json:"hb_port"`
	Key           string `json:"key"`
	Scheme        string `json:"signature_scheme"`
}

// ReadConnection reads a connection file.
func ReadConnection(path string) (Connection, error) {
	var c Connection
	content, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal(content, &c); err != nil {
		return c, fmt.Errorf("%s is no Jupyter connection file: %w", path, err)
	}
	switch {
	case c.IP == "" || c.Transport != "tcp" && c.Transport != "ipc":
		return c, fmt.Errorf("%s: needs an ip, and tcp or ipc as its transport", path)
	case c.Key != "" && c.Scheme != "hmac-sha256":
		return c, fmt.Errorf("%s: the signature scheme %q is not supported; use hmac-sha256", path, c.Scheme)
	}
	return c, nil
}

func (c Connection) address(port int) string {
	if c.Transport == "ipc" {
		return fmt.Sprintf("ipc://%s-%d", c.IP, port)
	}
	return "tcp://" + net.JoinHostPort(c.IP, strconv.Itoa(port))
}

// sockets are a kernel's five channels. Nothing is sent on stdin: cells read no input.
type sockets struct{ shell, control, iopub, stdin, heartbeat zmq4.Socket }

func (s sockets) all() []zmq4.Socket {
	return []zmq4.Socket{s.iopub, s.shell, s.control, s.stdin, s.heartbeat}
}

func (s sockets) close() {
	for _, socket := range s.all() {
		socket.Close()
	}
}

func listen(ctx context.Context, c Connection) (sockets, error) {
	s := sockets{zmq4.NewRouter(ctx), zmq4.NewRouter(ctx), zmq4.NewPub(ctx), zmq4.NewRouter(ctx), zmq4.NewRouter(ctx)}
	for i, port := range []int{c.IOPubPort, c.ShellPort, c.ControlPort, c.StdinPort, c.HeartbeatPort} {
		address := c.address(port)
		if s.all()[i] == s.iopub {
			address = queued + address
		}
		if err := s.all()[i].Listen(address); err != nil {
			s.close()
			return s, err
		}
	}
	return s, nil
}

// echo answers the heartbeat until the socket closes.
func echo(socket zmq4.Socket) {
	for {
		beat, err := socket.Recv()
		if err != nil {
			return
		}
		_ = socket.SendMulti(beat) // a client that has left needs no answer
	}
}
