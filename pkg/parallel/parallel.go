// Package parallel streams pairs of a source segment and its translation from aligned
// files, tables, TMX, XLIFF and PO, plain, gzipped or in a zip archive.
//
// Every segment of a file gives one pair, untranslated ones too, and no character
// inside a segment ever starts another, so alignment cannot shift.
package parallel

import (
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"

	"github.com/isogloss/isogloss/pkg/textfile"
)

// Pair is a segment and its translation. Either may be empty.
type Pair struct {
	Source, Target string
	// Line is where the translation stands in its file, from 1.
	Line int
	// Draft marks a translation that its file calls unfinished, such as a fuzzy one.
	Draft bool
}

// Text says where parallel text is. It has one of Path, Target and Stream.
type Text struct {
	// Path is a file that holds both sides. Its extension gives the format; the default is a table.
	Path string
	// Source and Target are files of a segment a line. Without Source, sources are empty.
	Source, Target string
	// Stream, which is standard input to errors, takes the place of Target.
	Stream io.Reader
	// SourceLanguage and TargetLanguage choose among a file's languages. Either may be empty.
	SourceLanguage, TargetLanguage string
	// Columns names a table's source and target columns, or numbers them from 1.
	Columns []string
	// Member is the file to read in a zip archive. The default is its only data file.
	Member string
	// Encoding is the default of package textfile unless it is set, or the file declares one.
	Encoding string
}

// errStopped ends a reader whose caller has seen enough.
var errStopped = errors.New("stopped")

// emit takes a pair. A reader returns any error from it unchanged.
type emit func(Pair) error

type format struct {
	read func(*textfile.Reader, Text, emit) error
	// declaration finds the encoding that a file states near its start.
	declaration string
}

func formatOf(name string) (format, bool) {
	const xmlDeclaration = `^\s*<\?xml[^>]*encoding\s*=\s*["']([\w.:-]+)`
	switch textfile.Ext(name) {
	case ".tmx":
		return format{readTMX, xmlDeclaration}, true
	case ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff":
		return format{readXLIFF, xmlDeclaration}, true
	case ".po", ".pot":
		return format{readPO, `"Content-Type:[^"]*charset=([\w.:-]*\d[\w.:-]*)`}, true
	case ".tsv", ".csv", ".tab", ".zip":
		return format{read: readTable}, true
	}
	return format{read: readTable}, false
}

// HoldsPairs reports whether a file's extension promises both sides, and not plain lines.
func HoldsPairs(path string) bool {
	_, known := formatOf(path)
	return known
}

// Pairs streams the pairs. An error comes last.
func (t Text) Pairs() iter.Seq2[Pair, error] {
	return stream(t.read)
}

// ReadAll returns all pairs.
func (t Text) ReadAll() ([]Pair, error) {
	var pairs []Pair
	err := t.read(func(pair Pair) error {
		pairs = append(pairs, pair)
		return nil
	})
	return pairs, err
}

// Sides returns the sources and the translations of pairs.
func Sides(pairs []Pair) (sources, targets []string) {
	sources, targets = make([]string, len(pairs)), make([]string, len(pairs))
	for i, pair := range pairs {
		sources[i], targets[i] = pair.Source, pair.Target
	}
	return sources, targets
}

func stream(read func(emit) error) iter.Seq2[Pair, error] {
	return func(yield func(Pair, error) bool) {
		err := read(func(pair Pair) error {
			if !yield(pair, nil) {
				return errStopped
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(Pair{}, err)
		}
	}
}

func (t Text) read(out emit) error {
	if t.Path == "" {
		return t.readAligned(out)
	}
	file, err := locate(t.Path, t.Member)
	if err != nil {
		return err
	}
	defer file.Close()
	format, _ := formatOf(file.name)
	if t.Encoding == "" && format.declaration != "" {
		t.Encoding = declaredEncoding(file, format.declaration)
	}
	text, err := file.open(t.Encoding)
	if err != nil {
		return err
	}
	return format.read(text, t, out)
}

// declaredEncoding returns a legacy encoding that the file names. A byte-order mark
// settles the Unicode ones, and any fault shows when the file is read in earnest.
func declaredEncoding(file *storedFile, declaration string) string {
	text, err := file.open("latin1")
	if err != nil {
		return ""
	}
	start, _ := io.ReadAll(io.LimitReader(text, 16<<10))
	match := regexp.MustCompile(declaration).FindSubmatch(start)
	if match == nil || strings.HasPrefix(strings.ToLower(string(match[1])), "utf") {
		return ""
	}
	return string(match[1])
}
