package results

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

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

// AppendRows adds the rows of other outputs' CSV files to this one's of the same names, whose columns they must have.
func (o *Output) AppendRows(others []Output) error {
	parts := map[string][]io.Reader{}
	for _, other := range slices.Concat([]Output{*o}, others) {
		for _, file := range other.Files {
			if o.file(file.Name).Name == "" {
				o.Files = append(o.Files, file)
			}
			text, err := other.open(file.Name)
			if err == nil && parts[file.Name] != nil {
				rows := bufio.NewReader(text)
				_, err = rows.ReadString('\n')
				text = rows
			}
			if err != nil {
				return err
			}
			parts[file.Name] = append(parts[file.Name], text)
		}
	}
	var err error
	for i, file := range o.Files {
		if len(parts[file.Name]) > 1 && err == nil {
			o.Files[i].Data = pack(file.Name, func(out io.Writer) { _, err = io.Copy(out, io.MultiReader(parts[file.Name]...)) })
		}
	}
	return err
}
