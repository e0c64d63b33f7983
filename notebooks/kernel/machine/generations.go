package machine

import (
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"
)

// generations follows the types whose methods have changed. The runtime remembers
// for good which interfaces a type implements, so a type that gains a method must
// be made anew. Its values stay where they are, and are given the new type.
type generations struct {
	newest  sync.Map // Shape → reflect.Type
	shapes  sync.Map // reflect.Type → Shape
	any     atomic.Bool
	pending bool // values in interfaces have yet to be given their new types
}

func (g *generations) succeed(shape Shape, rt reflect.Type) {
	g.shapes.Store(rt, shape)
	if earlier, ok := g.newest.Swap(shape, rt); ok && earlier != rt {
		g.any.Store(true)
		g.pending = true
	}
}

// current returns the newest generation of a type.
func (g *generations) current(t reflect.Type) reflect.Type {
	if !g.any.Load() {
		return t
	}
	if shape, ok := g.shapes.Load(t); ok {
		newest, _ := g.newest.Load(shape)
		return newest.(reflect.Type)
	}
	if t.Name() != "" {
		return t
	}
	switch t.Kind() {
	case reflect.Pointer:
		return reflect.PointerTo(g.current(t.Elem()))
	case reflect.Slice:
		return reflect.SliceOf(g.current(t.Elem()))
	case reflect.Array:
		return reflect.ArrayOf(t.Len(), g.current(t.Elem()))
	case reflect.Chan:
		return reflect.ChanOf(t.ChanDir(), g.current(t.Elem()))
	case reflect.Map:
		return reflect.MapOf(g.current(t.Key()), g.current(t.Elem()))
	}
	return t
}

// retype returns a value as another type of the same shape.
func retype(v reflect.Value, t reflect.Type) reflect.Value {
	switch {
	case !v.IsValid():
		return reflect.Zero(t)
	case v.Type() == t || t.Kind() == reflect.Interface:
		return v
	}
	return reflect.NewAt(t, addressable(v).Addr().UnsafePointer()).Elem()
}

func addressable(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// Refresh gives their new methods to the values that variables hold in interfaces.
func (m *Machine) Refresh(variables []*Variable) {
	if !m.loader.pending {
		return
	}
	m.loader.pending = false
	r := refresher{&m.loader.generations, map[place]bool{}, nil}
	for _, v := range variables {
		if pointer := v.pointer.Load(); pointer != nil {
			r.visit(*pointer)
		}
	}
	for len(r.queue) > 0 { // a long list would overflow the stack
		next := r.queue[0]
		r.queue = r.queue[1:]
		r.visit(next)
	}
}

type place struct {
	address unsafe.Pointer
	length  int
	t       reflect.Type
}

type refresher struct {
	*generations
	seen  map[place]bool
	queue []reflect.Value
}

func (r *refresher) firstVisit(v reflect.Value, length int) bool {
	at := place{v.UnsafePointer(), length, v.Type()}
	first := !v.IsNil() && !r.seen[at]
	r.seen[at] = true
	return first
}

// visit updates what v holds, and reports whether v itself has changed.
func (r *refresher) visit(v reflect.Value) (changed bool) {
	switch v.Kind() {
	case reflect.Pointer:
		if r.firstVisit(v, 0) && mayHoldInterface(v.Type().Elem()) {
			r.queue = append(r.queue, v.Elem())
		}
	case reflect.Interface:
		if !v.IsNil() {
			held := addressable(v.Elem())
			t := r.current(held.Type())
			if changed = (r.visit(held) || t != held.Type()) && t.Implements(v.Type()); changed {
				v.Set(retype(held, t))
			}
		}
	case reflect.Struct:
		for i := range v.NumField() {
			field := v.Field(i)
			changed = r.visit(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()) || changed
		}
	case reflect.Array, reflect.Slice:
		if mayHoldInterface(v.Type().Elem()) && (v.Kind() == reflect.Array || r.firstVisit(v, v.Len())) {
			for i := range v.Len() {
				changed = r.visit(v.Index(i)) || changed
			}
		}
	case reflect.Map:
		if (mayHoldInterface(v.Type().Key()) || mayHoldInterface(v.Type().Elem())) && r.firstVisit(v, 0) {
			r.visitMap(v)
		}
	}
	return changed
}

func (r *refresher) visitMap(m reflect.Value) {
	for _, earlier := range m.MapKeys() {
		held := m.MapIndex(earlier)
		if !held.IsValid() { // NaN
			continue
		}
		key, value := addressable(earlier), addressable(held)
		if keyChanged := r.visit(key); r.visit(value) || keyChanged {
			m.SetMapIndex(earlier, reflect.Value{})
			m.SetMapIndex(key, value)
		}
	}
}

// mayHoldInterface also keeps the walk out of the runtime's and the network's own data.
func mayHoldInterface(t reflect.Type) bool {
	switch t.PkgPath() {
	case "reflect", "runtime", "os", "net", "net/http", "time", "internal/abi", "internal/poll":
		return false
	}
	return t.Kind() >= reflect.Array && t.Kind() != reflect.String
}
