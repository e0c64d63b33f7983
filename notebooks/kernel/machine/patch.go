package machine

import (
	"fmt"
	"go/token"
	"go/types"
	"iter"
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
	run     *ssa.Function
	block   *ssa.BasicBlock         // of the function that is being patched
	hooks   []string                // the names under which ixgo finds them while it compiles
	bound   map[ssa.Value]*Variable // by the calls that return their addresses
	later   []func()                // what needs the interpreter
	methods *methodSets
}

var (
	noResult    = types.NewTuple()
	noSignature = types.NewSignatureType(nil, nil, nil, nil, nil, false)
)

func (p *Program) patch(functions []*ssa.Function) *patches {
	ps := &patches{Program: p, run: p.code.Prog.NewFunction("Run", noSignature, "hook"), bound: map[ssa.Value]*Variable{}}
	ps.run.Pkg = hookPackage
	for _, f := range functions {
		ps.block = f.Blocks[0]
		start := append([]ssa.Instruction{ps.call(ps.entry(f), noResult, f.Pos())}, ps.bindVariables(f)...)
		replaced := map[ssa.Value]ssa.Value{}
		for _, block := range f.Blocks {
			ps.patchBlock(block, replaced)
		}
		for _, operand := range operands(f) {
			if value, ok := replaced[*operand]; ok {
				*operand = value
			}
		}
		f.Blocks[0].Instrs = append(start, f.Blocks[0].Instrs...)
	}
	return ps
}

// operands yields the operands of a function, each with its instruction.
func operands(f *ssa.Function) iter.Seq2[ssa.Instruction, *ssa.Value] {
	return func(yield func(ssa.Instruction, *ssa.Value) bool) {
		for _, block := range f.Blocks {
			for _, instruction := range block.Instrs {
				for _, operand := range instruction.Operands(nil) {
					if !yield(instruction, operand) {
						return
					}
				}
			}
		}
	}
}

// call returns an instruction that runs a hook.
func (ps *patches) call(h hook, result types.Type, pos token.Pos, args ...ssa.Value) *ssa.Call {
	name := fmt.Sprint("hook ", len(ps.hooks))
	ps.hooks = append(ps.hooks, name)
	ps.machine.context.RegisterExternal(name, h)
	return newCall(ps.block, ps.run, result, pos, append([]ssa.Value{ps.code.Prog.NewFunction(name, noSignature, "hook")}, args...))
}

func (ps *patches) poll() *ssa.Call {
	routines := ps.machine.routines
	return ps.call(func(call) { routines.poll() }, noResult, token.NoPos)
}

// bind does what had to wait for the interpreter.
func (ps *patches) bind() {
	ps.methods = methodSetsOf(ps.interp)
	ps.allocate()
	for _, do := range ps.later {
		do()
	}
}

func (ps *patches) forget() {
	for _, name := range ps.hooks {
		ps.machine.context.RegisterExternal(name, nil)
	}
}

func (ps *patches) patchBlock(block *ssa.BasicBlock, replaced map[ssa.Value]ssa.Value) {
	loops := slices.ContainsFunc(block.Succs, func(next *ssa.BasicBlock) bool { return next.Index <= block.Index })
	var patched []ssa.Instruction
	for i, instruction := range block.Instrs {
		if loops && i == len(block.Instrs)-1 {
			patched = append(patched, ps.poll())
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
			patched = append(patched, ps.call(refuseNil, noResult, pos, in.Call.Value))
		}
		patched = append(patched, in)
		if mayWait(&in.Call) {
			patched = append(patched, ps.poll())
		}
		return patched
	case *ssa.Send:
		return []ssa.Instruction{ps.call(routines.send, noResult, pos, in.Chan, in.X)}
	case *ssa.UnOp:
		if in.Op == token.ARROW {
			receive := ps.call(routines.receiver(in.CommaOk), in.Type(), pos, in.X)
			replaced[in] = receive
			return []ssa.Instruction{receive}
		}
	case *ssa.Select:
		if in.Blocking {
			stop := ps.call(func(c call) { c.returns(routines.stopSignal()) }, stopType, pos)
			in.States = append(in.States, &ssa.SelectState{Dir: types.RecvOnly, Chan: stop})
			return []ssa.Instruction{stop, in, ps.poll()}
		}
	case *ssa.Store:
		return append(ps.beforeStore(in), in)
	case *ssa.FieldAddr:
		return append([]ssa.Instruction{in}, ps.ownInterfaces(in, in.Type().Underlying().(*types.Pointer).Elem())...)
	case *ssa.Field:
		return append([]ssa.Instruction{in}, ps.ownInterfaces(in, in.Type())...)
	case *ssa.Panic:
		return []ssa.Instruction{ps.call(refuseNilPanic, noResult, pos, in.X), in}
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
