package study

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/run/slurm"
	"github.com/isogloss/isogloss/internal/study/claim"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// Schema returns the JSON Schema of the program's specs. Kinds declare their options. A model or a source
// is handed an almost empty entry, which it may well refuse, and the schema shows what it decoded.
func (p Program) Schema(ctx context.Context) (spec.Schema, error) {
	s := &Study{program: p, Request: Request{DryRun: true}, root: entry("features", map[string]any{"words": map[string]string{"of": "words"}})}
	if err := s.open(ctx, "."); err != nil {
		return nil, err
	}
	_, _ = slurm.ReadOptions(s.Top.Slurm)
	ref := func(name string) spec.Schema { return spec.Schema{"$ref": "#/definitions/" + name} }
	d := spec.Describer{Comment: comments(p.Code), Nested: map[string]spec.Schema{
		"documents": ref("documents"), "model": ref("model"), "models": spec.OneOrList(ref("model"))}}
	definitions := spec.Schema{"documents": d.Schema(s.Top.Documents), "model": s.modelSchema(d), "corpus": s.corpusSchema(ctx, d),
		"experiment": s.experimentSchema(d), "features": d.Schema(s.Features.Sets[0].Node)}
	claimed := entry("text", "?")
	_, _ = claim.Read(claimed, nil)
	claims := spec.OneOrList(d.Schema(claimed))
	d.Nested = map[string]spec.Schema{"documents": ref("documents"), "corpora": spec.Named(ref("corpus")), "features": spec.Named(ref("features")),
		"experiments": spec.Named(ref("experiment")), "slurm": d.Schema(s.Top.Slurm), "claims": claims}
	schema := d.Schema(s.root)
	schema["$schema"], schema["title"], schema["definitions"] = "http://json-schema.org/draft-07/schema#", "isogloss spec", definitions
	return schema, nil
}

func entry(key string, value any) *spec.Node { return new(spec.Node).With(map[string]any{key: value}) }

// byKind lets the key kind choose among some schemas.
func byKind(names []string, schemaOf func(i int) spec.Schema) spec.Schema {
	var cases []spec.Schema
	for i, name := range names {
		chosen := spec.Schema{"type": "object", "required": []string{"kind"}, "properties": spec.Schema{"kind": spec.Schema{"const": name}}}
		cases = append(cases, spec.Schema{"if": chosen, "then": schemaOf(i)})
	}
	return spec.Schema{"properties": spec.Schema{"kind": spec.Schema{"enum": names}}, "allOf": cases}
}

func (s *Study) experimentSchema(d spec.Describer) spec.Schema {
	names := s.program.kindNames()
	schema := byKind(names, func(i int) spec.Schema {
		node := entry("kind", names[i])
		if options := s.program.Kinds[i].Options; options == nil || s.Experiment(node).Decode(options...) != nil {
			return spec.Schema{}
		}
		return d.Schema(node)
	})
	schema["type"], schema["required"] = "object", []string{"kind"}
	return schema
}

func (s *Study) modelSchema(d spec.Describer) spec.Schema {
	names := lists.Map(s.program.Models, func(kind model.Kind) string { return kind.Name })
	schema := byKind(names, func(i int) spec.Schema {
		node := entry("kind", names[i])
		_, _ = s.Models.Read(node)
		return d.Schema(node)
	})
	schema["if"], schema["then"] = spec.Schema{"type": "string"}, spec.Schema{"enum": names}
	return schema
}

// corpusSchema lets the first source that has one of its keys choose, as reading does.
func (s *Study) corpusSchema(ctx context.Context, d spec.Describer) spec.Schema {
	schema, keys := spec.Schema{}, spec.Schema{}
	last := schema
	for _, each := range s.program.Sources {
		var required []spec.Schema
		for _, key := range each.Keys {
			required, keys[key] = append(required, spec.Schema{"required": []string{key}}), spec.Schema{}
		}
		next := spec.Schema{}
		last["if"], last["then"], last["else"], last = spec.Schema{"anyOf": required}, s.sourceSchema(ctx, d, each), next, next
	}
	schema["type"], schema["properties"], last["not"] = "object", keys, spec.Schema{}
	return schema
}

func (s *Study) sourceSchema(ctx context.Context, d spec.Describer, each source.Source) spec.Schema {
	open := func(key string, value any) *spec.Node {
		keys := map[string]any{each.Keys[0]: "?", "language": "en"}
		keys[key] = value
		section, environment := entry("corpus", keys), *s.Environment
		_ = environment.Open(ctx, section, []source.Source{each})
		return section.At("corpus")
	}
	schema := d.Schema(open("language", "en"))
	// A key that takes any value may have options of its own, which show once it is given a mapping.
	properties, _ := schema["properties"].(map[string]spec.Schema)
	for key, property := range properties {
		probed := key
		if slices.Contains(each.Keys, key) {
			probed = each.Keys[0]
		}
		if property["type"] != nil || property["enum"] != nil || property["if"] != nil {
			continue
		}
		if node := open(probed, map[string]any{}).At(probed); node.Decoded() {
			maps.Copy(property, spec.OneOrList(spec.PlainOr(d.Schema(node))))
		}
	}
	return schema
}

// comments finds the comment on a struct's field in the embedded source.
func comments(code schedule.Code) func(reflect.Type, string) string {
	found, read := map[[3]string]string{}, map[string]bool{}
	return func(owner reflect.Type, field string) string {
		if source, dir := code.Find(owner.PkgPath()); source != nil && !read[owner.PkgPath()] {
			read[owner.PkgPath()] = true
			names, _ := fs.Glob(source, path.Join(dir, "*.go")) // the pattern is well formed
			for _, name := range names {
				text, _ := fs.ReadFile(source, name) // it is embedded
				eachComment(text, func(typ, field, comment string) { found[[3]string{owner.PkgPath(), typ, field}] = comment })
			}
		}
		return found[[3]string{owner.PkgPath(), owner.Name(), field}]
	}
}

func eachComment(text []byte, visit func(typ, field, comment string)) {
	file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.ParseComments|parser.SkipObjectResolution) // it was compiled
	for node := range ast.Preorder(file) {
		declared, _ := node.(*ast.TypeSpec)
		if declared == nil {
			continue
		}
		if fields, ok := declared.Type.(*ast.StructType); ok {
			for _, field := range fields.Fields.List {
				if len(field.Names) > 0 {
					visit(declared.Name.Name, field.Names[0].Name, strings.Join(strings.Fields(field.Doc.Text()), " "))
				}
			}
		}
	}
}
