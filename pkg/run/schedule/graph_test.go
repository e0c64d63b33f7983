package schedule

import (
	"context"
	"testing"
	"testing/fstest"

	"github.com/isogloss/isogloss/pkg/run/cache"
	"github.com/isogloss/isogloss/pkg/run/task"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func graphOf(t testing.TB, store cache.Cache, wanted ...*task.Task) *Graph {
	t.Helper()
	g, err := NewGraph(store, nil, wanted)
	must(t, err)
	return g
}

// step is a task that does nothing unless it is given something to do.
func step(name string, do func(context.Context) error, needs ...*task.Task) *task.Task {
	return task.New(task.Definition{Name: name, Params: name, Needs: needs}, func(ctx context.Context) (string, error) {
		if do == nil {
			return name, nil
		}
		return name, do(ctx)
	}).Task
}

func TestKeysFollowSourceAndImports(t *testing.T) {
	files := map[string]string{
		"kind/kind.go": `package kind; import ("fmt"; "m/pkg/near")`, "kind/kind_test.go": "package kind",
		"near/near.go": `package near; import "m/pkg/far"`, "far/far.go": "package far", "far/kernel.s": "RET",
		"other/other.go": `package other; import "m/pkg/kind"`,
	}
	keyWith := func(edited string) string {
		source := fstest.MapFS{}
		for name, text := range files {
			if name == edited {
				text += "\n// edited"
			}
			source[name] = &fstest.MapFile{Data: []byte(text)}
		}
		g, err := NewGraph(cache.Cache{}, Code{"m/pkg": source}, []*task.Task{{Function: "m/pkg/kind.(*plan).run[m/pkg/other.T].func1"}})
		must(t, err)
		return g.Jobs[0].Key
	}
	for name := range files {
		want := name != "kind/kind_test.go" && name != "other/other.go"
		if changed := keyWith(name) != keyWith(""); changed != want {
			t.Errorf("editing %s changes the key: %v", name, changed)
		}
	}
}

func TestPackagesWithoutSourceAreRefused(t *testing.T) {
	code := Code{"m/pkg": fstest.MapFS{"kind/kind.go": {Data: []byte(`package kind; import "m/pkg/kind/nested"`)}}}
	if _, err := NewGraph(cache.Cache{}, code, []*task.Task{{Function: "m/pkg/kind.run"}}); err == nil {
		t.Error("a change to the nested package would go unnoticed")
	}
}

func TestKeysFollowParametersTypeAndNeedsButNotHints(t *testing.T) {
	base := step("a", nil, step("need", nil))
	for _, c := range []struct {
		name    string
		change  func(*task.Task)
		changes bool
	}{
		{"params", func(t *task.Task) { t.Params = "b" }, true},
		{"type", func(t *task.Task) { t.Type = "int" }, true},
		{"a need's params", func(t *task.Task) { t.Needs = []*task.Task{step("other", nil)} }, true},
		{"an equal need", func(t *task.Task) { t.Needs = []*task.Task{step("need", nil)} }, false},
		{"hints", func(t *task.Task) { t.Name, t.Memory, t.Seconds = "b", 1, 1 }, false},
	} {
		changed := *base
		c.change(&changed)
		g := graphOf(t, cache.Cache{}, base, &changed)
		if differ := g.byTask[base] != g.byTask[&changed]; differ != c.changes {
			t.Errorf("%s changes the key: %v", c.name, differ)
		}
	}
}
