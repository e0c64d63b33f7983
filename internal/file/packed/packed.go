// Package packed opens files that may be packed with gzip, bzip2 or zip, within limits on
// what they unpack to.
package packed

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// Limit bounds what packed data may unpack to.
type Limit struct {
	// Free is the size in bytes up to which any ratio is allowed, and Most the largest size.
	Free, Most int64
	// Ratio is how many times its packed size the content may be.
	Ratio int64
}

// Text is the limit for users' files. Prose shrinks about fourfold and CoNLL-U tenfold, so
// the ratio stops a bomb long before the size does.
var Text = Limit{Free: 8 << 20, Most: 4 << 30, Ratio: 50}

// ErrTooLarge marks content that passes its limit.
var ErrTooLarge = errors.New("it unpacks to more than the limit")

func (l Limit) check(packed, unpacked int64) error {
	switch {
	case unpacked > l.Most:
		return fmt.Errorf("%w of %d MiB", ErrTooLarge, l.Most>>20)
	case unpacked > l.Free && unpacked/l.Ratio > packed:
		return fmt.Errorf("%w of %d times its size", ErrTooLarge, l.Ratio)
	}
	return nil
}

// Advised adds the remedy for a user's own file to an error of its size.
func Advised(err error) error {
	if errors.Is(err, ErrTooLarge) {
		return fmt.Errorf("%w; if that is meant, unpack it first", err)
	}
	return err
}

// Unpack returns a stream's content, which is the stream itself unless it starts as gzip or
// bzip2 data does. It unpacks the limit's free bytes at once, so that a bomb is refused
// before its reader has made anything of it.
func (l Limit) Unpack(stream io.Reader) (io.Reader, error) {
	raw := bufio.NewReader(stream)
	b := &bounded{limit: l, packed: counter{Reader: raw}}
	// A byte is all that an interactive stream can be waited for.
	if _, err := raw.Peek(1); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	switch start, _ := raw.Peek(raw.Buffered()); {
	case bytes.HasPrefix(start, []byte("\x1f")):
		if magic, _ := raw.Peek(2); string(magic) != "\x1f\x8b" {
			return raw, nil
		}
		content, err := gzip.NewReader(&b.packed)
		if err != nil {
			return nil, damaged(err)
		}
		b.content.Reader = content
	case len(start) >= 10 && string(start[:3]) == "BZh" && string(start[4:10]) == "1AY&SY":
		b.content.Reader = bzip2.NewReader(&b.packed)
	default:
		return raw, nil
	}
	var head bytes.Buffer
	if _, err := io.CopyN(&head, b, l.Free+1); errors.Is(err, io.EOF) {
		return &head, nil
	} else if err != nil {
		return nil, err
	}
	return io.MultiReader(&head, b), nil
}

// ReadAll returns all of a stream's content.
func (l Limit) ReadAll(stream io.Reader) ([]byte, error) {
	content, err := l.Unpack(stream)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(content)
}

type counter struct {
	io.Reader
	count int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.count += int64(n)
	return n, err
}

type bounded struct {
	limit           Limit
	packed, content counter
}

func (b *bounded) Read(p []byte) (int, error) {
	n, err := b.content.Read(p)
	if err := b.limit.check(b.packed.count, b.content.count); err != nil {
		return 0, err
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(err)
	}
	return n, err
}

func damaged(err error) error {
	return fmt.Errorf("the packed data is damaged or cut short (%w); fetch or pack the file again", err)
}
