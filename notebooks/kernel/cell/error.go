package cell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/notebooks/kernel/machine"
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

func (s *Session) explain(err error) *Error {
	if failure, ok := errors.AsType[*machine.Failure](err); ok {
		path := lists.Map(failure.Path, s.machine.FileSet().Position)
		return &Error{failure.Kind, failure.Message, s.trace(path...)}
	}
	if errors.Is(err, context.Canceled) {
		return &Error{machine.Interrupted, "the cell was stopped", nil}
	}
	if wrong, ok := errors.AsType[types.Error](err); ok {
		return &Error{"error", marked.ReplaceAllString(wrong.Msg, ""), s.trace(wrong.Fset.Position(wrong.Pos))}
	}
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		err = *list[0]
	}
	if wrong, ok := errors.AsType[scanner.Error](err); ok {
		return &Error{"error", wrong.Msg, s.trace(wrong.Pos)}
	}
	return &Error{"error", err.Error(), nil}
}

// trace quotes the lines of cells at the positions, each once.
func (s *Session) trace(path ...token.Position) []string {
	var lines []string
	for _, p := range path {
		var index int
		if _, err := fmt.Sscanf(p.Filename, "cell%d.go", &index); err != nil || index < 0 || index >= len(s.cells) {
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

// firstError returns the first mistake in a cell, with what earlier cells have to do with it.
func (p *plan) firstError(c *checked, last *ast.ExprStmt) error {
	for _, e := range c.errors {
		if last != nil && holds(last, e.Pos) && strings.HasSuffix(e.Msg, " is not used") {
			continue // it is to be shown; the second check refuses any other
		}
		e.Msg += p.causes(e.Msg, map[*declaration]bool{})
		return e
	}
	return nil
}

var word = regexp.MustCompile(`[\pL\pN_]+`)

// causes explains the names in a message that stand for something broken or outdated.
func (p *plan) causes(message string, seen map[*declaration]bool) (text string) {
	words := word.FindAllString(message, -1)
	for _, key := range slices.Sorted(maps.Keys(p.declared.declarations)) {
		d := p.declared.declarations[key]
		if why, broken := p.broken[d]; broken && !seen[d] && slices.Contains(words, key[strings.IndexByte(key, '.')+1:]) {
			seen[d] = true
			text += "\n" + p.describeBroken(key, why) + p.causes(why.Msg, seen)
		}
	}
	for _, symbol := range slices.Sorted(maps.Keys(p.declared.variables)) {
		if v := p.declared.variables[symbol]; p.outdated[v] && slices.Contains(words, symbol) {
			text += fmt.Sprintf("\n%s has an earlier version of its type; run the cell that sets it again", symbol)
		}
	}
	return text
}

func (s *Session) describeBroken(key string, why types.Error) string {
	return fmt.Sprintf("%s does not compile now: %s\n%s", key, marked.ReplaceAllString(why.Msg, ""), strings.Join(s.trace(why.Fset.Position(why.Pos)), ""))
}

// noteBroken says, once, which declarations a cell has put out of use.
func (s *Session) noteBroken(p *plan) {
	for _, d := range slices.SortedFunc(maps.Keys(p.broken), func(a, b *declaration) int { return cmp.Compare(a.node.Pos(), b.node.Pos()) }) {
		name := strings.Join(keys(d.node.(ast.Decl)), ", ")
		switch {
		case !d.works:
		case !d.isLiteral():
			fmt.Fprintln(s.Stderr, "note:", s.describeBroken(name, p.broken[d]))
		case d.holder != "" && p.working.origins[d.holder] == d.text:
			name = strings.TrimSuffix(d.holder, mark) + " still uses what was there before, since its function"
			fmt.Fprintln(s.Stderr, "note:", s.describeBroken(name, p.broken[d]))
		}
		d.works = false
	}
}
