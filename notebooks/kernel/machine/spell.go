package machine

import (
	"crypto/sha256"
	"fmt"
	"go/types"
	"strconv"
	"strings"
)

// Spell writes a type as Go does, without aliases. It asks name about each part
// first, which must answer for every named type but an instance of a generic one.
func Spell(t types.Type, name func(types.Type) (string, bool)) string {
	t = types.Unalias(t)
	if text, ok := name(t); ok {
		return text
	}
	var parts []string
	switch t := t.(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name() // uint8 for byte
	case *types.Pointer:
		return "*" + Spell(t.Elem(), name)
	case *types.Slice:
		return "[]" + Spell(t.Elem(), name)
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), Spell(t.Elem(), name))
	case *types.Map:
		return "map[" + Spell(t.Key(), name) + "]" + Spell(t.Elem(), name)
	case *types.Chan:
		return [...]string{types.SendRecv: "chan", types.SendOnly: "chan<-", types.RecvOnly: "<-chan"}[t.Dir()] + " (" + Spell(t.Elem(), name) + ")"
	case *types.Signature:
		return "func" + spellList(t.Params(), t.Variadic(), name) + spellList(t.Results(), false, name)
	case *types.Struct:
		for i := range t.NumFields() {
			field := Spell(t.Field(i).Type(), name) + " " + strconv.Quote(t.Tag(i))
			if !t.Field(i).Embedded() {
				field = t.Field(i).Name() + " " + field
			}
			parts = append(parts, field)
		}
		return "struct{" + strings.Join(parts, "; ") + "}"
	case *types.Interface:
		for method := range t.Methods() {
			signature := method.Signature()
			parts = append(parts, method.Name()+spellList(signature.Params(), signature.Variadic(), name)+spellList(signature.Results(), false, name))
		}
		return "interface{" + strings.Join(parts, "; ") + "}"
	case *types.Named:
		for argument := range t.TypeArgs().Types() {
			parts = append(parts, Spell(argument, name))
		}
		return Spell(t.Origin(), name) + "[" + strings.Join(parts, ", ") + "]"
	}
	return t.String()
}

func spellList(list *types.Tuple, variadic bool, name func(types.Type) (string, bool)) string {
	var parts []string
	for v := range list.Variables() {
		if slice, ok := v.Type().(*types.Slice); ok && variadic && len(parts) == list.Len()-1 {
			parts = append(parts, "..."+Spell(slice.Elem(), name))
		} else {
			parts = append(parts, Spell(v.Type(), name))
		}
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// CellTypes returns the types declared in cells that spelling t takes.
func CellTypes(t types.Type) (found []*types.Named) {
	Spell(t, func(t types.Type) (string, bool) {
		named, ok := t.(*types.Named)
		if ok = ok && named.TypeArgs() == nil; ok && isMain(named) {
			found = append(found, named)
		}
		return "", ok
	})
	return found
}

func isMain(t *types.Named) bool { return t.Obj().Pkg() != nil && t.Obj().Pkg().Path() == Main }

// Shape is equal for types that differ at most in the methods that cells gave
// them, whichever cells they were checked for. Their values look alike in memory.
type Shape [sha256.Size]byte

// ShapeOf returns the shape of a type.
func ShapeOf(t types.Type) Shape {
	shape, _ := fingerprint(t, false)
	return shape
}

// fingerprint digests a type's structure. A type that belongs to one instance of a
// generic function has none that lasts.
func fingerprint(t types.Type, withMethods bool) (shape Shape, lasting bool) {
	lasting = true
	seen := map[*types.Named]bool{}
	var name func(types.Type) (string, bool)
	name = func(t types.Type) (string, bool) {
		if parameter, ok := t.(*types.TypeParam); ok {
			return fmt.Sprint("$", parameter.Index()), true
		}
		named, ok := t.(*types.Named)
		if !ok || named.TypeArgs() != nil {
			return "", false
		}
		object := named.Obj()
		text := types.Id(object.Pkg(), "_"+object.Name())
		if object.Pkg() != nil && object.Parent() != object.Pkg().Scope() {
			text += fmt.Sprint("@", object.Pos())
			lasting = lasting && object.Parent() != nil
		}
		if isMain(named) && !seen[named] {
			seen[named] = true
			text += "=" + Spell(named.Underlying(), name)
			if withMethods {
				text += spellMethods(named, name)
			}
		}
		return text, true
	}
	return sha256.Sum256([]byte(Spell(t, name))), lasting
}

// spellMethods relies on cells listing a type's methods in the same order each time.
func spellMethods(named *types.Named, name func(types.Type) (string, bool)) (text string) {
	for method := range named.Methods() {
		_, byPointer := types.Unalias(method.Signature().Recv().Type()).(*types.Pointer)
		text += fmt.Sprintf("<%t %s %s>", byPointer, method.Name(), Spell(method.Type(), name))
	}
	return text
}
