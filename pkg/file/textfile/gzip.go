package textfile

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// Limits on what a gzipped file unpacks to. Prose shrinks about fourfold and
// CoNLL-U tenfold, so the ratio stops a bomb long before the size does.
const (
	MaxUnpacked int64 = 4 << 30
	// MaxRatio applies once more than MaxLine bytes have come out.
	MaxRatio = 50
)

// unpacked returns the stream itself, or its content if it is gzipped.
func unpacked(stream *bufio.Reader) (*bufio.Reader, error) {
	magic, err := stream.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(magic) != "\x1f\x8b" {
		return stream, nil
	}
	packed := &countingReader{Reader: stream}
	content, err := gzip.NewReader(packed)
	if err != nil {
		return nil, damaged(err)
	}
	return bufio.NewReader(&boundedGzip{packed: packed, content: countingReader{Reader: content}}), nil
}

type countingReader struct {
	io.Reader
	count int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.count += int64(n)
	return n, err
}

type boundedGzip struct {
	packed  *countingReader
	content countingReader
}

func (g *boundedGzip) Read(p []byte) (int, error) {
	n, err := g.content.Read(p)
	if g.content.count > min(MaxUnpacked, max(MaxLine, MaxRatio*g.packed.count)) {
		return 0, fmt.Errorf("it unpacks to more than the limit of %d GiB or %d times its size; if that is meant, unpack it first",
			MaxUnpacked>>30, MaxRatio)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(err)
	}
	return n, err
}

func damaged(err error) error {
	return fmt.Errorf("the gzip data is damaged or cut short (%w); fetch or pack the file again", err)
}
