package spec

import (
	"encoding"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/isogloss/isogloss/internal/lists"
)

// Schema is a JSON Schema.
type Schema = map[string]any

// described is a type that reads its own text, and says which it takes.
type described interface{ JSONSchema() Schema }

var scalars = []string{"string", "number", "boolean", "null"}

// Decoded reports whether options were filled from the node, so that Schema can describe it.
func (n *Node) Decoded() bool { return len(n.types) > 0 && n.types[0].Kind() == reflect.Struct }

// PlainOr describes a value that is a single one or else an object.
func PlainOr(object Schema) Schema {
	return Schema{"if": Schema{"type": "object"}, "then": object, "else": Schema{"type": scalars}}
}

// Describer makes schemas of what was decoded from nodes and checked at them.
type Describer struct {
	// Comment returns the words on a field of a struct.
	Comment func(owner reflect.Type, field string) string
	// Nested holds the schemas of keys whose values are decoded later.
	Nested map[string]Schema
}

// Schema describes the keys that a node could have had.
func (d Describer) Schema(n *Node) Schema {
	schema := d.object(n, n.types...)
	for key, property := range schema["properties"].(map[string]Schema) {
		for _, defaults := range n.defaults {
			var value any
			if given := valueOf(defaults, key); given != nil && given.Kind == yaml.ScalarNode && !n.At(key).Given() &&
				given.Decode(&value) == nil && value != nil && value != "" {
				property["default"] = value
			}
		}
	}
	return schema
}

func (d Describer) object(n *Node, types ...reflect.Type) Schema {
	properties, spellings := map[string]Schema{}, map[string]Schema{}
	for _, owner := range types {
		eachField(reflect.New(owner).Elem(), func(key string, owner reflect.Type, field reflect.StructField, _ reflect.Value) {
			properties[key] = d.value(n, key, field.Type, field.Tag)
			if comment := d.Comment(owner, field.Name); comment != "" {
				properties[key]["description"] = strings.Replace(comment, field.Name, key, 1)
			}
			if strings.Contains(key, "-") {
				spellings["^"+strings.ReplaceAll(key, "-", "[-_]")+"$"] = properties[key]
			}
		})
	}
	return Schema{"type": []string{"object", "null"}, "properties": properties, "patternProperties": spellings, "additionalProperties": false}
}

// value is as lenient as decode: any value may be left empty, and a single one stands for a list.
func (d Describer) value(n *Node, key string, t reflect.Type, tag reflect.StructTag) Schema {
	least, most, limited := rangeOf(tag)
	if bounds, checked := n.bounds[key]; checked {
		least, most, limited = float64(bounds[0]), float64(bounds[1]), true
	}
	valid := slices.Concat(choicesOf(tag), n.choices[key])
	switch {
	case t == reflect.TypeFor[*Node]() && d.Nested[key] != nil:
		return Schema{"allOf": []Schema{d.Nested[key]}}
	case t == reflect.TypeFor[*Node]() || t.Kind() == reflect.Interface:
		return Schema{}
	case t.Implements(reflect.TypeFor[described]()):
		return reflect.Zero(t).Interface().(described).JSONSchema()
	case reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return Schema{"type": scalars}
	}
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.Pointer:
		return d.value(n, key, t.Elem(), tag)
	case t.Kind() == reflect.Struct:
		return d.object(n.At(key), t)
	case t.Kind() == reflect.Slice:
		return OneOrList(d.value(n, key, t.Elem(), tag))
	case t.Kind() == reflect.Map:
		return Named(d.value(n, "", t.Elem(), tag))
	case t.Kind() == reflect.Bool:
		return Schema{"type": []string{"boolean", "string", "null"}, "pattern": "^([Yy]es|[Nn]o|[Oo]n|[Oo]ff|true|false)$"}
	case zero.CanInt() && limited:
		return Schema{"type": []string{"integer", "null"}, "minimum": least, "maximum": most}
	case zero.CanInt():
		return Schema{"type": []string{"integer", "null"}}
	case zero.CanFloat() && limited:
		return Schema{"type": []string{"number", "null"}, "minimum": least, "maximum": most}
	case zero.CanFloat():
		return Schema{"type": []string{"number", "null"}}
	case len(valid) > 0:
		return Schema{"enum": append(lists.Map(valid, func(choice string) any { return choice }), nil)}
	}
	return Schema{"type": scalars}
}

// OneOrList describes a list, or its only item.
func OneOrList(item Schema) Schema {
	return Schema{"if": Schema{"type": "array"}, "then": Schema{"items": item}, "else": item}
}

// Named describes values under names of the user's choice.
func Named(value Schema) Schema {
	return Schema{"type": []string{"object", "null"}, "additionalProperties": value}
}
