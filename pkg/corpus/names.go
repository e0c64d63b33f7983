package corpus

import (
	"path"
	"slices"
	"strings"
)

// ShortNames returns the texts' IDs as figures show them: without the ending of a text file,
// unless that is all that tells two of them apart.
func ShortNames(texts []Text) []string {
	names, seen := make([]string, len(texts)), map[string]int{}
	for i, text := range texts {
		if names[i] = text.ID; slices.Contains([]string{".txt", ".xml", ".conllu"}, strings.ToLower(path.Ext(text.ID))) {
			names[i] = strings.TrimSuffix(text.ID, path.Ext(text.ID))
		}
		seen[names[i]]++
	}
	for i, text := range texts {
		if seen[names[i]] > 1 {
			names[i] = text.ID
		}
	}
	return names
}
