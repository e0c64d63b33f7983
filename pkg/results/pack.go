package results

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
)

// A table may unpack to maxRatio times its size, or to freeBytes. Predictions repeat
// themselves far more than text does.
const maxRatio, freeBytes = 300, 64 << 20

// pack returns what write writes, gzipped if the name ends in .gz.
func pack(name string, write func(io.Writer)) []byte {
	var out bytes.Buffer
	if !strings.HasSuffix(name, ".gz") {
		write(&out)
		return out.Bytes()
	}
	packer := gzip.NewWriter(&out)
	write(packer)
	_ = packer.Close() // a buffer takes every write
	return out.Bytes()
}

func unpack(name string, data []byte) (io.Reader, error) {
	if !strings.HasSuffix(name, ".gz") {
		return bytes.NewReader(data), nil
	}
	text, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return &bounded{io.LimitedReader{R: text, N: max(freeBytes, maxRatio*int64(len(data)))}}, nil
}

type bounded struct{ io.LimitedReader }

func (b *bounded) Read(into []byte) (int, error) {
	if b.N <= 0 {
		return 0, fmt.Errorf("it unpacks to more than the limit of %d times its size, so isogloss did not write it", maxRatio)
	}
	return b.LimitedReader.Read(into)
}
