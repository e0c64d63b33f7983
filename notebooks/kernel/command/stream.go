package command

import (
	"bytes"
	"context"
	"crypto/rand"
	"os"
	"sync"
	"time"
	"unicode/utf8"
)

const (
	batchTime = 50 * time.Millisecond
	batchSize = 1 << 16
)

// stream is a pipe whose text is passed on in batches.
type stream struct {
	writer  *os.File
	emit    func(text string)
	marker  []byte // goes through the pipe after each batch
	mutex   sync.Mutex
	flushed chan struct{}
}

func newStream(ctx context.Context, emit func(string)) (*stream, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s := &stream{writer: writer, emit: emit, marker: []byte(rand.Text()), flushed: make(chan struct{})}
	go s.read(reader)
	go func() {
		for ctx.Err() == nil {
			time.Sleep(batchTime)
			s.flush()
		}
	}()
	return s, nil
}

// flush passes on all that was written before the call.
func (s *stream) flush() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if _, err := s.writer.Write(s.marker); err == nil {
		<-s.flushed
	}
}

func (s *stream) read(reader *os.File) {
	defer close(s.flushed)
	var pending []byte
	chunk := make([]byte, batchSize)
	for {
		n, err := reader.Read(chunk)
		if err != nil {
			return
		}
		pending = append(pending, chunk[:n]...)
		if before, after, found := bytes.Cut(pending, s.marker); found {
			pending = append(s.pass(before), after...)
			s.flushed <- struct{}{}
		} else if len(pending) > batchSize {
			end := len(pending) - len(s.marker)
			pending = append(s.pass(pending[:end]), pending[end:]...)
		}
	}
}

// pass emits text, and returns a copy of any letter at its end whose rest is yet to come.
func (s *stream) pass(text []byte) []byte {
	whole := len(text)
	for i := len(text) - 1; i >= max(0, len(text)-utf8.UTFMax+1); i-- {
		if !utf8.FullRune(text[i:]) {
			whole = i
		}
	}
	if whole > 0 {
		s.emit(string(text[:whole]))
	}
	return bytes.Clone(text[whole:])
}
