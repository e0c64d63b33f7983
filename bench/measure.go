package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

const everyCore = 0

// usage is what a process took, in seconds and megabytes, and what it printed.
type usage struct {
	cpu, wall, peak float64
	output          []byte
	answer
}

// answer is what a step or a peer prints, as JSON.
type answer struct {
	// Seconds is the CPU time of the work alone, without imports and reading.
	Seconds float64            `json:"seconds"`
	Values  map[string]float64 `json:"values"`
}

// measure runs a command. Linux counts the parent's memory into a child's peak, so this
// process leaves all large work to steps.
func (b *bench) measure(cores int, args ...string) (usage, error) {
	command := exec.CommandContext(b.ctx, args[0], args[1:]...)
	command.Env = append(os.Environ(), "ISOGLOSS_CACHE="+b.path("cache"), "ISOGLOSS_DATA="+b.data)
	for _, variable := range []string{"GOMAXPROCS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"} {
		if cores != everyCore {
			command.Env = append(command.Env, variable+"="+strconv.Itoa(cores))
		}
	}
	if args[0] == b.python {
		command.Env = append(command.Env, "PYTHONDONTWRITEBYTECODE=", "PYTHONPYCACHEPREFIX="+filepath.Join(b.work, "bytecode"))
		b.compile(args[1:], command.Env)
	}
	var log bytes.Buffer
	command.Stderr = &log
	start := time.Now()
	output, err := command.Output()
	if err != nil {
		return usage{}, fmt.Errorf("%q: %w\n%s", args, err, &log)
	}
	state := command.ProcessState
	return usage{cpu: (state.UserTime() + state.SystemTime()).Seconds(), wall: time.Since(start).Seconds(), peak: peakOf(state), output: output}, nil
}

// compile starts a peer once without its arguments, so that its timed runs find their imports compiled.
func (b *bench) compile(args, env []string) {
	script := args[:1]
	if args[0] == "-m" {
		script = args[:2]
	}
	if !slices.Contains(b.compiled, script[len(script)-1]) {
		command := exec.CommandContext(b.ctx, b.python, script...)
		command.Env, b.compiled = env, append(b.compiled, script[len(script)-1])
		_ = command.Run() // it fails after its imports
	}
}

// ask is measure for a command that prints an answer.
func (b *bench) ask(args ...string) (usage, error) {
	u, err := b.measure(1, args...)
	if err == nil {
		err = json.Unmarshal(u.output, &u.answer)
	}
	return u, err
}

func (b *bench) step(name string, args ...string) (usage, error) {
	self, err := os.Executable()
	if err != nil {
		return usage{}, err
	}
	return b.ask(append([]string{self, "-step", name}, args...)...)
}

// peer returns nothing if the peers are left out.
func (b *bench) peer(script string, args ...string) (usage, error) {
	if !b.peers {
		return usage{}, nil
	}
	return b.ask(append([]string{b.python, "bench/peers/" + script}, args...)...)
}

// runSpec runs a spec on the cache as it stands.
func (b *bench) runSpec(cores int, args ...string) (usage, error) {
	return b.measure(cores, append([]string{b.program, "run", "--out", b.path("out"), "--set", "explorer=false"}, args...)...)
}

func (b *bench) runCold(cores int, args ...string) (usage, error) {
	if err := os.RemoveAll(b.path("cache")); err != nil {
		return usage{}, err
	}
	return b.runSpec(cores, args...)
}

// timed returns the CPU time that this process spends on some work.
func timed(work func() error) (float64, error) {
	start := cpuSeconds()
	err := work()
	return cpuSeconds() - start, err
}
