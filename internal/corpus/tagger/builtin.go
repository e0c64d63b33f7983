package tagger

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"github.com/isogloss/isogloss/internal/text/lang"
)

var (
	//go:embed weights/en.tagger
	englishWeights string
	//go:embed weights/fr.tagger
	frenchWeights string

	builtins = map[string]builtin{"en": embedded(englishWeights), "fr": embedded(frenchWeights)}
)

// builtin does its work on first use, once for all callers.
type builtin struct {
	load   func() (*Tagger, error)
	digest func() string
}

func embedded(weights string) builtin {
	return builtin{
		load: sync.OnceValues(func() (*Tagger, error) {
			t, err := Read(strings.NewReader(weights))
			if err == nil && t.Code == "fr" {
				t.addFrench()
			}
			return t, err
		}),
		digest: sync.OnceValue(func() string { return fmt.Sprintf("%x", sha256.Sum256([]byte(weights))) }),
	}
}

// Builtin returns the tagger for English ("en", "en-GB") or French ("fr", "fr-CA").
func Builtin(language string) (*Tagger, error) {
	b, ok := builtins[lang.Base(language)]
	if !ok {
		return nil, fmt.Errorf("no tagger is built in for the language %q, only for en and fr; "+
			"train one on a Universal Dependencies treebank with isogloss train-tagger, and give it with --tagger", language)
	}
	return b.load()
}

// BuiltinDigest returns the SHA-256 of a built-in tagger's weights, without loading them.
func BuiltinDigest(language string) (string, bool) {
	b, ok := builtins[lang.Base(language)]
	if !ok {
		return "", false
	}
	return b.digest(), true
}
