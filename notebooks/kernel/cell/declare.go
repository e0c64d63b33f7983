package cell

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// typeDeclaration is a type of the notebook's own, with its methods.
type typeDeclaration struct {
	spec    *ast.TypeSpec
	methods map[string]*ast.FuncDecl
}

func (s *Session) declare(ctx context.Context, declarations []ast.Decl) error {
	var rest []ast.Decl
	for _, d := range declarations {
		if group, ok := d.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
			if err := s.importAll(ctx, group); err != nil {
				return err
			}
			continue
		}
		s.rewrite(d)
		rest = append(rest, d)
	}
	if len(rest) == 0 {
		return nil
	}
	return s.declareAgain(ctx, rest)
}

func (s *Session) importAll(ctx context.Context, group *ast.GenDecl) error {
	for _, spec := range group.Specs {
		if err := s.importOnce(ctx, spec.(*ast.ImportSpec)); err != nil {
			return fmt.Errorf("%v: %w", s.interp.FileSet().Position(spec.Pos()), err)
		}
	}
	return nil
}

func (s *Session) importOnce(ctx context.Context, spec *ast.ImportSpec) error {
	importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	name := path.Base(strings.TrimSuffix(importPath, "/v2"))
	if spec.Name != nil {
		name = spec.Name.Name
	}
	switch known, ok := s.imports[name]; {
	case ok && known == importPath:
		return nil
	case ok && name != "." && name != "_":
		return fmt.Errorf("%s already names %q; import %q under another name, or restart the kernel", name, known, importPath)
	}
	declaration := &ast.GenDecl{TokPos: spec.Pos(), Tok: token.IMPORT, Specs: []ast.Spec{spec}}
	if err := s.eval(ctx, at(spec.Pos()).file(declaration)); err != nil {
		return fmt.Errorf("cannot import %q: it is not compiled into the kernel (docs/notebooks.md lists the packages that are)", importPath)
	}
	s.imports[name] = importPath
	return nil
}

// declareAgain declares types, functions and constants, new or not. yaegi keeps
// the first declaration of a type and of a method, and ignores later ones. So a
// type that changes is forgotten, then declared anew with its methods.
func (s *Session) declareAgain(ctx context.Context, declarations []ast.Decl) error {
	here := at(declarations[0].Pos())
	var list []ast.Decl
	changed := map[string]bool{}
	for _, d := range declarations {
		if !s.record(d, changed) {
			list = append(list, d)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(changed)) {
		t := s.types[name]
		s.forgetType(here, name)
		clear(s.current)
		list = slices.Insert(list, 0, typeGroup(t.spec))
		for _, method := range slices.Sorted(maps.Keys(t.methods)) {
			list = append(list, t.methods[method])
		}
	}
	return s.eval(ctx, here.file(list...))
}

// forgetType leaves a name as if it had been used but not yet declared: it makes
// it a variable, then an alias of an unknown type, which yaegi notes but refuses.
func (s *Session) forgetType(here at, name string) {
	alias := &ast.TypeSpec{Name: here.name(name), Assign: token.Pos(here), Type: here.name(s.newName())}
	_, _ = s.compileOnce(here.block(here.assign([]string{name}, token.DEFINE, here.number(0))))
	_, _ = s.compileOnce(here.file(typeGroup(alias)))
}

func typeGroup(spec *ast.TypeSpec) ast.Decl {
	return &ast.GenDecl{TokPos: spec.Pos(), Tok: token.TYPE, Specs: []ast.Spec{spec}}
}

// record notes the names that d declares. It reports whether d is a part of a
// type that it has added to changed.
func (s *Session) record(d ast.Decl, changed map[string]bool) bool {
	if f, ok := d.(*ast.FuncDecl); ok {
		return s.recordFunction(f, changed)
	}
	group := d.(*ast.GenDecl)
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				s.names[name.Name] = false
			}
		case *ast.TypeSpec:
			s.names[spec.Name.Name], changed[spec.Name.Name] = false, true
			s.types[spec.Name.Name] = &typeDeclaration{spec, map[string]*ast.FuncDecl{}}
		}
	}
	return group.Tok == token.TYPE
}

func (s *Session) recordFunction(f *ast.FuncDecl, changed map[string]bool) bool {
	if f.Recv == nil {
		s.names[f.Name.Name] = false
		return false
	}
	receiver := receiverName(f)
	t, ok := s.types[receiver]
	if !ok {
		return false
	}
	// A new method joins the type as it is, so that existing values gain it.
	if t.methods[f.Name.Name] != nil {
		changed[receiver] = true
	}
	t.methods[f.Name.Name] = f
	return changed[receiver]
}

func receiverName(f *ast.FuncDecl) string {
	for _, field := range f.Recv.List {
		for node := range ast.Preorder(field.Type) {
			if name, ok := node.(*ast.Ident); ok {
				return name.Name
			}
		}
	}
	return ""
}
