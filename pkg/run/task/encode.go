package task

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"io"
	"reflect"
	"slices"
)

// encode writes a value with gob, but for its slices of bytes, which follow as they are. These
// may be whole files, and gob would copy each several times over.
func encode[T any](value T) ([]byte, error) {
	parts, lengths := [][]byte{nil}, []int{}
	eachBytes(reflect.ValueOf(&value).Elem(), func(data *[]byte) {
		parts, lengths, *data = append(parts, *data), append(lengths, len(*data)), nil
	})
	var head bytes.Buffer
	encoder := gob.NewEncoder(&head)
	err := encoder.Encode(&value)
	if err == nil && len(lengths) > 0 {
		err = encoder.Encode(lengths)
	}
	if parts[0] = head.Bytes(); len(lengths) == 0 {
		return parts[0], err
	}
	return slices.Concat(parts...), err
}

// decode returns a value whose slices of bytes are parts of what was encoded.
func decode[T any](encoded []byte) (value T, err error) {
	rest := bytes.NewBuffer(encoded)
	decoder := gob.NewDecoder(rest) // which reads no further than it must from a buffer
	var lengths []int
	if err = decoder.Decode(&value); err == nil && rest.Len() > 0 {
		err = decoder.Decode(&lengths)
	}
	eachBytes(reflect.ValueOf(&value).Elem(), func(data *[]byte) {
		if len(lengths) == 0 || lengths[0] > rest.Len() {
			err = cmp.Or(err, io.ErrUnexpectedEOF)
			return
		}
		if lengths[0] > 0 {
			*data = slices.Clip(rest.Next(lengths[0]))
		}
		lengths = lengths[1:]
	})
	return value, err
}

// eachBytes visits the slices of bytes in a value's structs and slices. It copies the slices on its way
// there, so that what visit changes is the value's alone.
func eachBytes(v reflect.Value, visit func(*[]byte)) {
	if data, is := v.Addr().Interface().(*[]byte); is {
		visit(data)
	} else if v.Kind() == reflect.Struct && !v.Addr().Type().Implements(reflect.TypeFor[gob.GobEncoder]()) {
		for field, value := range v.Fields() {
			if field.IsExported() {
				eachBytes(value, visit)
			}
		}
	} else if v.Kind() == reflect.Slice && v.Len() > 0 && holds(v.Type(), isBytes, map[reflect.Type]bool{}) {
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		for i := range v.Len() {
			eachBytes(v.Index(i), visit)
		}
	}
}

func isBytes(t reflect.Type) bool { return t == reflect.TypeFor[[]byte]() }

func holds(t reflect.Type, wanted func(reflect.Type) bool, seen map[reflect.Type]bool) bool {
	if seen[t] || wanted(t) {
		return !seen[t]
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() && holds(field.Type, wanted, seen) {
				return true
			}
		}
	case reflect.Slice, reflect.Array, reflect.Map, reflect.Pointer:
		return holds(t.Elem(), wanted, seen)
	}
	return false
}
