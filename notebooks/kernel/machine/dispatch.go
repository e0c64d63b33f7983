package machine

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/goplus/reflectx"
	"golang.org/x/tools/go/ssa"
)

// slot holds the newest revision of a function or method.
type slot = atomic.Pointer[revision]

type revision struct {
	number  int
	in, out []reflect.Type // in starts with the receiver
	call    func([]reflect.Value) []reflect.Value
}

// entry returns the hook that a function starts with.
func (ps *patches) entry(f *ssa.Function) hook {
	routines, recovers := ps.machine.routines, callsRecover(f)
	newest, own := ps.revise(f)
	return func(c call) {
		routines.enter(c.frame, recovers)
		if newest != nil {
			if successor := newest.Load(); successor != nil && successor.number > own.number {
				forward(c.frame, own, successor)
			}
		}
	}
}

func callsRecover(f *ssa.Function) bool {
	for _, operand := range operands(f) {
		if builtin, ok := (*operand).(*ssa.Builtin); ok && builtin.Name() == "recover" {
			return true
		}
	}
	return false
}

// revise makes a cell's function the newest of its name and signature.
func (ps *patches) revise(f *ssa.Function) (*slot, *revision) {
	number, declared := ps.Revisions[f.Pos()]
	key, literal := ps.Literals[f.Pos()]
	if !declared || f.Syntax() == nil || f.Parent() != nil && !literal {
		return nil, nil
	}
	if !literal {
		key = f.Object().Name()
	}
	all := slices.Concat(f.TypeArgs(), []types.Type{f.Signature})
	if receiver := f.Signature.Recv(); receiver != nil {
		all = append(all, receiver.Type())
	}
	for _, t := range all {
		shape, lasting := fingerprint(t, false)
		if !lasting {
			return nil, nil
		}
		key += string(shape[:])
	}
	if ps.machine.functions[key] == nil {
		ps.machine.functions[key] = new(slot)
	}
	newest, own := ps.machine.functions[key], &revision{number: number}
	if f.Signature.Recv() == nil {
		ps.code.Members["function "+key] = f // instances of generic functions have no name
	}
	ps.later = append(ps.later, func() {
		ps.describe(f, "function "+key, own)
		if literal && f.Parent() == nil {
			ps.updates = append(ps.updates, func() { newest.Store(own) })
		} else {
			newest.Store(own)
		}
	})
	return newest, own
}

func (ps *patches) describe(f *ssa.Function, member string, r *revision) {
	for _, parameter := range f.Params {
		r.in = append(r.in, ps.reflectType(parameter.Type()))
	}
	signature := ps.reflectType(f.Signature)
	r.out = slices.Collect(signature.Outs())
	if f.Signature.Recv() != nil {
		r.call = ps.interp.FindMethod(signature, f.Object().(*types.Func))
	} else {
		function, _ := ps.interp.GetFunc(member)
		r.call = caller(reflect.ValueOf(function))
	}
}

// caller calls as SSA does, with any variadic arguments in one slice.
func caller(function reflect.Value) func([]reflect.Value) []reflect.Value {
	if function.Type().IsVariadic() {
		return function.CallSlice
	}
	return function.Call
}

// forward has a function's successor do its work.
func forward(f *frame, own, successor *revision) {
	args := make([]reflect.Value, len(own.in))
	for i := range args {
		args[i] = retype(reflect.ValueOf(f.stack[len(own.out)+i]), successor.in[i])
	}
	f.deferid = 0 // so that the successor recovers in its place
	for i, result := range successor.call(args) {
		f.stack[i] = retype(result, own.out[i]).Interface()
	}
	f.finish()
}

// spawn replaces a go statement with one whose goroutine can be stopped, and may panic.
func (ps *patches) spawn(in *ssa.Go) []ssa.Instruction {
	if _, builtin := in.Call.Value.(*ssa.Builtin); builtin {
		return []ssa.Instruction{in}
	}
	machine, count, callee := ps.machine, len(in.Call.Args), ps.calleeOf(&in.Call)
	start := func(c call) {
		function, args := callee(c.arg(0))
		for i := range count {
			args = append(args, retype(reflect.ValueOf(c.arg(i+1)), function.in[len(args)]))
		}
		go machine.routines.guarded(func() { function.call(args) })()
	}
	return []ssa.Instruction{ps.call(start, noResult, in.Pos(), append([]ssa.Value{in.Call.Value}, in.Call.Args...)...)}
}

