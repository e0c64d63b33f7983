package main

import (
	"context"
	"os"
	"sync"
	"syscall"
	"time"
	"unicode/utf8"
)

// stream is a pipe whose text is passed on in batches. A cell that prints
// without end fills the pipe and waits, so it cannot flood the front end.
type stream struct {
	writer *os.File
	reader syscall.RawConn
	emit   func(text string)

	mutex  sync.Mutex
	buffer []byte
	held   int // the bytes at the start of buffer: a letter whose rest is yet to come
}

func newStream(ctx context.Context, emit func(string)) (*stream, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	raw, err := reader.SyscallConn()
	if err != nil {
		return nil, err
	}
	s := &stream{writer: writer, reader: raw, emit: emit, buffer: make([]byte, 1<<20)}
	go func() {
		for ctx.Err() == nil {
			time.Sleep(50 * time.Millisecond)
			s.flush()
		}
	}()
	return s, nil
}

// flush passes on all that was written before the call.
func (s *stream) flush() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	size := s.held
	// The pipe does not block, and an error only says that it is empty.
	_ = s.reader.Read(func(fd uintptr) bool {
		n, _ := syscall.Read(int(fd), s.buffer[size:])
		size += max(0, n)
		return true
	})
	whole := wholeLetters(s.buffer[:size])
	if whole > 0 {
		s.emit(string(s.buffer[:whole]))
	}
	s.held = copy(s.buffer, s.buffer[whole:size])
}

// wholeLetters returns the length of text without an unfinished letter at its end.
func wholeLetters(text []byte) int {
	for i := max(0, len(text)-utf8.UTFMax+1); i < len(text); i++ {
		if !utf8.FullRune(text[i:]) {
			return i
		}
	}
	return len(text)
}
