package faults

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study"
)

// planProbe is a kind whose tasks obey files in the working folder. Task NAME leaves the
// file NAME.ran, hangs while NAME.hang is there, and fails if NAME.fail is.
// Its value is the content of the file that the key input names, if any.
func planProbe(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	var o struct {
		Tasks []string `yaml:"tasks"`
		Input string   `yaml:"input"`
	}
	if err := e.Decode(&o); err != nil {
		return none, err
	}
	var input input.File
	if e.Node.At("input").Given() {
		if input, err = e.Inputs.Resolve(e.Node.At("input")); err != nil {
			return none, err
		}
	}
	var tasks []task.Of[results.File]
	for _, name := range o.Tasks {
		definition := task.Definition{Name: "probe " + name, Params: []any{name, input}, Exclusive: name == "neural"}
		tasks = append(tasks, task.New(definition, func(context.Context) (results.File, error) { return probe(name, input.Path) }))
	}
	return task.New(task.Definition{Name: "gather", Needs: task.All(tasks...)}, func(ctx context.Context) (results.Output, error) {
		files, err := task.Values(ctx, tasks)
		return results.Output{Files: files}, err
	}), nil
}

// probe ignores its context, as a long computation may.
func probe(name, input string) (results.File, error) {
	var resources []byte
	for _, variable := range []string{"JOB_PARTITION", "CPUS_PER_TASK", "MEM_PER_NODE", "JOB_GPUS"} {
		resources = fmt.Appendf(resources, "%s=%s ", variable, os.Getenv("SLURM_"+variable))
	}
	if err := os.WriteFile(name+".ran", resources, 0o600); err != nil {
		return results.File{}, err
	}
	for glob(name+".hang") != nil {
		time.Sleep(10 * time.Millisecond)
	}
	if glob(name+".fail") != nil {
		return results.File{}, errors.New(name + " was told to fail")
	}
	data, _ := os.ReadFile(input)
	return results.File{Name: name, Data: data}, nil
}

// expectRan checks which tasks have started since the last call, and lifts all orders.
func expectRan(t *testing.T, names ...string) {
	t.Helper()
	var ran []string
	for _, path := range slices.Concat(glob("*.ran"), glob("*.hang"), glob("*.fail")) {
		if must(t, os.Remove(path)); filepath.Ext(path) == ".ran" {
			ran = append(ran, strings.TrimSuffix(path, ".ran"))
		}
	}
	if !slices.Equal(ran, names) {
		t.Fatalf("ran %q, want %q", ran, names)
	}
}
