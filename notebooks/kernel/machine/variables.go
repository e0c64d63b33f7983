package machine

import (
	"reflect"
	"slices"
	"sync/atomic"

	"golang.org/x/tools/go/ssa"
)

// Variable is memory that outlasts a cell. The zero value has none yet.
type Variable struct {
	pointer   atomic.Pointer[reflect.Value]
	addressed atomic.Bool // some code may keep a pointer into it
}

// VariableAt returns the variable that a pointer points to.
func VariableAt(pointer any) *Variable {
	v := new(Variable)
	v.moveTo(reflect.ValueOf(pointer))
	return v
}

func (v *Variable) moveTo(pointer reflect.Value) { v.pointer.Store(&pointer) }

// renew leaves the memory to the pointers that may lead there, before the variable is defined again.
// Any other variable stays where it is, so that a goroutine that is reading it sees the new value.
func (v *Variable) renew() {
	if v.addressed.Load() {
		v.moveTo(reflect.New(v.pointer.Load().Type().Elem()))
	}
}

// Clear defines a variable again, with its zero value.
func (v *Variable) Clear() {
	v.renew()
	v.pointer.Load().Elem().SetZero()
}

// allocate gives the program's variables their memory, or their types' newest generations.
func (p *Program) allocate() {
	for name, v := range p.Variables {
		t := p.reflectType(p.Package.Scope().Lookup(name).Type())
		if earlier := v.pointer.Load(); earlier != nil {
			v.moveTo(reflect.NewAt(t, earlier.UnsafePointer()))
		} else {
			v.moveTo(reflect.New(t))
		}
	}
}

// bindVariables points a function to the lasting variables, in place of the interpreter's own.
func (ps *patches) bindVariables(f *ssa.Function) (start []ssa.Instruction) {
	bound := map[*Variable]*ssa.Call{}
	for instruction, operand := range operands(f) {
		global, ok := (*operand).(*ssa.Global)
		if !ok || global.Pkg != ps.code || ps.Variables[global.Name()] == nil {
			continue
		}
		v := ps.Variables[global.Name()]
		if mayKeep(instruction, global) {
			v.addressed.Store(true)
		}
		if bound[v] == nil {
			var typed any
			ps.later = append(ps.later, func() { typed = v.pointer.Load().Interface() })
			locate := func(c call) { c.returns(pointerTo(v, typed)) }
			bound[v] = ps.call(locate, global.Type(), 1) // ixgo takes a call without an early position for part of a range clause
			ps.bound[bound[v]] = v
			start = append(start, bound[v])
		}
		*operand = bound[v]
	}
	return start
}

// mayKeep reports whether an instruction does more with a pointer than to read or write through it.
func mayKeep(instruction ssa.Instruction, pointer ssa.Value) bool {
	switch in := instruction.(type) {
	case *ssa.UnOp:
		return false
	case *ssa.Store:
		return in.Val == pointer
	case *ssa.FieldAddr, *ssa.IndexAddr:
		part := in.(ssa.Value)
		return slices.ContainsFunc(*part.Referrers(), func(user ssa.Instruction) bool { return mayKeep(user, part) })
	}
	return true
}

// beforeStore renews the variable that a store defines, or else refuses a nil address.
func (ps *patches) beforeStore(in *ssa.Store) []ssa.Instruction {
	switch in.Addr.(type) {
	case *ssa.Alloc, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Global, *ssa.FreeVar:
		return nil
	}
	v := ps.bound[in.Addr]
	switch {
	case v == nil:
		return []ssa.Instruction{ps.call(refuseNil, noResult, in.Pos(), in.Addr)}
	case !ps.Definitions[in.Pos()]:
		return nil
	}
	return []ssa.Instruction{ps.call(func(c call) {
		v.renew()
		c.setArg(0, pointerTo(v, c.arg(0))) // for the rest of the function too
	}, noResult, in.Pos(), in.Addr)}
}
