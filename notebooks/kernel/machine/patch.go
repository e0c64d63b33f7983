package machine

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/goplus/ixgo"
	"golang.org/x/tools/go/ssa"
)

// hook is Go code that runs as an instruction of an interpreted function.
type hook func(call)

// All hooks go through one function that ixgo calls without reflection.
var hookPackage = &ssa.Package{Pkg: types.NewPackage("goplus/hook", "hook")}

func init() {
	path := hookPackage.Pkg.Path()
	ixgo.RegisterPackage(&ixgo.Package{Name: "hook", Path: path, Funcs: map[string]reflect.Value{"Run": reflect.ValueOf(func() {})}})
	ixgo.RegisterDirectCalls(path, map[string]ixgo.DirectCallAdapter{
		"Run": func(c ixgo.DirectCallContext) { ixgo.DirectCallArg[hook](c, 0)(callOf(c)) },
	})
}

// patches puts hooks into the functions of a program.
type patches struct {
	*Program
	run, poll *ssa.Function
	block     *ssa.BasicBlock // of the function that is being patched
	hooks     []string        // the names under which ixgo finds them while it compiles
	pointers  map[*ssa.Global]*ssa.Function
	later     []func() // what needs the interpreter
	methods   *methodSets
}

var (
	noResult    = types.NewTuple()
	noSignature = types.NewSignatureType(nil, nil, nil, nil, nil, false)
)

func (p *Program) patch(functions []*ssa.Function) *patches {
	ps := &patches{Program: p, run: p.code.Prog.NewFunction("Run", noSignature, "hook"), pointers: map[*ssa.Global]*ssa.Function{}}
	ps.run.Pkg = hookPackage
	routines := p.machine.routines
	ps.poll = ps.define(func(call) { routines.poll() })
	for _, f := range functions {
		ps.block = f.Blocks[0]
		start := append([]ssa.Instruction{ps.call(ps.entry(f), noResult, f.Pos())}, ps.bindVariables(f)...)
		replaced := map[ssa.Value]ssa.Value{}
		for _, block := range f.Blocks {
			ps.patchBlock(block, replaced)
		}
		eachOperand(f, func(operand *ssa.Value) {
			if value, ok := replaced[*operand]; ok {
				*operand = value
			}
		})
		f.Blocks[0].Instrs = append(start, f.Blocks[0].Instrs...)
	}
	return ps
}

func eachOperand(f *ssa.Function, visit func(*ssa.Value)) {
	var operands []*ssa.Value
	for _, block := range f.Blocks {
		for _, instruction := range block.Instrs {
			operands = instruction.Operands(operands[:0])
			for _, operand := range operands {
				visit(operand)
			}
		}
	}
}

func (ps *patches) define(h hook) *ssa.Function {
	name := fmt.Sprint("hook ", len(ps.hooks))
	ps.hooks = append(ps.hooks, name)
	ps.machine.context.RegisterExternal(name, h)
	return ps.code.Prog.NewFunction(name, noSignature, "hook")
}

func (ps *patches) call(hook *ssa.Function, result types.Type, pos token.Pos, args ...ssa.Value) *ssa.Call {
	return newCall(ps.block, ps.run, result, pos, append([]ssa.Value{hook}, args...))
}

// bind does what had to wait for the interpreter.
func (ps *patches) bind() {
	ps.methods = methodSetsOf(ps.interp)
	for name, v := range ps.Variables {
		t := ps.reflectType(ps.Package.Scope().Lookup(name).Type())
		if v.pointer.IsValid() {
			v.pointer = reflect.NewAt(t, v.pointer.UnsafePointer())
		} else {
			v.pointer = reflect.New(t)
		}
	}
	for _, do := range ps.later {
		do()
	}
}

func (ps *patches) forget() {
	for _, name := range ps.hooks {
		ps.machine.context.RegisterExternal(name, nil)
	}
}

// bindVariables points a function to the lasting variables, in place of the interpreter's own.
func (ps *patches) bindVariables(f *ssa.Function) (start []ssa.Instruction) {
	bound := map[*ssa.Global]*ssa.Call{}
	eachOperand(f, func(operand *ssa.Value) {
		global, ok := (*operand).(*ssa.Global)
		if !ok || global.Pkg != ps.code || ps.Variables[global.Name()] == nil {
			return
		}
		if ps.pointers[global] == nil {
			var pointer any
			ps.later = append(ps.later, func() { pointer = ps.Variables[global.Name()].pointer.Interface() })
			ps.pointers[global] = ps.define(func(c call) { c.returns(pointer) })
		}
		if bound[global] == nil {
			bound[global] = ps.call(ps.pointers[global], global.Type(), 1) // ixgo takes a call without an early position for part of a range clause
			start = append(start, bound[global])
		}
		*operand = bound[global]
	})
	return start
}

