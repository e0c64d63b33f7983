package cell

import (
	"fmt"
	"go/ast"
	"go/token"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// yaegi does not tell the types it infers. These functions learn them from what
// it says about code that is compiled and never run.

// probe compiles a statement inside a function. At the top level yaegi takes an
// undefined name for a type to come, and its messages mislead.
func (s *Session) probe(statement ast.Stmt) error {
	here := at(statement.Pos())
	_, err := s.compile(here.file(here.function("_probe", statement)))
	return err
}

func isCall(e ast.Expr) bool {
	_, ok := ast.Unparen(e).(*ast.CallExpr)
	return ok
}

var returnsCount = regexp.MustCompile(`returns (\d+) values`)

// resultCount returns how many values an expression has.
func (s *Session) resultCount(e ast.Expr) int {
	if slices.Contains([]string{"close", "delete", "panic", "print", "println"}, calledName(e)) {
		return 0
	}
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok {
		return 1
	}
	here := at(e.Pos())
	match := returnsCount.FindStringSubmatch(fmt.Sprint(s.probe(here.assign(slices.Repeat([]string{"_"}, 32), token.ASSIGN, call))))
	if match == nil {
		return 1
	}
	count, _ := strconv.Atoi(match[1])
	if count == 0 && !s.names[calledName(call)] && !strings.Contains(s.typeComplaint(call.Fun), "type func") {
		return 1 // a conversion
	}
	return count
}

// typeComplaint returns a message that names the type of an expression.
func (s *Session) typeComplaint(e ast.Expr) string {
	here := at(e.Pos())
	return fmt.Sprint(s.probe(here.assign([]string{"_unlike"}, token.ASSIGN, e)))
}

// hasStaleType reports whether a variable's type may be an earlier declaration
// of one of the notebook's types, which yaegi would not tell from the present one.
func (s *Session) hasStaleType(here at, name string) bool {
	return !s.current[name] && strings.Contains(s.typeComplaint(here.name(name)), "main.")
}

// typeOf returns the type of a declared name, or nil.
func (s *Session) typeOf(name string) (t reflect.Type) {
	defer func() { _ = recover() }() // yaegi panics on a function that failed to compile
	if value, err := s.interp.Eval(name); err == nil && value.IsValid() {
		return value.Type()
	}
	return nil
}
