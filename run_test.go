package main

import (
	"errors"
	"os/exec"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/mt/enginetest"
	"github.com/isogloss/isogloss/pkg/results"
)

func TestMain(m *testing.M) {
	enginetest.Main()
	testscript.Main(m, map[string]func(){"isogloss": main})
}

// The scripts have one more command: "status N ARG..." runs isogloss and expects that exit status.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ISOGLOSS_CACHE", env.WorkDir+"/.cache")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": func(script *testscript.TestScript, _ bool, args []string) {
				err := script.Exec("isogloss", args[1:]...)
				if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
					script.Fatalf("got %v, want exit status %s", err, args[0])
				}
			},
		},
	})
}

func TestDemoGivesTheSameBytesHoweverItIsRun(t *testing.T) {
	studytest.Folder(t, nil)
	alone := studytest.Run(t, "demo", "--jobs", "1")
	cached, resolved := studytest.Run(t, "demo"), studytest.Run(t, alone.Dir+"/spec.yaml")
	studytest.Folder(t, nil)
	for how, tree := range map[string]*results.Tree{"cached": cached, "from its resolved spec": resolved, "with four jobs": studytest.Run(t, "demo", "--jobs", "4")} {
		if diff := cmp.Diff(alone.Manifest, tree.Manifest); diff != "" {
			t.Errorf("%s: %s", how, diff)
		}
	}
}