// calleeOf returns what finds the function of a call from its value, and the receiver if that is an interface.
func (ps *patches) calleeOf(c *ssa.CallCommon) func(any) (revision, []reflect.Value) {
	compiled := func(function reflect.Value) revision {
		return revision{in: slices.Collect(function.Type().Ins()), call: caller(function)}
	}
	if method := c.Method; method != nil {
		return func(x any) (revision, []reflect.Value) {
			if x == nil {
				panic(errNil)
			}
			receiver := reflect.ValueOf(ps.machine.loader.receiver(x, method))
			found, _ := reflectx.MethodByName(receiver.Type(), method.Name())
			return compiled(found.Func), []reflect.Value{receiver}
		}
	}
	if f, ok := c.Value.(*ssa.Function); ok && f.Blocks != nil && f.Signature.Recv() != nil { // as a value, it would lack its receiver
		var method revision
		ps.later = append(ps.later, func() { ps.describe(f, "", &method) })
		return func(any) (revision, []reflect.Value) { return method, nil }
	}
	return func(x any) (revision, []reflect.Value) { return compiled(reflect.ValueOf(x)), nil }
}

// findReceiver lets the value in an interface be of a type that another program has made.
func (ps *patches) findReceiver(c *ssa.CallCommon) []ssa.Instruction {
	method := c.Method
	if method == nil {
		return nil
	}
	exported := method.Exported()
	find := ps.call(func(c call) {
		x := c.arg(0)
		if x == nil {
			panic(errNil)
		}
		if !exported && (*ps.methods)[reflect.TypeOf(x)][method.Name()] == nil {
			x = ps.machine.loader.receiver(x, method)
		}
		if _, special := x.(reflect.Type); !special { // ixgo replaces some of its methods
			introduce(ps.methods, reflect.TypeOf(x))
		}
		c.returns(x)
	}, c.Value.Type(), c.Pos(), c.Value)
	c.Value = find
	return []ssa.Instruction{find}
}

// anotherType stands in for a value that ixgo would wrongly let pass an assertion.
type anotherType struct{ _ [0]func() }

// assertExactly mends x.(T), which in ixgo holds wherever x could be assigned to
// a T, and lets it hold for every generation of T.
func (ps *patches) assertExactly(in *ssa.TypeAssert) []ssa.Instruction {
	if _, basic := in.AssertedType.(*types.Basic); basic || types.IsInterface(in.AssertedType) {
		return []ssa.Instruction{in}
	}
	loader := ps.machine.loader
	check := ps.call(func(c call) {
		x, want := c.arg(0), reflect.TypeOf(c.arg(1)).Elem()
		switch got := reflect.TypeOf(x); {
		case got == nil || got == want:
		case loader.current(got) == loader.current(want):
			x = retype(reflect.ValueOf(x), want).Interface()
		case got.AssignableTo(want):
			x = anotherType{}
		}
		c.returns(x)
	}, in.X.Type(), in.Pos(), in.X, ssa.NewConst(nil, types.NewPointer(in.AssertedType)))
	in.X = check
	return []ssa.Instruction{check, in}
}

// makeCurrent gives a value that goes into an interface its type's newest methods.
func (ps *patches) makeCurrent(in *ssa.MakeInterface) (patched []ssa.Instruction) {
	_, isStruct := in.X.Type().Underlying().(*types.Struct)
	if _, constant := in.X.(*ssa.Const); constant && isStruct {
		// ixgo would convert it while it compiles, before mendOneWordStruct.
		same := ps.call(func(c call) { c.returns(c.arg(0)) }, in.X.Type(), token.NoPos, in.X)
		in.X, patched = same, append(patched, same)
	}
	patched = append(patched, in)
	if loader := ps.machine.loader; len(CellTypes(in.X.Type())) > 0 {
		patched = append(patched, ps.call(func(c call) {
			if t := reflect.TypeOf(c.arg(0)); loader.current(t) != t {
				c.setArg(0, retype(reflect.ValueOf(c.arg(0)), loader.current(t)).Interface())
			}
		}, noResult, token.NoPos, in))
	}
	return patched
}

// ownInterfaces gives a field such as []interface{ Len() int } the type that this program
// has for it: each program makes its unnamed interfaces anew, while the struct lasts.
func (ps *patches) ownInterfaces(field ssa.Value, t types.Type) []ssa.Instruction {
	unnamed := false
	Spell(t, func(t types.Type) (string, bool) {
		methods, ok := t.(*types.Interface)
		unnamed = unnamed || ok && methods.NumMethods() > 0
		_, named := t.(*types.Named)
		return "", named
	})
	if !unnamed || types.IsInterface(t) || keyedByInterface(t) {
		return nil
	}
	return []ssa.Instruction{ps.call(func(c call) {
		c.setArg(0, retype(reflect.ValueOf(c.arg(0)), reflect.TypeOf(c.arg(1)).Elem()).Interface())
	}, noResult, token.NoPos, field, ssa.NewConst(nil, types.NewPointer(field.Type())))}
}

// keyedByInterface finds the maps that would miss their keys under another type.
func keyedByInterface(t types.Type) bool {
	m, ok := t.(*types.Map)
	if ok {
		_, ok = types.Unalias(m.Key()).(*types.Interface)
	}
	return ok
}
