package input

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/isogloss/isogloss/pkg/spec"
)

// Confine returns an error at a node if a path that it gives leads out of Within, where that is set.
// Whoever reads or writes such a path without Resolve calls it first.
func (r *Resolver) Confine(node *spec.Node, name string) error {
	if r.Within == "" {
		return nil
	}
	slashed := strings.ReplaceAll(name, `\`, "/")
	inside, err := filepath.Rel(r.Within, filepath.Join(r.Base, slashed))
	if err != nil || !filepath.IsLocal(inside) || filepath.IsAbs(slashed) || strings.HasPrefix(slashed, "~/") {
		return node.Errorf("%q leads out of the pack, and a rerun reads nothing else", name)
	}
	return nil
}

var hubName = regexp.MustCompile(`^\w[\w.-]*(/\w[\w.-]*)?$`)

// IsHubName reports whether a model's name has the form of a published one's.
func IsHubName(name string) bool { return hubName.MatchString(name) }

// ConfineModel is Confine for the name of a model. A model's folder can name code and further
// folders, so under Within only published models will do.
func (r *Resolver) ConfineModel(node *spec.Node, name string) error {
	if r.Within == "" || name == "" {
		return nil
	}
	if err := r.Confine(node, name); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(r.Base, name)); err == nil || !IsHubName(name) {
		return node.Errorf("%q is a model's folder, and a rerun loads only published models; unpack the pack and use `isogloss run` if you trust it", name)
	}
	return nil
}
