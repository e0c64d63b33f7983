package schedule

import (
	"context"
	"io/fs"
	"reflect"
	"runtime/debug"
	"testing"
	"testing/fstest"

	"github.com/isogloss/isogloss/internal/run/cache"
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
	g, err := NewGraph(store, Code{}, wanted)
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
		"near/near.go": `package near; import ("m/pkg/far"; "testing/fstest")`, "far/far.go": "package far", "far/kernel.s": "RET",
		"other/other.go": `package other; import "m/pkg/kind"`, "chart/chart.go": "package chart",
	}
	keyWith := func(edited, addition string, drawn bool) string {
		source := fstest.MapFS{}
		for name, text := range files {
			if text += "\n"; name == edited {
				text += addition
			}
			source[name] = &fstest.MapFile{Data: []byte(text)}
		}
		code := Code{Source: map[string]fs.FS{"m/pkg": source, "testing": fstest.MapFS{"fstest/chart.go": source["chart/chart.go"]}}, Drawing: "testing/fstest"}
		value := reflect.TypeFor[[]struct{ Data []byte }]()
		if drawn {
			value = reflect.TypeFor[[]struct{ Picture *fstest.MapFile }]()
		}
		g, err := NewGraph(cache.Cache{}, code, []*task.Task{{Function: "m/pkg/kind.(*plan).run[m/pkg/other.T].func1", Type: value}})
		must(t, err)
		return g.Jobs[0].Key
	}
	for name := range files {
		for _, drawn := range []bool{false, true} {
			used := name != "kind/kind_test.go" && name != "other/other.go" && (drawn || name != "chart/chart.go")
			for addition, matters := range map[string]bool{"var x int": true, "//go:debug x=1": true, "\n// why": name == "far/kernel.s"} {
				if changed := keyWith(name, addition, drawn) != keyWith("", "", drawn); changed != (used && matters) {
					t.Errorf("adding %q to %s changes the key (drawn: %v): %v", addition, name, drawn, changed)
				}
			}
		}
	}
}

func TestKeysFollowEveryLinkedModule(t *testing.T) {
	code := Code{Source: map[string]fs.FS{"m/pkg": fstest.MapFS{}}}
	seen := map[string]bool{}
	for _, indirect := range []debug.Module{
		{Path: "far", Version: "v1.0.0"},
		{Path: "far", Version: "v1.0.1"},
		{Path: "far", Version: "v1.0.0", Replace: &debug.Module{Path: "fork", Version: "v1.0.0"}},
		{Path: "far", Version: "v1.0.0", Replace: &debug.Module{Path: "../far", Version: "(devel)"}},
	} {
		seen[hashModules([]*debug.Module{{Path: "m", Replace: &debug.Module{Path: "../m"}}, &indirect}, code)] = true
	}
	if len(seen) != 4 || !seen[task.Executable()] {
		t.Errorf("four builds have the hashes %v", seen)
	}
}

func TestPackagesWithoutSourceAreRefused(t *testing.T) {
	code := Code{Source: map[string]fs.FS{"m/pkg": fstest.MapFS{"kind/kind.go": {Data: []byte(`package kind; import "m/pkg/kind/nested"`)}}}}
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
		{"type", func(t *task.Task) { t.Type = reflect.TypeFor[int]() }, true},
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

type draft struct{ Final bool }

func (d draft) Outdated() bool { return !d.Final }

func TestAnOutdatedValueIsComputedAgain(t *testing.T) {
	runs := 0
	redone := task.New(task.Definition{Needs: []*task.Task{step("kept", nil)}}, func(context.Context) (draft, error) {
		runs++
		return draft{Final: runs == 2}, nil
	})
	g := graphOf(t, cache.Cache{Dir: t.TempDir()}, redone.Task)
	for _, want := range []int{2, 1, 0} {
		pending := g.Pending()
		if len(pending) != want {
			t.Fatalf("%d jobs are pending after %d runs, want %d", len(pending), runs, want)
		}
		for _, job := range pending {
			must(t, g.Run(t.Context(), job))
		}
	}
}
