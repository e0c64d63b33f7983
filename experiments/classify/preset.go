package classify

import (
	"bytes"
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
)

// applyPreset gives the options the defaults of the shipped protocol that an experiment names.
func (o *options) applyPreset(e *study.Experiment) error {
	files, _ := fs.Glob(e.Inputs.Configs, "protocols/*.yaml") // the pattern is well formed
	names := []string{o.Preset}
	for _, file := range files {
		names = append(names, strings.TrimSuffix(path.Base(file), ".yaml"))
	}
	wanted := cmp.Or(e.Node.At("protocol").Text(), o.Preset)
	if err := e.Node.OneOf("protocol", wanted, names...); err != nil || wanted == o.Preset {
		return err
	}
	file := files[slices.Index(names, wanted)-1]
	data, err := fs.ReadFile(e.Inputs.Configs, file)
	if err != nil {
		return err
	}
	preset, err := spec.Parse("builtin:"+file, bytes.NewReader(data))
	if err != nil {
		return err
	}
	return preset.Decode(o)
}
