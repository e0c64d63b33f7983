package cell

import (
	"fmt"
	"maps"
	"slices"

	"github.com/isogloss/isogloss/notebooks/kernel/machine"
)

// instance is a use of a generic function or type that a cell declared. An edit
// makes it again, since closures and values in interfaces may still be using it.
type instance struct {
	machine.Instance
	mentions names
}

func (s *Session) noteInstances(made []machine.Instance) {
	for _, in := range made {
		key, mentions := in.Name, names{in.Name: true}
		for _, argument := range in.Arguments {
			key += fmt.Sprint(machine.ShapeOf(argument))
			maps.Copy(mentions, newVariable(argument, nil).mentions)
		}
		s.instances[key] = &instance{in, mentions}
	}
}

// renewInstances adds to a draft the instances of what is affected.
func (s *Session) renewInstances(d *draft, affected names) {
	for _, in := range s.instances {
		if affected[in.Name] {
			d.instances = append(d.instances, in)
			maps.Copy(d.roots, in.mentions)
		}
	}
}

// dropUnfit leaves out the instances that the edited declarations no longer allow.
// They are the last declarations of the first file.
func (d *draft) dropUnfit(c *checked) bool {
	declarations, count := c.Files[0].Decls, len(d.instances)
	for i := count - 1; i >= 0; i-- {
		if declaration := declarations[len(declarations)-count+i]; c.errorIn(declaration) != nil {
			d.instances = slices.Delete(d.instances, i, i+1)
		}
	}
	return len(d.instances) < count
}
