package machine

import (
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/goplus/ixgo"
	"golang.org/x/tools/go/ssa"
)

// frame has the layout of an [ixgo.Frame]: one call of an interpreted function.
// Where compiled code makes the call, the caller is a frame without a function.
type frame struct {
	pfn            unsafe.Pointer
	caller, callee *frame
	_defer, _panic unsafe.Pointer
	block          *ssa.BasicBlock
	stack          []any // the results, then the arguments
	phiVals        []any
	ipc, pred      int32
	deferid        uint64 // not 0 while it, or a caller, runs its deferred calls
}

// call has the layout of an [ixgo.DirectCallContext].
type call struct {
	frame  *frame
	result int
	args   []int
}

func callOf(c ixgo.DirectCallContext) call { return *(*call)(unsafe.Pointer(&c)) }

// arg does not count the first argument, which is the hook itself.
func (c call) arg(i int) any       { return c.frame.stack[c.args[i+1]] }
func (c call) setArg(i int, v any) { c.frame.stack[c.args[i+1]] = v }
func (c call) returns(v any)       { c.frame.stack[c.result] = v }

// finish makes the function return the results that are on its stack.
func (f *frame) finish() { f.ipc = -1 }

// position returns where in the source a frame stands.
func (f *frame) position() token.Pos {
	function := field[any]((*ixgo.Frame)(unsafe.Pointer(f)), "pfn").(interface{ PosForPC(int) token.Pos })
	for pc := int(f.ipc) - 1; pc >= 0; pc-- {
		if pos := function.PosForPC(pc); pos.IsValid() {
			return pos
		}
	}
	return f.block.Parent().Pos()
}

// unexported returns a field of the struct that owner points to.
func unexported(owner any, name string) reflect.Value {
	v := reflect.ValueOf(owner).Elem().FieldByName(name)
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}

func field[T any](owner any, name string) T { return unexported(owner, name).Interface().(T) }

func typeRecord(interp *ixgo.Interp) *ixgo.TypesRecord {
	return field[*ixgo.TypesRecord](interp, "record")
}

// numberLocalTypes does for a unit what ixgo does for the packages that it checks
// itself: it tells apart, by their numbers, the types of a generic function's instances.
func numberLocalTypes(context *ixgo.Context, u Unit) (restore func()) {
	var local []*types.Named
	for _, object := range u.Info.Defs {
		if name, ok := object.(*types.TypeName); ok && name.Parent() != u.Package.Scope() {
			if named, ok := name.Type().(*types.Named); ok && !name.IsAlias() {
				local = append(local, named)
			}
		}
	}
	slices.SortFunc(local, func(a, b *types.Named) int { return int(a.Obj().Pos() - b.Obj().Pos()) })
	table := unexported(context, "nestedMap").Addr().Interface().(*map[*types.Named]int)
	earlier := *table
	*table = maps.Clone(earlier)
	for i, named := range local {
		(*table)[named] = i + 1
	}
	return func() { *table = earlier }
}

// methodSets are an interpreter's own methods. It takes a type that is not
// listed for a compiled one, and crashes if it is not.
type methodSets = map[reflect.Type]map[string]*ssa.Function

func methodSetsOf(interp *ixgo.Interp) *methodSets {
	return unexported(interp, "msets").Addr().Interface().(*methodSets)
}

var methodSetsMutex sync.Mutex

// introduce lists a type, in a copy, since other goroutines read the table without a lock.
func introduce(sets *methodSets, t reflect.Type) {
	if _, ok := (*sets)[t]; !ok {
		methodSetsMutex.Lock()
		defer methodSetsMutex.Unlock()
		more := maps.Clone(*sets)
		more[t] = nil
		*sets = more
	}
}

// dropForeignMethods leaves the methods of types that cells have since replaced to reflection.
func dropForeignMethods(interp *ixgo.Interp) {
	for _, methods := range *methodSetsOf(interp) {
		maps.DeleteFunc(methods, func(_ string, f *ssa.Function) bool { return f == nil || f.Blocks == nil })
	}
}

// newCall returns an instruction that package ssa gives no way to make.
func newCall(block *ssa.BasicBlock, function ssa.Value, result types.Type, pos token.Pos, args []ssa.Value) *ssa.Call {
	instruction := &ssa.Call{Call: ssa.CallCommon{Value: function, Args: args}}
	unexported(instruction, "typ").Set(reflect.ValueOf(result))
	unexported(instruction, "block").Set(reflect.ValueOf(block))
	unexported(&instruction.Call, "pos").SetInt(int64(pos))
	return instruction
}

// pointerTo returns the address of a variable, with the type of another pointer. Reflection would slow down every call.
func pointerTo(v *Variable, typed any) any {
	(*[2]unsafe.Pointer)(unsafe.Pointer(&typed))[1] = v.pointer.Load().UnsafePointer()
	return typed
}

// heldDirectly reports whether an interface holds a value of t itself, and not a pointer to it.
func heldDirectly(t reflect.Type) bool {
	zero := reflect.Zero(t).Interface()
	return (*[2]unsafe.Pointer)(unsafe.Pointer(&zero))[1] == nil
}
