package machine

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"
)

// reached lists the interpreted functions and types that a package can come to.
type reached struct {
	functions []*ssa.Function
	named     []*types.Named
	embedding []*types.Struct // the unnamed ones that have methods

	code       *ssa.Package
	isCompiled func(*types.Package) bool
	seen       map[*ssa.Function]bool
	seenTypes  typeutil.Map
}

func reach(code *ssa.Package, isCompiled func(*types.Package) bool) *reached {
	r := &reached{code: code, isCompiled: isCompiled, seen: map[*ssa.Function]bool{}}
	for _, member := range code.Members {
		if function, ok := member.(*ssa.Function); ok {
			r.function(function)
		} else if generic, ok := member.Type().(interface{ TypeParams() *types.TypeParamList }); !ok || generic.TypeParams() == nil {
			r.typ(member.Type())
		}
	}
	return r
}

func (r *reached) function(f *ssa.Function) {
	if f == nil || r.seen[f] || f.TypeParams().Len() > len(f.TypeArgs()) {
		return
	}
	r.seen[f] = true
	if f.Blocks == nil {
		if f.Pkg == nil { // a method of a package that was not created: ixgo looks for it only if it has one
			f.Pkg = hookPackage
		}
		return
	}
	r.functions = append(r.functions, f)
	r.typ(f.Signature)
	for _, block := range f.Blocks {
		for _, instruction := range block.Instrs {
			if value, ok := instruction.(ssa.Value); ok {
				r.typ(value.Type())
			}
		}
	}
	for _, operand := range operands(f) {
		switch operand := (*operand).(type) {
		case *ssa.Function:
			r.function(operand)
		case *ssa.Const, *ssa.Global:
			r.typ(operand.Type())
		}
	}
}

func (r *reached) typ(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if !r.isCompiled(t.Obj().Pkg()) && r.seenTypes.Set(t, true) == nil {
			r.namedType(t)
		}
	case *types.Map:
		r.typ(t.Key())
		r.typ(t.Elem())
	case interface{ Elem() types.Type }:
		r.typ(t.Elem())
	case *types.Struct:
		if r.seenTypes.Set(t, true) == nil {
			r.fields(t)
			if r.methods(t) > 0 {
				r.embedding = append(r.embedding, t)
			}
		}
	case *types.Interface:
		for method := range t.Methods() {
			r.typ(method.Type())
		}
	case *types.Signature:
		r.typ(t.Params())
		r.typ(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			r.typ(v.Type())
		}
	}
}

func (r *reached) namedType(t *types.Named) {
	if constraint, ok := t.Underlying().(*types.Interface); ok && !constraint.IsMethodSet() {
		return
	}
	r.named = append(r.named, t)
	for argument := range t.TypeArgs().Types() {
		r.typ(argument)
	}
	if fields, ok := t.Underlying().(*types.Struct); ok {
		r.fields(fields)
	} else {
		r.typ(t.Underlying())
	}
	// A library's types were made, with their methods, when it was loaded.
	if !types.IsInterface(t) && (t.Obj().Pkg().Path() == r.code.Pkg.Path() || t.TypeArgs() != nil) {
		r.methods(t)
	}
}

func (r *reached) fields(t *types.Struct) {
	for field := range t.Fields() {
		r.typ(field.Type())
	}
}

func (r *reached) methods(t types.Type) (count int) {
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range r.code.Prog.MethodSets.MethodSet(receiver).Methods() {
			if method.Obj().Exported() || !r.isCompiled(method.Obj().Pkg()) { // the linker drops the others
				r.function(r.code.Prog.MethodValue(method))
				count++
			}
		}
	}
	return count
}

func (r *reached) instances() (all []Instance) {
	for _, f := range r.functions {
		if f.TypeArgs() != nil && f.Object() != nil && f.Object().Parent() == r.code.Pkg.Scope() {
			all = append(all, Instance{f.Object().Name(), f.TypeArgs(), false})
		}
	}
	for _, t := range r.named {
		if t.TypeArgs() != nil && t.Origin().Obj().Parent() == r.code.Pkg.Scope() {
			all = append(all, Instance{t.Obj().Name(), slices.Collect(t.TypeArgs().Types()), true})
		}
	}
	return all
}

// force makes ixgo compile every method, since a later program may need it, and
// make every type before it enters a generic function, whose type arguments it
// would put into the type's name.
func (r *reached) force() {
	for i, named := range r.named {
		if _, lasting := fingerprint(named, false); lasting {
			name, parameters := fmt.Sprint("type ", i), types.NewTuple(types.NewParam(token.NoPos, nil, "", named))
			r.code.Members[name] = r.code.Prog.NewFunction(name, types.NewSignatureType(nil, nil, nil, parameters, nil, false), name)
		}
	}
	for i, f := range r.functions {
		if receiver := f.Signature.Recv(); receiver != nil {
			if _, lasting := fingerprint(receiver.Type(), false); lasting {
				r.code.Members[fmt.Sprint("method ", i)] = f
			}
		}
	}
}
