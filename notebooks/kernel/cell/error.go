package cell

import (
	"context"
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/traefik/yaegi/interp"
)

// Error is the failure of a cell.
type Error struct {
	Kind    string // error, panic or interrupted
	Message string
	Trace   []string // the lines that were running, outermost first
}

func (e *Error) Error() string {
	return strings.Join(append(slices.Clone(e.Trace), e.Kind+": "+e.Message), "\n")
}

var positionPrefix = regexp.MustCompile(`^(cell\d+/_\.go):(\d+)(?::\d+)?: `)

// explain turns an error in the unit that starts at pos into an Error.
func (s *Session) explain(err error, pos token.Pos) *Error {
	path := []token.Position{s.interp.FileSet().Position(pos)}
	var panicked interp.Panic
	var syntax scanner.ErrorList
	switch {
	case errors.Is(err, context.Canceled):
		return &Error{"interrupted", "the cell was stopped", s.trace(path)}
	case errors.As(err, &panicked):
		if inner := s.tracker.panicPath(); len(inner) > 0 {
			slices.Reverse(inner)
			path = append(path, inner...)
		}
		return &Error{panicKind(panicked.Value), err.Error(), s.trace(path)}
	case errors.As(err, &syntax):
		err = syntax[0]
	}
	message := err.Error()
	if match := positionPrefix.FindStringSubmatch(message); match != nil {
		line, _ := strconv.Atoi(match[2])
		path, message = []token.Position{{Filename: match[1], Line: line}}, message[len(match[0]):]
	}
	return &Error{"error", strings.TrimSpace(message), s.trace(path)}
}

// panicKind calls a panic with an error value an error: that is how package lab fails.
func panicKind(value any) string {
	if v, ok := value.(reflect.Value); ok && v.IsValid() && v.CanInterface() {
		value = v.Interface()
	}
	_, isError := value.(error)
	if _, isFault := value.(runtime.Error); isError && !isFault {
		return "error"
	}
	return "panic"
}

// trace quotes the lines at the positions, each once.
func (s *Session) trace(path []token.Position) []string {
	var lines []string
	for _, p := range path {
		var index int
		if _, err := fmt.Sscanf(p.Filename, "cell%d/", &index); err != nil || index < 0 || index >= len(s.cells) {
			continue
		}
		cell := s.cells[index]
		line := max(1, min(p.Line, len(cell.lines)))
		quoted := fmt.Sprintf("In [%d], line %d: %s", cell.number, line, strings.TrimSpace(cell.lines[line-1]))
		if !slices.Contains(lines, quoted) {
			lines = append(lines, quoted)
		}
	}
	return lines
}
