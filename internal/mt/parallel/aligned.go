package parallel

import (
	"fmt"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

const standardInput = "standard input"

func (t Text) openTarget() (*textfile.Reader, error) {
	if t.Stream != nil {
		return textfile.NewReader(t.Stream, standardInput, t.Encoding)
	}
	return textfile.Open(t.Target, t.Encoding)
}

func (t Text) readAligned(out emit) error {
	target, err := t.openTarget()
	if err != nil {
		return err
	}
	defer target.Close()
	if t.Source == "" {
		return readLines(nil, target, out)
	}
	source, err := textfile.Open(t.Source, t.Encoding)
	if err != nil {
		return err
	}
	defer source.Close()
	return readLines(source, target, out)
}

func readLines(source, target *textfile.Reader, out emit) error {
	for target.Scan() {
		pair := Pair{Target: target.Text(), Line: target.Line()}
		if err := checkStart(target); err != nil {
			return err
		}
		if source != nil {
			if !source.Scan() {
				return checkEnds(source, target, !isBlank(pair.Target))
			}
			pair.Source = source.Text()
		}
		if err := out(pair); err != nil {
			return err
		}
	}
	if source == nil {
		return target.Err()
	}
	return checkEnds(source, target, false)
}

func checkStart(file *textfile.Reader) error {
	if file.Line() > 1 {
		return nil
	}
	return CheckLines(file.Name(), file.Text())
}

// checkEnds reads both files out once one has ended. Blank lines at the end of the
// longer one are no segments.
func checkEnds(source, target *textfile.Reader, surplus bool) error {
	for _, file := range []*textfile.Reader{source, target} {
		for file.Scan() {
			surplus = surplus || !isBlank(string(file.Bytes()))
		}
		if err := file.Err(); err != nil {
			return err
		}
	}
	if surplus {
		return unequal(source.Name(), source.Line(), target.Name(), target.Line())
	}
	return nil
}

// unequal is the error for files that should be aligned and differ in length.
func unequal(name string, lines int, otherName string, otherLines int) error {
	return fmt.Errorf("%s has %d lines and %s has %d; aligned files need one line for each segment, blank where it is missing",
		name, lines, otherName, otherLines)
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
