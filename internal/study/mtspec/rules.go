package mtspec

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/text/register"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
)

// Rules compiles the register rules that a node names: a shipped set or a file. An
// absent node means the default set. As a task's parameter, rules stand for their content.
func Rules(node *spec.Node, inputs *input.Resolver, language string) (*register.Rules, error) {
	name := cmp.Or(node.Text(), register.DefaultRules)
	if node.IsList() || node.IsMapping() || isRulesFile(name) {
		file, err := inputs.Resolve(node)
		if err != nil {
			return nil, err
		}
		name = file.Path
	}
	rules, err := LoadRules(inputs.Configs, name, language)
	if err != nil {
		return nil, node.Errorf("%v", err)
	}
	return rules, nil
}

// LoadRules compiles a shipped set of rules, or the .yaml file at a path.
func LoadRules(configs fs.FS, name, language string) (*register.Rules, error) {
	if !isRulesFile(name) {
		return register.Load(configs, name, language)
	}
	file, err := textfile.Open(name, "")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, spec.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > spec.MaxBytes {
		return nil, fmt.Errorf("%s is larger than the limit of 1 MiB; is it a rules file?", name)
	}
	return register.Compile(configs, name, text, language)
}

func isRulesFile(name string) bool {
	return textfile.Ext(name) == ".yaml" || textfile.Ext(name) == ".yml"
}
