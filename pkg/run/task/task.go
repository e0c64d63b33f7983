// Package task defines units of work whose values are cached by content.
//
// A task's value must follow from its Params, the values of its Needs and its code.
// Its code is the package that defines its function, with all that this imports; for a
// function outside isogloss, it is the whole program.
// Package schedule turns those into a key and runs what the cache lacks.
package task

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
)

// Definition is what is known of a task before it runs.
type Definition struct {
	// Name tells a user what the task does. It is not part of the key.
	Name string
	// Params enter the key as JSON, so only exported fields count. They must hold every
	// setting and the digest of every input that the value depends on, and no path.
	// Two tasks of one package with equal Params, Needs and type of value are one task, unless
	// the package is not this library's: there the function and the kind must be the same too.
	Params any
	// Needs are the tasks whose values this one reads.
	Needs []*Task
	// Memory estimates the task's peak in bytes; 0 means little.
	Memory int64
	// Seconds is a rough guess at the task's time; 0 means little. Long tasks, and
	// those that they need, start first.
	Seconds float64
	// Stores marks a task whose value names files in its Folder. The folder is empty when
	// the task starts, and the task runs again if a file there is lost or altered.
	Stores bool
	// Exclusive marks a task that uses every core or the GPU, so that it runs alone.
	Exclusive bool
}

// Task is a unit of work, whatever the type of its value.
type Task struct {
	Definition
	// Function is the full name of the function that computes the value.
	Function string
	// Owner enters the key of a task whose function is not this library's; see Confine.
	Owner string
	// Type is that of the value.
	Type reflect.Type
	// Outdated, if set, reports whether this machine could now do better than an encoded value.
	Outdated func(encoded []byte) bool
	// Run computes the value and returns it encoded.
	Run func(context.Context) ([]byte, error)
}

// Of is a task whose value is a T.
type Of[T any] struct{ *Task }

// New defines a task. T must survive encoding/gob: exported fields, no interfaces.
// If it has a method Outdated() bool, a cached value that says so is computed again.
func New[T any](definition Definition, compute func(context.Context) (T, error)) Of[T] {
	run := func(ctx context.Context) ([]byte, error) {
		value, err := compute(ctx)
		if err != nil {
			return nil, err
		}
		return encode(value)
	}
	return Of[T]{&Task{Definition: definition, Function: nameOf(compute), Type: reflect.TypeFor[T](), Outdated: outdatedCheck[T](), Run: run}}
}

// Holds reports whether the value can hold anything of a type that a package declares.
func (t *Task) Holds(importPath string) bool {
	return t.Type != nil && holds(t.Type, func(part reflect.Type) bool { return part.PkgPath() == importPath }, map[reflect.Type]bool{})
}

// Gather defines a task that needs some others too, and makes its value of theirs.
func Gather[T, Part any](definition Definition, parts []Of[Part], combine func([]Part) (T, error)) Of[T] {
	definition.Needs = slices.Concat(definition.Needs, All(parts...))
	t := New(definition, func(ctx context.Context) (none T, err error) {
		values, err := Values(ctx, parts)
		if err != nil {
			return none, err
		}
		return combine(values)
	})
	t.Function = nameOf(combine) // its package is the task's code
	return t
}

func outdatedCheck[T any]() func([]byte) bool {
	type perishable interface{ Outdated() bool }
	if _, ok := any(new(T)).(perishable); !ok {
		return nil
	}
	return func(encoded []byte) bool {
		value, err := decode[T](encoded)
		return err == nil && any(&value).(perishable).Outdated()
	}
}

// Value returns a finished task's value. It always comes from the cache, so that a
// first run and a cached one see the same thing.
func (t Of[T]) Value(ctx context.Context) (T, error) {
	var value T
	encoded, err := storeOf(ctx).Load(t.Task)
	if err == nil {
		value, err = decode[T](encoded)
	}
	if err != nil {
		return value, fmt.Errorf("reading the result of %s: %w", t.Name, err)
	}
	return value, nil
}

// Values returns the values of finished tasks, in order.
func Values[T any](ctx context.Context, tasks []Of[T]) ([]T, error) {
	return lists.TryMap(tasks, func(t Of[T]) (T, error) { return t.Value(ctx) })
}

// All returns tasks in the form that Needs takes.
func All[T any](tasks ...Of[T]) []*Task {
	return lists.Map(tasks, func(t Of[T]) *Task { return t.Task })
}

// Folder returns a folder in the cache that belongs to the task, for what is too large
// for a value or should outlive an interruption. Its content is verified only if
// the task Stores.
func (t *Task) Folder(ctx context.Context) (string, error) {
	return storeOf(ctx).Folder(t)
}

// Store holds the values and folders of tasks.
type Store interface {
	Load(*Task) ([]byte, error)
	Folder(*Task) (string, error)
}

type storeKey struct{}

// WithStore returns a context in which tasks find their values.
func WithStore(ctx context.Context, store Store) context.Context {
	return context.WithValue(ctx, storeKey{}, store)
}

func storeOf(ctx context.Context) Store { return ctx.Value(storeKey{}).(Store) }
