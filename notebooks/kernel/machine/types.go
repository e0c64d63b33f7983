package machine

import (
	"errors"
	"go/types"
	"reflect"
	"strings"
	"sync"

	"github.com/goplus/ixgo"
	"github.com/goplus/reflectx"
)

// loader tells ixgo which types exist already. Goroutines of earlier cells may
// call it while a later one compiles.
type loader struct {
	ixgo.Loader
	libraries   map[string]*ixgo.Package
	mended      map[*types.Package]bool
	interpreted sync.Map // the set of libraries, as *types.Package
	compiled    sync.Map // types.Type → reflect.Type: what Loader, which has no lock, has answered
	made        sync.Map // fingerprint with methods → reflect.Type
	declared    sync.Map // reflect.Type → types.Type
	generations
}

func newLoader(compiled ixgo.Loader) *loader {
	return &loader{Loader: compiled, libraries: map[string]*ixgo.Package{}, mended: map[*types.Package]bool{}}
}

func (l *loader) isCompiled(pkg *types.Package) bool {
	_, interpreted := l.interpreted.Load(pkg)
	return pkg == nil || !interpreted && pkg.Path() != Main
}

func (l *loader) Installed(path string) (*ixgo.Package, bool) {
	if library, ok := l.libraries[path]; ok {
		return library, true
	}
	return l.Loader.Installed(path)
}

// spareMethods is more than one type needs. ixgo ends the process when none is left.
const spareMethods = 1000

func (l *loader) LookupReflect(t types.Type) (reflect.Type, bool) {
	t = types.Unalias(t)
	if pointer, ok := t.(*types.Pointer); ok {
		element, ok := l.LookupReflect(pointer.Elem())
		if !ok {
			return nil, false
		}
		return reflect.PointerTo(element), true
	}
	if named, ok := t.(*types.Named); !ok || l.isCompiled(named.Obj().Pkg()) {
		return l.lookupCompiled(t)
	}
	if key, lasting := fingerprint(t, true); lasting {
		if rt, ok := l.made.Load(key); ok {
			return rt.(reflect.Type), true
		}
	}
	if _, _, available := ixgo.IcallStat(); available < spareMethods {
		panic(errors.New("there is no room for more methods; restart the kernel"))
	}
	return nil, false
}

func (l *loader) lookupCompiled(t types.Type) (reflect.Type, bool) {
	if rt, ok := l.compiled.Load(t); ok {
		return rt.(reflect.Type), true
	}
	rt, ok := l.Loader.LookupReflect(t)
	if ok {
		l.compiled.Store(t, rt)
	}
	return rt, ok
}

func (l *loader) remember(t types.Type, rt reflect.Type) {
	if key, lasting := fingerprint(t, true); lasting {
		l.made.Store(key, rt)
	}
}

// adopt keeps the types that a program has made, for later ones.
func (l *loader) adopt(p *Program, all *reached) {
	for _, t := range all.embedding {
		l.declared.Store(p.reflectType(t), t)
	}
	for _, named := range all.named {
		if _, lasting := fingerprint(named, false); !lasting {
			continue
		}
		rt := p.reflectType(named)
		if _, known := l.declared.LoadOrStore(rt, named); !known {
			l.remember(named, rt)
			if path, patched := strings.CutSuffix(rt.PkgPath(), "@patch"); patched {
				reflectx.SetTypeName(rt, path, rt.Name())
			}
			mendOneWordStruct(p, named, rt)
		}
		if len(CellTypes(named)) > 0 {
			l.succeed(ShapeOf(named), rt)
		}
	}
}

// mendOneWordStruct registers the methods of a type such as struct{ m map[K]V }
// again. An interface holds such a value itself, not a pointer to it, which
// reflectx allows for only if the field is a pointer: so for a moment it is one.
func mendOneWordStruct(p *Program, named *types.Named, rt reflect.Type) {
	if rt.Kind() != reflect.Struct || rt.NumMethod() == 0 || !heldDirectly(rt) || rt.NumField() == 1 && rt.Field(0).Type.Kind() == reflect.Pointer {
		return
	}
	var methods []reflectx.Method
	for selection := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		object := selection.Obj()
		if !object.Exported() && p.machine.loader.isCompiled(object.Pkg()) {
			continue // the linker drops them
		}
		method, byValue := reflectx.MethodByName(rt, object.Name())
		if !byValue {
			method, _ = reflectx.MethodByName(reflect.PointerTo(rt), object.Name())
		}
		path := ""
		if object.Pkg() != nil {
			path = object.Pkg().Path()
		}
		call := caller(method.Func)
		methods = append(methods, reflectx.MakeMethod(object.Name(), path, !byValue, p.reflectType(object.Type()), call))
	}
	underlying := p.reflectType(named.Underlying())
	reflectx.SetUnderlying(rt, reflect.TypeFor[struct{ P *int }]())
	defer reflectx.SetUnderlying(rt, underlying)
	if err := reflectx.NewContext().SetRawMethods(rt, methods); err != nil {
		panic(err)
	}
}

// receiver follows embedded fields and pointers to the value that declares a method.
func (l *loader) receiver(x any, method *types.Func) any {
	v := reflect.ValueOf(x)
	for v.IsValid() {
		base := v.Type()
		if base.Kind() == reflect.Pointer {
			base = base.Elem()
		}
		t, ok := l.declared.Load(base)
		if !ok {
			return v.Interface()
		}
		_, path, _ := types.LookupFieldOrMethod(t.(types.Type), true, method.Pkg(), method.Name())
		if len(path) < 2 {
			if _, byValue := reflectx.MethodByName(base, method.Name()); byValue && reflect.Indirect(v).IsValid() {
				v = reflect.Indirect(v)
			}
			return v.Interface()
		}
		switch v = reflectx.FieldX(reflect.Indirect(v), path[0]); {
		case v.Kind() == reflect.Interface:
			v = v.Elem()
		case v.Kind() != reflect.Pointer && v.CanAddr():
			v = v.Addr()
		}
	}
	return nil
}
