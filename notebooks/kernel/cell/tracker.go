package cell

import (
	"errors"
	"fmt"
	"go/token"
	"io"
	"regexp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// tracker follows interpreted code as it runs. Each function calls enter when
// it starts and step before each statement.
type tracker struct {
	stderr io.Writer
	epoch  atomic.Int64 // functions that started in an earlier one must end
	calls  atomic.Int64

	mutex     sync.Mutex
	functions map[string]*function // by the position of their bodies
	sites     []site
	unwound   []token.Position // the statements that a panic has left, innermost first
}

// function knows the statement that it started last.
type function struct{ statement token.Position }

type site struct {
	function  *function
	statement token.Position
}

func newTracker(stderr io.Writer) *tracker {
	return &tracker{stderr: stderr, functions: map[string]*function{}}
}

func (t *tracker) addFunction(body token.Position) *function {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.functions[body.String()] = &function{body}
	return t.functions[body.String()]
}

func (t *tracker) addSite(f *function, statement token.Position) int {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.sites = append(t.sites, site{f, statement})
	return len(t.sites) - 1
}

var errTooDeep = errors.New("calls are nested too deeply; does a function call itself without end?")

// enter returns the present epoch. It ends a goroutine whose stack is on its way
// to overflow, which no one could recover from.
func (t *tracker) enter() int64 {
	const maxFrames = 200_000
	if t.calls.Add(1)%4096 == 0 && runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		runtime.Goexit()
	}
	return t.epoch.Load()
}

func (t *tracker) step(epoch int64, site int) {
	if epoch != t.epoch.Load() {
		runtime.Goexit()
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.sites[site].function.statement = t.sites[site].statement
}

// stopAll ends every goroutine that is in an interpreted function at its next statement.
func (t *tracker) stopAll() { t.epoch.Add(1) }

var leftFunction = regexp.MustCompile(`^(\S*): panic: \S*\(\.\.\.\)\n$`)

// Write takes yaegi's standard error. There yaegi names each function that a
// panic leaves, by its start; the tracker notes the statement instead.
func (t *tracker) Write(p []byte) (int, error) {
	match := leftFunction.FindSubmatch(p)
	if match == nil {
		return t.stderr.Write(p)
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if f := t.functions[string(match[1])]; f != nil {
		t.unwound = append(t.unwound, f.statement)
	}
	return len(p), nil
}

func (t *tracker) panicPath() []token.Position {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.Clone(t.unwound)
}

func (t *tracker) forgetPanic() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.unwound = nil
}

// report tells of the panic, if any, that ended a goroutine.
func (t *tracker) report(value any) {
	if value != nil {
		fmt.Fprintln(t.stderr, "panic in a goroutine:", value)
	}
}
