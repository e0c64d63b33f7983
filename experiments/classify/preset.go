package classify

import (
	"bytes"
	"io/fs"

	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
)

// applyPreset gives the options the defaults of the shipped protocol that an experiment names.
func (o *options) applyPreset(e *study.Experiment) error {
	name := e.Node.At("protocol").Text()
	if name != "released" {
		return nil
	}
	file := "protocols/" + name + ".yaml"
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
