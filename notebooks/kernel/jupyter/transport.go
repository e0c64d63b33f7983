package jupyter

import (
	"context"
	"net"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/transport"
)

// queued starts the names of transports that give each client a queue of its own. zmq4 publishes to one
// subscriber after another, so one that does not read would stall the output for all.
const queued = "queued-"

func init() {
	for name, network := range map[string]string{"tcp": "tcp", "ipc": "unix"} {
		_ = zmq4.RegisterTransport(queued+name, queuedTransport{transport.New(network)}) // the names are new
	}
}

type queuedTransport struct{ transport.Transport }

func (t queuedTransport) Listen(ctx context.Context, address string) (net.Listener, error) {
	listener, err := t.Transport.Listen(ctx, address)
	return queuedListener{listener}, err
}

type queuedListener struct{ net.Listener }

func (l queuedListener) Accept() (net.Conn, error) {
	const mostWrites = 1 << 16 // a message takes about twelve
	connection, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	c := &queuedConn{connection, make(chan []byte, mostWrites), cancel}
	go c.drain(ctx)
	return c, nil
}

type queuedConn struct {
	net.Conn
	queue  chan []byte
	cancel func()
}

// Write drops a client that has fallen too far behind. It may connect again.
func (c *queuedConn) Write(data []byte) (int, error) {
	select {
	case c.queue <- append([]byte(nil), data...):
		return len(data), nil
	default:
		c.Close()
		return 0, net.ErrClosed
	}
}

func (c *queuedConn) drain(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case data := <-c.queue:
			if _, err := c.Conn.Write(data); err != nil {
				c.Close()
			}
		}
	}
}

func (c *queuedConn) Close() error {
	c.cancel()
	return c.Conn.Close()
}
