package task

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

type file struct {
	Name string
	Data []byte
}

type folder struct {
	Index  []byte
	Files  []file
	Chunks [][]byte
	Named  map[string]file
	Readme *file
	Empty  struct{ Data []byte }
}

func TestAValueComesBackAndIsLeftAsItWas(t *testing.T) {
	folders := rapid.Make[[]folder]()
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Int().Draw(t, "seed")
		value, want := folders.Example(seed), folders.Example(seed)
		encoded, err := encode(value)
		if err != nil || !reflect.DeepEqual(value, want) {
			t.Fatalf("encoding gave %v, and left %v of %v", err, value, want)
		}
		got, err := decode[[]folder](encoded)
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
		if _, err := decode[[]folder](encoded[:len(encoded)-1]); err == nil {
			t.Fatal("a value that was cut short was read")
		}
	})
}
