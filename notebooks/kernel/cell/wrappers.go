package cell

import (
	"fmt"
	"reflect"
)

// The methods by which a value renders itself, as in gophernotes.
type (
	htmler     interface{ HTML() string }
	markdowner interface{ Markdown() string }
	svger      interface{ SVG() string }
	pnger      interface{ PNG() []byte }
)

// A type declared in a cell has no methods that compiled code can see. yaegi
// passes its values in wrappers of this shape, with the method in a field.
type (
	htmlWrapper struct {
		IValue any
		WHTML  func() string
	}
	markdownWrapper struct {
		IValue    any
		WMarkdown func() string
	}
	svgWrapper struct {
		IValue any
		WSVG   func() string
	}
	pngWrapper struct {
		IValue any
		WPNG   func() []byte
	}
)

func (w htmlWrapper) HTML() string         { return w.WHTML() }
func (w markdownWrapper) Markdown() string { return w.WMarkdown() }
func (w svgWrapper) SVG() string           { return w.WSVG() }
func (w pngWrapper) PNG() []byte           { return w.WPNG() }

// renderers returns the interfaces that yaegi should try, in order, on a value
// to be shown, and their wrappers under the names by which it looks for them.
func renderers() ([]reflect.Type, map[string]reflect.Value) {
	return []reflect.Type{
			reflect.TypeFor[htmler](), reflect.TypeFor[markdowner](), reflect.TypeFor[svger](), reflect.TypeFor[pnger](),
			reflect.TypeFor[fmt.Stringer](),
		}, map[string]reflect.Value{
			"_htmler":     reflect.ValueOf((*htmlWrapper)(nil)),
			"_markdowner": reflect.ValueOf((*markdownWrapper)(nil)),
			"_svger":      reflect.ValueOf((*svgWrapper)(nil)),
			"_pnger":      reflect.ValueOf((*pngWrapper)(nil)),
		}
}
