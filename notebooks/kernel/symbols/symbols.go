// Package symbols lists the compiled packages that cells may import, besides the
// standard library. After changing the API of package lab, chart or display, run
//
//	go generate ./notebooks/kernel/symbols
package symbols

import (
	"go/constant"
	"go/token"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/goplus/ixgo"
	"github.com/goplus/reflectx"
)

//go:generate go run ./generate

// Display is the import path of the package that every cell has.
const Display = "github.com/isogloss/isogloss/notebooks/kernel/display"

// members holds a package's exported names: a type as its reflect.Type, a variable
// as its address, and a function or constant as itself, or as [untyped].
type members = map[string]any

// untyped is a constant's kind, and its exact value as go/constant writes it.
type untyped [2]string

// Register makes the packages known to the interpreter. A table is built at its first import.
var Register = sync.OnceFunc(func() {
	for importPath, table := range tables() {
		ixgo.RegisterPackageLazy(importPath, func() *ixgo.Package { return newPackage(importPath, table()) })
	}
})

func tables() map[string]func() members {
	all := isoglossTables()
	maps.Copy(all, gonumTables())
	return all
}

func newPackage(importPath string, table members) *ixgo.Package {
	p := &ixgo.Package{
		Name: path.Base(importPath), Path: importPath, Deps: map[string]string{},
		Interfaces: map[string]reflect.Type{}, NamedTypes: map[string]reflect.Type{}, AliasTypes: map[string]reflect.Type{},
		Vars: map[string]reflect.Value{}, Funcs: map[string]reflect.Value{},
		TypedConsts: map[string]ixgo.TypedConst{}, UntypedConsts: map[string]ixgo.UntypedConst{},
	}
	seen := map[reflect.Type]bool{}
	for name, member := range table {
		t := add(p, name, member)
		findDependencies(p, t, seen)
	}
	return p
}

// add returns the type of the member.
func add(p *ixgo.Package, name string, member any) reflect.Type {
	v := reflect.ValueOf(member)
	t, isType := member.(reflect.Type)
	c, isUntyped := member.(untyped)
	switch {
	case isType && (t.PkgPath() != p.Path || t.Name() != name):
		p.AliasTypes[name] = t
	case isType && t.Kind() == reflect.Interface:
		p.Interfaces[name] = t
	case isType:
		p.NamedTypes[name] = t
	case isUntyped:
		p.UntypedConsts[name] = ixgo.UntypedConst{Typ: "untyped " + c[0], Value: c.value()}
	case v.Kind() == reflect.Func:
		p.Funcs[name], t = v, v.Type()
	case v.Kind() == reflect.Pointer:
		p.Vars[name], t = v, v.Type()
	default:
		p.TypedConsts[name], t = ixgo.TypedConst{Typ: v.Type(), Value: constantOf(v)}, v.Type()
	}
	return t
}

func (c untyped) value() constant.Value {
	switch c[0] {
	case "string":
		return constant.MakeFromLiteral(c[1], token.STRING, 0)
	case "bool":
		return constant.MakeBool(c[1] == "true")
	case "float":
		if numerator, denominator, ok := strings.Cut(c[1], "/"); ok {
			return constant.BinaryOp(untyped{"float", numerator}.value(), token.QUO, untyped{"float", denominator}.value())
		}
		return constant.MakeFromLiteral(c[1], token.FLOAT, 0)
	}
	return constant.MakeFromLiteral(c[1], token.INT, 0)
}

func constantOf(v reflect.Value) constant.Value {
	switch {
	case v.CanInt():
		return constant.MakeInt64(v.Int())
	case v.CanUint():
		return constant.MakeUint64(v.Uint())
	case v.CanFloat():
		return constant.MakeFloat64(v.Float())
	case v.Kind() == reflect.Bool:
		return constant.MakeBool(v.Bool())
	}
	return constant.MakeString(v.String())
}

// findDependencies notes the packages that a type leads to. The interpreter must
// load them first, or it makes two types of one.
func findDependencies(p *ixgo.Package, t reflect.Type, seen map[reflect.Type]bool) {
	if t == nil || seen[t] {
		return
	}
	seen[t] = true
	if from := t.PkgPath(); from != "" && from != p.Path {
		p.Deps[from] = path.Base(from)
	}
	var parts []reflect.Type
	switch t.Kind() {
	case reflect.Map:
		parts = append(parts, t.Key(), t.Elem())
	case reflect.Array, reflect.Chan, reflect.Pointer, reflect.Slice:
		parts = append(parts, t.Elem())
	case reflect.Func:
		parts = slices.AppendSeq(slices.Collect(t.Ins()), t.Outs())
	case reflect.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type)
		}
	case reflect.Interface:
		for method := range t.Methods() {
			parts = append(parts, method.Type)
		}
	}
	if pointer := reflect.PointerTo(t); t.Name() != "" {
		for i := range reflectx.NumMethodX(pointer) {
			parts = append(parts, reflectx.MethodX(pointer, i).Type)
		}
	}
	for _, part := range parts {
		findDependencies(p, part, seen)
	}
}