func (ps *patches) patchBlock(block *ssa.BasicBlock, replaced map[ssa.Value]ssa.Value) {
	loops := slices.ContainsFunc(block.Succs, func(next *ssa.BasicBlock) bool { return next.Index <= block.Index })
	var patched []ssa.Instruction
	for i, instruction := range block.Instrs {
		if loops && i == len(block.Instrs)-1 {
			patched = append(patched, ps.call(ps.poll, noResult, token.NoPos))
		}
		patched = append(patched, ps.patchInstruction(instruction, replaced)...)
	}
	block.Instrs = patched
}

// patchInstruction returns what is to stand for an instruction.
func (ps *patches) patchInstruction(instruction ssa.Instruction, replaced map[ssa.Value]ssa.Value) []ssa.Instruction {
	routines, pos := ps.machine.routines, instruction.Pos()
	switch in := instruction.(type) {
	case *ssa.Go:
		return ps.spawn(in)
	case *ssa.Defer:
		return append(ps.findReceiver(&in.Call), in)
	case *ssa.Call:
		patched := ps.findReceiver(&in.Call)
		if _, builtin := in.Call.Value.(*ssa.Builtin); !builtin && !in.Call.IsInvoke() && in.Call.StaticCallee() == nil {
			patched = append(patched, ps.call(ps.define(refuseNil), noResult, pos, in.Call.Value))
		}
		patched = append(patched, in)
		if mayWait(&in.Call) {
			patched = append(patched, ps.call(ps.poll, noResult, token.NoPos))
		}
		return patched
	case *ssa.Send:
		return []ssa.Instruction{ps.call(ps.define(routines.send), noResult, pos, in.Chan, in.X)}
	case *ssa.UnOp:
		if in.Op == token.ARROW {
			receive := ps.call(ps.define(routines.receiver(in.CommaOk)), in.Type(), pos, in.X)
			replaced[in] = receive
			return []ssa.Instruction{receive}
		}
	case *ssa.Select:
		if in.Blocking {
			stop := ps.call(ps.define(func(c call) { c.returns(routines.stopSignal()) }), stopType, pos)
			in.States = append(in.States, &ssa.SelectState{Dir: types.RecvOnly, Chan: stop})
			return []ssa.Instruction{stop, in, ps.call(ps.poll, noResult, token.NoPos)}
		}
	case *ssa.Store:
		switch in.Addr.(type) {
		case *ssa.Alloc, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Global, *ssa.FreeVar:
		default:
			return []ssa.Instruction{ps.call(ps.define(refuseNil), noResult, pos, in.Addr), in}
		}
	case *ssa.FieldAddr:
		return append([]ssa.Instruction{in}, ps.ownInterfaces(in, in.Type().Underlying().(*types.Pointer).Elem())...)
	case *ssa.Field:
		return append([]ssa.Instruction{in}, ps.ownInterfaces(in, in.Type())...)
	case *ssa.Panic:
		return []ssa.Instruction{ps.call(ps.define(refuseNilPanic), noResult, pos, in.X), in}
	case *ssa.TypeAssert:
		return ps.assertExactly(in)
	case *ssa.MakeInterface:
		return ps.makeCurrent(in)
	}
	return []ssa.Instruction{instruction}
}

const errNil = ixgo.RuntimeError("invalid memory address or nil pointer dereference")

// refuseNil panics as Go does, where ixgo would leave it to package reflect.
func refuseNil(c call) {
	if reflect.ValueOf(c.arg(0)).IsNil() {
		panic(errNil)
	}
}

// refuseNilPanic keeps panic(nil) from looking to recover like no panic.
func refuseNilPanic(c call) {
	if c.arg(0) == nil {
		panic(ixgo.PanicError{Value: new(runtime.PanicNilError)})
	}
}

var stopType = types.NewChan(types.SendRecv, types.NewStruct(nil, nil))

// mayWait reports whether a call may be long in compiled code, so that its
// goroutine should end when it comes back, if it has been stopped meanwhile.
// One that has just got a lock must go on, to release it.
func mayWait(c *ssa.CallCommon) bool {
	if f, ok := c.Value.(*ssa.Function); ok {
		return f.Blocks == nil && !strings.HasSuffix(f.Name(), "Lock")
	}
	return c.IsInvoke() && !strings.HasSuffix(c.Method.Name(), "Lock")
}
