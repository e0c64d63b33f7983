package machine

import (
	"context"
	"fmt"
	"go/token"
	"io"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/goplus/ixgo"
)

// Failure is why a program has ended early.
type Failure struct {
	Kind    string // panic, error (a panic with an error, which is how package lab fails) or interrupted
	Message string
	Path    []token.Pos // the calls that led there, outermost first
}

func (f *Failure) Error() string { return f.Kind + ": " + f.Message }

// Interrupted is the kind of failure that the end of a context causes.
const Interrupted = "interrupted"

// routines keeps track of the goroutines that run interpreted code.
type routines struct {
	stderr   io.Writer
	all      sync.Map     // goroutine id → *routine
	alarms   atomic.Int32 // how many routines have yet to learn that they are stopped
	sweeping atomic.Bool  // goroutines that compiled code has started are to stop too
	stops    atomic.Int32 // how many interrupts there have been
	calls    atomic.Uint32
}

// job is one run of a program, with the goroutines that it starts.
type job struct {
	outcome chan *Failure
	over    atomic.Bool
}

type routine struct {
	job     *job
	stopped atomic.Bool
	signal  chan struct{} // wakes it from a channel operation
	entries []*frame      // where compiled code has called interpreted code, outermost first
	failure *Failure      // why it is ending
}

func (rs *routines) current() *routine {
	r, _ := rs.all.Load(ixgo.GoroutineID())
	found, _ := r.(*routine)
	return found
}

// run calls main in a goroutine, which it leaves behind if it cannot be stopped.
func (rs *routines) run(ctx context.Context, main func()) error {
	j := &job{outcome: make(chan *Failure, 1)}
	defer j.over.Store(true)
	ended := make(chan *Failure, 1)
	go rs.guard(j, rs.stops.Load(), main, func(f *Failure) { ended <- f })
	var failure *Failure
	select {
	case failure = <-ended:
	case failure = <-j.outcome:
		rs.stop(func(r *routine) bool { return r.job == j })
		_ = awaitBriefly(ended)
	case <-ctx.Done():
		rs.sweeping.Store(true)
		defer rs.sweeping.Store(false)
		rs.stopAll()
		failure = &Failure{Kind: Interrupted, Message: "the cell was stopped"}
		if own := awaitBriefly(ended); own != nil {
			failure.Path = own.Path
		}
	}
	if failure == nil && len(j.outcome) > 0 {
		failure = <-j.outcome
	}
	if failure == nil || failure == quietExit {
		return nil
	}
	return failure
}

func (rs *routines) stopAll() {
	rs.stops.Add(1)
	rs.stop(func(*routine) bool { return true })
}

// stop tells routines to end.
func (rs *routines) stop(chosen func(*routine) bool) {
	rs.all.Range(func(_, value any) bool {
		if r := value.(*routine); chosen(r) && !r.stopped.Swap(true) {
			rs.alarms.Add(1)
			select {
			case r.signal <- struct{}{}:
			default:
			}
		}
		return true
	})
}

// awaitBriefly gives a stopped routine a moment to end.
func awaitBriefly(ended <-chan *Failure) *Failure {
	select {
	case failure := <-ended:
		return failure
	case <-time.After(300 * time.Millisecond):
		return nil
	}
}

// guarded returns f as the body of a new goroutine of the calling one's job.
func (rs *routines) guarded(f func()) func() {
	j, stops := &job{}, rs.stops.Load()
	if parent := rs.current(); parent != nil {
		j = parent.job
	}
	return func() { rs.guard(j, stops, f, func(failure *Failure) { rs.report(j, failure) }) }
}

// report ends the job of a goroutine that has failed, as Go ends a program.
func (rs *routines) report(j *job, failure *Failure) {
	if failure == nil || failure.Kind == Interrupted {
		return
	}
	if !j.over.Load() {
		select {
		case j.outcome <- failure:
			return
		default:
		}
	}
	if (j.over.Load() || j.outcome == nil) && failure != quietExit {
		fmt.Fprintf(rs.stderr, "%s in a goroutine: %s\n", failure.Kind, failure.Message)
	}
}

func (rs *routines) guard(j *job, stops int32, f func(), ended func(*Failure)) {
	r, id := &routine{job: j, signal: make(chan struct{}, 1)}, ixgo.GoroutineID()
	rs.all.Store(id, r)
	debug.SetPanicOnFault(true)
	defer func() {
		value := recover()
		if _, unwound := value.(*runtime.PanicNilError); r.failure == nil && value != nil && !unwound { // ixgo's way through Goexit
			r.failure = describePanic(value, r.path())
		}
		rs.all.Delete(id)
		if r.stopped.Swap(true) {
			rs.alarms.Add(-1)
		}
		ended(r.failure)
	}()
	if stops == rs.stops.Load() {
		f()
	}
}

func describePanic(value any, path []token.Pos) *Failure {
	if wrapped, ok := value.(ixgo.PanicError); ok {
		return describePanic(wrapped.Value, path)
	}
	_, isError := value.(error)
	if _, isFault := value.(runtime.Error); isError && !isFault {
		return &Failure{"error", fmt.Sprint(value), path}
	}
	return &Failure{"panic", fmt.Sprint(value), path}
}

// poll ends the calling goroutine if it has been stopped. Its deferred calls then run.
func (rs *routines) poll() {
	if rs.alarms.Load() == 0 {
		return
	}
	switch r := rs.current(); {
	case r == nil && rs.sweeping.Load():
		runtime.Goexit()
	case r != nil && r.stopped.Swap(false):
		rs.alarms.Add(-1)
		select {
		case <-r.signal:
		default:
		}
		r.end(&Failure{Interrupted, "the cell was stopped", r.path()}, true)
	}
}

// quietExit is the outcome of os.Exit(0).
var quietExit = &Failure{}

// replacements are for the functions that would end the kernel, or start a goroutine that could.
func (rs *routines) replacements() map[string]any {
	exit := func(code int) {
		r := rs.current()
		if code == 0 {
			r.end(quietExit, false)
		}
		r.end(&Failure{"error", fmt.Sprintf("exit status %d", code), r.path()}, false)
	}
	return map[string]any{
		"os.Exit": exit, "syscall.Exit": exit,
		"(*sync.Mutex).Unlock": unlock[*sync.Mutex], "(*sync.RWMutex).Unlock": unlock[*sync.RWMutex],
		"(*sync.WaitGroup).Go": func(group *sync.WaitGroup, f func()) { group.Go(rs.guarded(f)) },
		"time.AfterFunc":       func(d time.Duration, f func()) *time.Timer { return time.AfterFunc(d, rs.guarded(f)) },
		"context.AfterFunc":    func(ctx context.Context, f func()) func() bool { return context.AfterFunc(ctx, rs.guarded(f)) },
	}
}

// unlock panics where Go would end the process, since a cell that unlocks may well run twice.
func unlock[M interface {
	TryLock() bool
	Unlock()
}](mutex M) {
	wasFree := mutex.TryLock()
	mutex.Unlock()
	if wasFree {
		panic("sync: unlock of unlocked mutex")
	}
}
