// Package parallel streams pairs of a source segment and its translation from aligned
// files, tables, TMX, XLIFF and PO, plain, gzipped or in a zip archive.
//
// Every segment of a file gives one pair, untranslated ones too, and no character
// inside a segment ever starts another, so alignment cannot shift.
package parallel

import (
	"cmp"
	"errors"
	"io"
	"iter"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

// maxSegment is the size in bytes of the longest segment: a whole novel.
const maxSegment = 1 << 20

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

// Pairs streams the pairs. An error comes last.
func (t Text) Pairs() iter.Seq2[Pair, error] {
	read := t.readFile
	if t.Path == "" {
		read = t.readAligned
	}
	return func(yield func(Pair, error) bool) {
		err := read(func(pair Pair) error {
			if max(len(pair.Source), len(pair.Target)) > maxSegment {
				return textfile.Errorf(cmp.Or(t.Path, t.Target, standardInput), pair.Line, "the segment or its source is longer than "+
					"the limit of %d MiB; put each sentence or paragraph on a line of its own", maxSegment>>20)
			}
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
