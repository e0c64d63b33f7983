package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
)

// job is one piece of work on the input at hand.
type job struct {
	name string
	// before holds commands that run first and are not timed. The job finds their cache, unless it is cold.
	before [][]string
	cold   bool
	// megabytes is the most memory that it should take, if not 1,000.
	megabytes float64
	// command holds the arguments of isogloss, and cell those of a step that does the same in lab. Either may be missing.
	command, cell []string
	peers         []rival
}

// rival is a peer, with Python's arguments for it.
type rival struct {
	name string
	args []string
	// optional marks one that is left out unless it is installed, and once it is slower than another.
	optional bool
}

// wide returns the trial that times some jobs on a shape of input, and on ten times as much.
func wide(shape, title string, all jobs) trial {
	return trial{shape, func(b *bench) (err error) {
		if err := os.CopyFS(b.path(shape), os.DirFS("bench/specs")); err != nil {
			return err
		}
		b.folder = shape
		defer func() { b.folder = "" }()
		tenths := map[string]usage{}
		for _, b.size = range []int{1, 10} {
			if _, err := b.step("shape", b.data, b.path("texts.csv"), shape, fmt.Sprint(b.size), b.texts); err != nil {
				return err
			}
			for _, j := range all(b) {
				if len(b.kinds) == 0 || slices.Contains(b.kinds, j.name) {
					err = errors.Join(err, b.timeJob(j, title, tenths))
				}
			}
		}
		return err
	}}
}

// timeJob notes what a tenth takes, or reports on the whole.
func (b *bench) timeJob(j job, title string, tenths map[string]usage) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	for _, way := range b.through {
		program, args := b.program, j.command
		if way == throughLab {
			program, args = self, j.cell
		}
		if args == nil {
			continue
		}
		ours, err := b.runJob(j, append([]string{program}, args...))
		if err != nil {
			return err
		}
		tenth, measured := tenths[j.name+way]
		if tenths[j.name+way] = ours; b.size == 1 || !measured {
			continue
		}
		var name string
		var peer usage
		if way == throughCommands && b.peers {
			name, peer, err = b.fastest(j.peers)
		}
		if b.growth([]any{title, j.name, way}, tenth, ours, cmp.Or(j.megabytes, 1000), name, peer); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) runJob(j job, command []string) (usage, error) {
	err := errors.Join(os.RemoveAll(b.path("made")), os.Mkdir(b.path("made"), 0o777))
	for _, args := range j.before {
		_, failed := b.measure(1, append([]string{b.program}, args...)...)
		err = cmp.Or(err, failed)
	}
	if j.cold || j.before == nil {
		err = cmp.Or(err, os.RemoveAll(b.path("cache")))
	}
	if err != nil {
		return usage{}, err
	}
	return b.measure(1, command...)
}

// fastest runs some peers, and names the quickest. A classifier's name has its F1 and ours.
func (b *bench) fastest(peers []rival) (name string, best usage, err error) {
	for _, r := range peers {
		args := append([]string{b.python}, r.args...)
		if r.optional {
			args = append(args, fmt.Sprint(best.cpu))
		}
		u, err := b.measure(1, args...)
		if err != nil {
			return "", usage{}, err
		}
		_ = json.Unmarshal(u.output, &u.answer) // only a classifier answers
		f1, scored := u.Values["f1"]
		if (scored || !r.optional) && (name == "" || u.cpu < best.cpu) {
			if name, best = r.name, u; scored {
				own, err := onlyScore(b.path("out"), "classify")
				if name = fmt.Sprintf("%s (F1 %.2f, ours %.2f)", name, f1, own); err != nil {
					return "", usage{}, err
				}
			}
		}
	}
	return name, best, nil
}
