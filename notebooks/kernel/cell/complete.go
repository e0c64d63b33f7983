package cell

import (
	"go/token"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

const predeclared = `Display any append bool break byte cap case chan clear close const continue copy default
	defer delete else error false float64 for func go if import int int64 interface len make map max min new nil
	panic range recover return rune select string struct switch true type var`

var (
	lastName     = regexp.MustCompile(`[\pL\pN_]*$`)
	leadingName  = regexp.MustCompile(`^[\pL\pN_]*`)
	importPrefix = regexp.MustCompile(`(?:\bimport\s*\([^)]*|\bimport[ \t]+\w*[ \t]*)"([\w./-]*)$`)
)

// Complete returns what could replace the end of the code before the cursor,
// and the length of that end in bytes. It runs no code.
func (s *Session) Complete(before string) (matches []string, length int) {
	var candidates []string
	prefix := lastName.FindString(before)
	if match := importPrefix.FindStringSubmatch(before); match != nil {
		prefix, candidates = match[1], slices.Collect(maps.Keys(s.packages))
	} else if receiver, ok := strings.CutSuffix(strings.TrimSpace(strings.TrimSuffix(before, prefix)), "."); ok {
		candidates = slices.Collect(maps.Keys(s.members(receiver)))
	} else {
		candidates = slices.Concat(strings.Fields(predeclared), slices.Collect(maps.Keys(s.names)), slices.Collect(maps.Keys(s.imports)))
	}
	matches = slices.DeleteFunc(candidates, func(name string) bool {
		return name == "." || name[0] == '_' || !strings.HasPrefix(name, prefix)
	})
	slices.Sort(matches)
	return slices.Compact(matches), len(prefix)
}

// Inspect returns the name at the cursor with its type, or "". Inside the
// brackets of a call that has just been opened, it describes the function.
func (s *Session) Inspect(before, after string) string {
	code := strings.TrimSuffix(before+leadingName.FindString(after), "(")
	if t := s.resolve(code); t != nil {
		return lastName.FindString(code) + " " + t.String()
	}
	return ""
}

// members returns the types of what may follow the code and a dot.
func (s *Session) members(code string) map[string]reflect.Type {
	members := map[string]reflect.Type{}
	name := lastName.FindString(code)
	if importPath, ok := s.imports[name]; ok && !s.names[name] && !strings.HasSuffix(code, "."+name) {
		for name, value := range s.packages[importPath] {
			members[name] = value.Type()
		}
		return members
	}
	t := s.resolve(code)
	if t == nil {
		return nil
	}
	if t.Kind() == reflect.Interface {
		for method := range t.Methods() {
			members[method.Name] = method.Type
		}
		return members
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	for method, bound := range reflect.New(t).Methods() {
		members[method.Name] = bound.Type()
	}
	if t.Kind() == reflect.Struct {
		for _, field := range reflect.VisibleFields(t) {
			members[field.Name] = field.Type
		}
	}
	maps.DeleteFunc(members, func(name string, _ reflect.Type) bool { return !token.IsExported(name) })
	return members
}

// resolve returns the type of the chain of names and calls that ends the code, or nil.
func (s *Session) resolve(code string) reflect.Type {
	code = strings.TrimSpace(code)
	if strings.HasSuffix(code, ")") {
		if f := s.resolve(beforeArguments(code)); f != nil && f.Kind() == reflect.Func && f.NumOut() > 0 {
			return f.Out(0)
		}
		return nil
	}
	name := lastName.FindString(code)
	if receiver, ok := strings.CutSuffix(strings.TrimSpace(strings.TrimSuffix(code, name)), "."); ok {
		return s.members(receiver)[name]
	}
	if _, declared := s.names[name]; declared {
		return s.typeOf(name)
	}
	return nil
}

// beforeArguments cuts off the brackets that end the code.
func beforeArguments(code string) string {
	for i, depth := len(code)-1, 0; i >= 0; i-- {
		switch code[i] {
		case ')':
			depth++
		case '(':
			if depth--; depth == 0 {
				return code[:i]
			}
		}
	}
	return ""
}
