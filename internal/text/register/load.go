package register

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/isogloss/isogloss/internal/text/lang"
)

// The shipped sets of rules.
const (
	DefaultRules = "default"
	PaperRules   = "paper"
)

// Load compiles a shipped set of rules. configs holds them as registers/SET/LANGUAGE.yaml.
// The language may be spelled fr, FR, fra, fr-CA or fr_FR.
func Load(configs fs.FS, set, language string) (*Rules, error) {
	file, err := shippedFile(configs, set, lang.Base(language))
	if err != nil {
		return nil, err
	}
	return compile(file)
}

// Compile compiles a user's rules, which may extend a shipped set. name stands for them
// in messages. The language may be empty if the rules state it.
func Compile(configs fs.FS, name string, text []byte, language string) (*Rules, error) {
	file, err := parseFile(name, text)
	if err != nil {
		return nil, err
	}
	stated, wanted := lang.Base(file.Language), lang.Base(language)
	if stated != "" && wanted != "" && stated != wanted {
		return nil, fmt.Errorf("%s has rules for %s, and the text is in %s", name, stated, wanted)
	}
	if file.Language = stated; stated == "" {
		file.Language = wanted
	}
	if file.Extends == "" {
		return compile(file)
	}
	base, err := shippedFile(configs, file.Extends, file.Language)
	if err != nil {
		return nil, fmt.Errorf("%s: extends: %w", name, err)
	}
	return compile(file, base)
}

func shippedFile(configs fs.FS, set, code string) (*ruleFile, error) {
	if set != DefaultRules && set != PaperRules {
		return nil, fmt.Errorf("unknown rules %q: use %s, %s or a .yaml file", set, DefaultRules, PaperRules)
	}
	name := "registers/" + set + "/" + code + ".yaml"
	text, err := fs.ReadFile(configs, name)
	if err != nil {
		return nil, fmt.Errorf("the %s rules do not cover the language %q: use one of %s, or write a rules file",
			set, code, strings.Join(Languages(configs, set), ", "))
	}
	return parseFile(name, text)
}

// Languages lists the languages that a shipped set of rules covers.
func Languages(configs fs.FS, set string) []string {
	// The only error is a bad pattern, which names no set.
	names, _ := fs.Glob(configs, "registers/"+set+"/*.yaml")
	for i, name := range names {
		names[i] = strings.TrimSuffix(path.Base(name), ".yaml")
	}
	return names
}
