package machine

import (
	"reflect"
	"testing"

	"github.com/goplus/ixgo"
)

// This is the first thing to fail after ixgo is upgraded.
func TestLayoutsAreThoseOfIxgo(t *testing.T) {
	for ours, theirs := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[frame](): reflect.TypeFor[ixgo.Frame](), reflect.TypeFor[call](): reflect.TypeFor[ixgo.DirectCallContext](),
	} {
		for field := range ours.Fields() {
			if original, ok := theirs.FieldByName(field.Name); !ok || original.Offset != field.Offset || original.Type.Size() != field.Type.Size() {
				t.Errorf("%v has no field like %v.%s", theirs, ours, field.Name)
			}
		}
	}
}
