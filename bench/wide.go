package main

import (
	"cmp"
	"errors"
	"slices"
)

// wideKinds lists the experiments of specs/wide.yaml, and two commands.
func wideKinds() []string {
	return []string{"classify", "diff", "predict", "describe", "keyness", "cluster", "attribute", "usage"}
}

// wide returns the trial that times each kind and command on a shape of corpus, and on ten
// times as much. It leaves out the kinds that make no sense for the shape.
func wide(shape, title string, settings []string, without ...string) trial {
	return trial{shape, func(b *bench) (err error) {
		kinds := slices.DeleteFunc(slices.Clone(b.kinds), func(kind string) bool { return slices.Contains(without, kind) })
		measured := map[string][]usage{}
		for _, size := range []string{"1", "10"} {
			if _, err := b.step("shape", b.data, b.path("texts.csv"), shape, size); err != nil {
				return err
			}
			for _, kind := range kinds {
				u, failed := b.runWide(kind, settings)
				if err = errors.Join(err, failed); failed == nil {
					measured[kind] = append(measured[kind], u)
				}
			}
		}
		for _, kind := range kinds {
			if runs := measured[kind]; len(runs) == 2 {
				b.growth(kind+", "+title, runs[0], runs[1])
			}
		}
		return err
	}}
}

func (b *bench) runWide(kind string, settings []string) (usage, error) {
	args := []string{"bench/specs/wide.yaml", "--base", b.work}
	for _, setting := range settings {
		args = append(args, "--set", setting)
	}
	switch kind {
	case "diff": // of classify's tree with itself
		_, runErr := b.runSpec(1, append(args, "--only", "classify")...)
		u, err := b.measure(1, b.path("isogloss"), "diff", b.path("out"), b.path("out"))
		return u, cmp.Or(runErr, err)
	case "predict":
		return b.measure(1, slices.Concat([]string{b.path("isogloss"), "predict"}, args, []string{b.path("disputed.txt"), "--only", "classify"})...)
	}
	return b.runCold(1, append(args, "--only", kind)...)
}
