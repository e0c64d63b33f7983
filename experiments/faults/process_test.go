package faults

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments"
	"github.com/isogloss/isogloss/pkg/cli"
	"github.com/isogloss/isogloss/pkg/study"
)

// TestMain makes the test binary the program itself, with one more kind, in the
// processes that the tests start and in their Slurm jobs.
func TestMain(m *testing.M) {
	if os.Getenv("FAULTS_PROGRAM") == "" {
		os.Exit(m.Run())
	}
	program := experiments.Program(configs.Files)
	if _, err := os.Stat("configs"); err == nil {
		program.Configs = os.DirFS("configs")
	}
	program.Kinds = append(program.Kinds, study.Kind{Name: "probe", Plan: planProbe})
	os.Exit(cli.Main(program))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func needUnix(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell or signals")
	}
}

// killedStatus returns the exit status of a process that was killed.
func killedStatus() int {
	if runtime.GOOS == "windows" {
		return 1
	}
	return -1
}

type process struct {
	*exec.Cmd
	t     *testing.T
	log   bytes.Buffer
	ended chan struct{}
}

// startUnder starts the program after a shell command such as ulimit, if any.
func startUnder(t *testing.T, setup string, args ...string) *process {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	p := &process{t: t, ended: make(chan struct{})}
	p.Cmd = exec.CommandContext(t.Context(), self, args...)
	if setup != "" {
		needUnix(t)
		p.Cmd = exec.CommandContext(t.Context(), "sh", append([]string{"-c", setup + `; exec "$@"`, "sh", self}, args...)...)
	}
	p.Env, p.Stderr = append(os.Environ(), "FAULTS_PROGRAM=1"), &p.log
	must(t, p.Start())
	go func() {
		_ = p.Wait() // ProcessState tells
		close(p.ended)
	}()
	return p
}

func start(t *testing.T, args ...string) *process { return startUnder(t, "", args...) }

// expect waits for the end, and checks the exit status and the messages.
func (p *process) expect(status int, messages ...string) string {
	p.t.Helper()
	<-p.ended
	lacking := slices.DeleteFunc(messages, func(message string) bool { return strings.Contains(p.log.String(), message) })
	if p.ProcessState.ExitCode() != status || len(lacking) > 0 {
		p.t.Fatalf("%q: want status %d and the messages %q, got %s and\n%s", p.Args[1:], status, lacking, p.ProcessState, &p.log)
	}
	return p.log.String()
}

// await waits until something holds, or the process ends.
func (p *process) await(pause time.Duration, holds func() bool) {
	for !holds() {
		select {
		case <-p.ended:
			return
		case <-time.After(pause):
		}
	}
}

// reach waits until so many files match a pattern.
func (p *process) reach(pattern string, count int) {
	p.await(time.Millisecond, func() bool { return len(glob(pattern)) >= count })
}

func (p *process) signal(signal os.Signal) *process {
	if signal != os.Kill {
		needUnix(p.t)
	}
	_ = p.Process.Signal(signal) // it may have ended, which its status shows
	return p
}

func glob(pattern string) []string {
	paths, _ := filepath.Glob(pattern)
	return paths
}

// snapshot maps each file in a folder to its content.
func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			files[name] = string(data)
		}
		return err
	}))
	return files
}

func expectTree(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	got := snapshot(t, dir)
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(got))) {
		if got[name] != want[name] {
			t.Fatalf("%s/%s has %d bytes that differ from the %d wanted", dir, name, len(got[name]), len(want[name]))
		}
	}
}
