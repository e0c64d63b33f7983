package study

import (
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/results"
)

// addLocal has git ignore what quotes the corpus.
func (s *Study) addLocal(tree *results.Tree) error {
	if !slices.ContainsFunc(tree.Names(), func(name string) bool { return strings.HasPrefix(name, results.Local+"/") }) {
		return nil
	}
	return tree.Add(results.File{Name: results.Local + "/.gitignore", Data: []byte("*\n")})
}
