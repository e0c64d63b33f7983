package corpus

import (
	"path"
	"slices"
	"strings"
)

// ShortNames returns the texts' IDs as figures show them: without the ending of a text file,
// unless that is all that tells two of them apart.
func ShortNames(texts []Text) []string {
	names, shortened := make([]string, len(texts)), map[string]int{}
	for i := range texts {
		names[i] = texts[i].ID
		if ext := path.Ext(names[i]); slices.Contains([]string{".txt", ".xml", ".conllu"}, strings.ToLower(ext)) {
			names[i] = strings.TrimSuffix(names[i], ext)
			shortened[names[i]] = 0
		}
	}
	for _, name := range names {
		if _, is := shortened[name]; is {
			shortened[name]++
		}
	}
	for i, name := range names {
		if shortened[name] > 1 {
			names[i] = texts[i].ID
		}
	}
	return names
}
