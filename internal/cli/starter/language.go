package starter

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// undetermined is the code for an unknown language (ISO 639-2).
const undetermined = "und"

// functionWords returns the built-in lists' single words, by language.
func functionWords(configs fs.FS) (map[string]map[string]bool, error) {
	names, err := fs.Glob(configs, "lexicons/function-words.*.txt")
	if err != nil {
		return nil, err
	}
	lists := map[string]map[string]bool{}
	for _, name := range names {
		data, err := fs.ReadFile(configs, name)
		if err != nil {
			return nil, err
		}
		language := strings.Split(name, ".")[1]
		lists[language] = map[string]bool{}
		for line := range strings.Lines(string(data)) {
			if words := token.For(language).Words(line); len(words) == 1 && line[0] != '#' {
				lists[language][words[0]] = true
			}
		}
	}
	return lists, nil
}

// guessLanguage returns the language whose function words make up most of a sample.
// They are about half of running text. A neighbour's, such as Spanish ones in
// Portuguese, come to a quarter.
func guessLanguage(c *corpus.Corpus, lists map[string]map[string]bool) string {
	const sampled, enough = 2000, 0.35
	sentences := c.Sentences()
	best, bestShare := undetermined, enough
	for _, language := range slices.Sorted(maps.Keys(lists)) {
		var listed, all float64
		for i := 0; i < len(sentences); i += 1 + len(sentences)/sampled {
			for _, word := range token.For(language).Words(sentences[i]) {
				if all++; lists[language][word] {
					listed++
				}
			}
		}
		if listed > bestShare*all {
			best, bestShare = language, listed/all
		}
	}
	return best
}
