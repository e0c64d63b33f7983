package machine

import (
	"go/token"
	"iter"
	"runtime"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
)

// Go ends the process when a stack overflows, so now and then a call measures its depth.
const (
	callsPerCheck = 1 << 15
	maxFrames     = 1_000_000 // of the interpreter, which needs two or more for a call
	maxStack      = 2_000_000_000
	maxPath       = 200
)

// enter runs at the start of every interpreted function.
func (rs *routines) enter(f *frame, recovers bool) {
	if f.caller.pfn == nil {
		if r := rs.current(); r != nil {
			r.noteEntry(f, recovers)
		}
	}
	rs.poll()
	if rs.calls.Add(1)%callsPerCheck == 0 && runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		r := rs.current()
		r.end(&Failure{"error", "calls are nested too deeply; does a function call itself without end?", r.path()}, false)
	}
}

// noteEntry links a call that came through compiled code to those before it.
// A deferred function of another program could not otherwise recover.
func (r *routine) noteEntry(f *frame, recovers bool) {
	for len(r.entries) > 0 && r.entries[len(r.entries)-1].callee == nil {
		r.entries = r.entries[:len(r.entries)-1]
	}
	entry := f.caller
	if recovers {
		for earlier := range r.frames() {
			if earlier.deferid != 0 {
				f.caller = earlier
			}
		}
	}
	r.entries = append(r.entries, entry)
}

// frames returns the calls in progress, or those that a panic has passed, outermost first.
func (r *routine) frames() iter.Seq[*frame] {
	return func(yield func(*frame) bool) {
		if r == nil {
			return
		}
		for _, entry := range r.entries {
			for f := entry.callee; f != nil; f = f.callee {
				if !yield(f) {
					return
				}
			}
		}
	}
}

func (r *routine) path() (path []token.Pos) {
	frames := slices.Collect(r.frames())
	if len(frames) > maxPath {
		frames = slices.Delete(frames, maxPath/2, len(frames)-maxPath/2)
	}
	return lists.Map(frames, (*frame).position)
}

// end ends the calling goroutine, in a way that no recover can undo. The routine may be nil.
func (r *routine) end(failure *Failure, runDeferred bool) {
	for _, f := range slices.Collect(r.frames()) {
		f.callee = nil // ixgo would take quadratic time to list them
		if !runDeferred {
			f._defer = nil
		}
	}
	if r != nil {
		r.failure = failure
	}
	runtime.Goexit()
}
