package jupyter

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// marshal spells as text whatever JSON cannot hold, such as NaN.
func marshal(content object) ([]byte, error) {
	if encoded, err := json.Marshal(content); err == nil {
		return encoded, nil
	}
	return json.Marshal(spelled(reflect.ValueOf(content), nil))
}

// spelled returns a value as JSON can hold it. Above are the pointers that have led to it.
func spelled(v reflect.Value, above []any) any {
	if _, err := json.Marshal(v.Interface()); err == nil {
		return v.Interface()
	}
	tree := object{}
	switch v.Kind() {
	case reflect.Interface:
		return spelled(v.Elem(), above)
	case reflect.Pointer:
		if slices.Contains(above, v.Interface()) {
			return "(a cycle)"
		}
		return spelled(v.Elem(), append(above, v.Interface()))
	case reflect.Map:
		for key, value := range v.Seq2() {
			tree[fmt.Sprint(key)] = spelled(value, above)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.IsExported() && name != "-" {
				tree[cmp.Or(name, field.Name)] = spelled(value, above)
			}
		}
	case reflect.Slice, reflect.Array:
		list := []any{}
		for _, item := range v.Seq2() {
			list = append(list, spelled(item, above))
		}
		return list
	default:
		return fmt.Sprint(v)
	}
	return tree
}
