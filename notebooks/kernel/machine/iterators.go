package machine

import (
	"context"
	"go/types"
	"strings"
)

// mendIterators lets strings.SplitSeq return an iter.Seq[string]. ixgo learns the
// signatures of compiled code by reflection, which shows it a plain type with
// brackets in its name, and no generic function would accept that.
func (m *Machine) mendIterators(ctx context.Context) error {
	iter, err := m.Import(ctx, "iter")
	if err != nil {
		return err
	}
	for _, pkg := range m.loader.Packages() {
		if !pkg.Complete() || !m.loader.isCompiled(pkg) || m.loader.mended[pkg] {
			continue
		}
		m.loader.mended[pkg] = true
		for _, name := range pkg.Scope().Names() {
			switch t := pkg.Scope().Lookup(name).Type().(type) {
			case *types.Signature:
				m.mendSignature(iter, t)
			case *types.Named:
				methods := t.Methods()
				if declared, ok := t.Underlying().(*types.Interface); ok {
					methods = declared.Methods()
				}
				for method := range methods {
					m.mendSignature(iter, method.Signature())
				}
			}
		}
	}
	return nil
}

func (m *Machine) mendSignature(iter *types.Package, signature *types.Signature) {
	for _, list := range []*types.Tuple{signature.Params(), signature.Results()} {
		for v := range list.Variables() {
			plain, ok := v.Type().(*types.Named)
			if !ok || plain.Obj().Pkg() != iter {
				continue
			}
			var arguments []types.Type
			yield := plain.Underlying().(*types.Signature).Params().At(0).Type().(*types.Signature)
			for parameter := range yield.Params().Variables() {
				arguments = append(arguments, parameter.Type())
			}
			name, _, _ := strings.Cut(plain.Obj().Name(), "[")
			instance, _ := types.Instantiate(nil, iter.Scope().Lookup(name).Type(), arguments, false) // fails only if asked to validate
			if rt, ok := m.loader.LookupReflect(plain); ok {
				m.loader.remember(instance, rt)
			}
			*v = *types.NewParam(v.Pos(), v.Pkg(), v.Name(), instance)
		}
	}
}
