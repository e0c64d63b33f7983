// Package jupyter is the kernel's side of the Jupyter messaging protocol, version
// 5.3. It knows nothing of Go cells: [Kernel.Serve] hands them to a [Language].
package jupyter

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"
)

const (
	protocolVersion = "5.3"
	delimiter       = "<IDS|MSG>"
)

// object is a JSON object.
type object = map[string]any

type header struct {
	ID       string `json:"msg_id"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Type     string `json:"msg_type"`
	Version  string `json:"version"`
}

// message is a message as received.
type message struct {
	route     [][]byte // the frames that lead a reply back to the sender
	header    header
	rawHeader json.RawMessage
	content   json.RawMessage
}

// codec signs and checks the messages of one session.
type codec struct {
	key     []byte // empty turns signing off, as the protocol says
	session string
	seen    sync.Map // the signatures received, so that none is accepted twice
}

func newCodec(key string) *codec { return &codec{key: []byte(key), session: rand.Text()} }

func (c *codec) sign(parts [][]byte) []byte {
	if len(c.key) == 0 {
		return []byte{}
	}
	mac := hmac.New(sha256.New, c.key)
	for _, part := range parts {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func (c *codec) decode(frames [][]byte) (message, error) {
	i := slices.IndexFunc(frames, func(frame []byte) bool { return bytes.Equal(frame, []byte(delimiter)) })
	if i < 0 || len(frames) < i+6 {
		return message{}, errors.New("incomplete message")
	}
	signature, parts := frames[i+1], frames[i+2:i+6]
	if len(c.key) > 0 {
		if !hmac.Equal(signature, c.sign(parts)) {
			return message{}, errors.New("wrong signature")
		}
		if _, again := c.seen.LoadOrStore(string(signature), true); again {
			return message{}, errors.New("repeated message")
		}
	}
	m := message{route: frames[:i], rawHeader: parts[0], content: parts[3]}
	return m, json.Unmarshal(m.rawHeader, &m.header)
}

// encode returns the frames of a message that answers parent, which may be the zero message.
func (c *codec) encode(route [][]byte, parent message, kind string, content object) ([][]byte, error) {
	h := header{rand.Text(), c.session, "kernel", time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"), kind, protocolVersion}
	parts := [][]byte{nil, []byte("{}"), []byte("{}"), nil}
	if parent.rawHeader != nil {
		parts[1] = parent.rawHeader
	}
	var headerErr, contentErr error
	parts[0], headerErr = json.Marshal(h)
	parts[3], contentErr = marshal(content)
	return slices.Concat(route, [][]byte{[]byte(delimiter), c.sign(parts)}, parts), errors.Join(headerErr, contentErr)
}
