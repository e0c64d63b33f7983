package spec

import (
	"cmp"
	"encoding"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Decode fills options, given as pointers, from the node. What they hold already is
// the default. Several structs may share a mapping; a key that none of them has in a
// `yaml` tag is an error. A field of type *Node takes any value, to decode later,
// and is an absent node where the spec has none.
//
// A tag `choices:"a,b"` or `range:"1,10"` limits a value, or each of a list, and the schema shows it.
//
// Resolved shows the options as they are when Decode returns; see [Node.Note].
func (n *Node) Decode(options ...any) error {
	targets := make([]reflect.Value, len(options))
	for i, option := range options {
		targets[i] = reflect.ValueOf(option).Elem()
		n.types = append(n.types, targets[i].Type())
	}
	var err error
	if targets[0].Kind() == reflect.Struct {
		err = n.decodeStructs(targets...)
	} else {
		err = n.decode(targets[0])
	}
	return cmp.Or(err, n.keepDefaults(options))
}

func (n *Node) decode(target reflect.Value) error {
	if target.Type() == reflect.TypeFor[*Node]() {
		target.Set(reflect.ValueOf(n))
		return nil
	}
	_, readsText := target.Addr().Interface().(encoding.TextUnmarshaler)
	if readsText && n.Given() {
		return n.decodeScalar(target)
	}
	if !readsText && target.Kind() == reflect.Struct {
		return n.decodeStructs(target)
	}
	if !n.Given() {
		return nil
	}
	switch target.Kind() {
	case reflect.Pointer:
		if target.IsNil() {
			target.Set(reflect.New(target.Type().Elem()))
		}
		return n.decode(target.Elem())
	case reflect.Interface:
		target.Set(reflect.ValueOf(n.plain()))
		return nil
	case reflect.Slice:
		return n.decodeSlice(target)
	case reflect.Map:
		return n.decodeMap(target)
	}
	return n.decodeScalar(target)
}

// plain returns a value as a string, a list or a map of such values.
func (n *Node) plain() any {
	items, entries := []any{}, map[string]any{}
	for _, child := range n.children {
		value := child.plain()
		items, entries[child.Key] = append(items, value), value
	}
	switch n.shape {
	case list:
		return items
	case mapping:
		return entries
	}
	return n.text
}

func (n *Node) decodeStructs(targets ...reflect.Value) error {
	fields, tags := map[string]reflect.Value{}, map[string]reflect.StructTag{}
	for _, target := range targets {
		eachField(target, func(key string, _ reflect.Type, field reflect.StructField, value reflect.Value) {
			fields[key], tags[key] = value, field.Tag
		})
	}
	entries, err := n.Entries()
	if err != nil {
		return err
	}
	keys := slices.Sorted(maps.Keys(fields))
	for _, entry := range entries {
		key := hyphenated(entry.Key)
		if _, known := fields[key]; !known {
			return entry.Unknown("key", entry.Key, keys)
		}
		if other := n.child(key); other != entry {
			return entry.Errorf("%s and %s are one key; keep one", entry.Key, other.Key)
		}
		entry.Key = key
	}
	for _, key := range keys {
		value := n.At(key)
		if n.child(key) == nil {
			n.omitted = append(n.omitted, value)
		}
		if err := cmp.Or(value.decode(fields[key]), value.checkLimits(tags[key])); err != nil {
			return err
		}
	}
	return nil
}

// eachField visits the fields that have keys, each with the struct that declares it.
func eachField(target reflect.Value, visit func(string, reflect.Type, reflect.StructField, reflect.Value)) {
	for field, value := range target.Fields() {
		switch key, flags, _ := strings.Cut(field.Tag.Get("yaml"), ","); {
		case flags == "inline":
			eachField(value, visit)
		case key != "" && key != "-":
			visit(hyphenated(key), target.Type(), field, value)
		}
	}
}

func (n *Node) decodeSlice(target reflect.Value) error {
	items := n.Items()
	target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	for i, item := range items {
		if err := item.decode(target.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (n *Node) decodeMap(target reflect.Value) error {
	entries, err := n.Entries()
	if err != nil {
		return err
	}
	target.Set(reflect.MakeMap(target.Type()))
	for _, entry := range entries {
		value := reflect.New(target.Type().Elem()).Elem()
		if err := entry.decode(value); err != nil {
			return err
		}
		target.SetMapIndex(reflect.ValueOf(entry.Key).Convert(target.Type().Key()), value)
	}
	return nil
}

// decodeScalar goes by the option's type and not by YAML's guess, so that the
// labels no, null and 007 stay text.
func (n *Node) decodeScalar(target reflect.Value) error {
	if n.shape != scalar {
		return n.Errorf("%s takes a single value", n.name())
	}
	switch own, readsText := target.Addr().Interface().(encoding.TextUnmarshaler); {
	case readsText:
		if err := own.UnmarshalText([]byte(n.text)); err != nil {
			return n.Errorf("%s: %w", n.name(), err)
		}
	case target.Kind() == reflect.Bool:
		text := strings.ToLower(n.text)
		if !slices.Contains([]string{"true", "yes", "on", "false", "no", "off"}, text) {
			return n.Errorf("%s must be true or false, not %q", n.name(), n.text)
		}
		target.SetBool(text == "true" || text == "yes" || text == "on")
	case target.CanInt():
		value, err := strconv.ParseInt(n.text, 10, target.Type().Bits())
		if err != nil {
			return n.Errorf("%s must be a whole number without separators, not %q", n.name(), n.text)
		}
		target.SetInt(value)
	case target.CanFloat():
		value, err := strconv.ParseFloat(n.text, 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return n.Errorf("%s must be a number such as 0.5, not %q", n.name(), n.text)
		}
		target.SetFloat(value)
	default:
		target.SetString(n.text)
	}
	return nil
}
