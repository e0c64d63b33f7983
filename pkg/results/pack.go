package results

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"

	"github.com/isogloss/isogloss/internal/file/packed"
)

// tableLimit is above that for text, since predictions repeat themselves far more.
var tableLimit = packed.Limit{Free: 64 << 20, Most: 1 << 40, Ratio: 300}

// pack returns what write writes, gzipped if the name ends in .gz.
func pack(name string, write func(io.Writer)) []byte {
	return packAt(gzip.DefaultCompression, name, write)
}

func packAt(level int, name string, write func(io.Writer)) []byte {
	var out bytes.Buffer
	if !strings.HasSuffix(name, ".gz") {
		write(&out)
		return out.Bytes()
	}
	packer, _ := gzip.NewWriterLevel(&out, level) // the levels are gzip's own
	write(packer)
	_ = packer.Close() // a buffer takes every write
	return out.Bytes()
}

func unpack(name string, data []byte) (io.Reader, error) {
	if !strings.HasSuffix(name, ".gz") {
		return bytes.NewReader(data), nil
	}
	return tableLimit.Unpack(bytes.NewReader(data))
}
