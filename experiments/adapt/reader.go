package adapt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/study/mtspec"
	"github.com/isogloss/isogloss/internal/text/register"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
)

// reader decodes a language's keys and keeps the first error.
type reader struct {
	e         *study.Experiment
	languages mtspec.Languages
	err       error
}

func (r *reader) note(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) text(node *spec.Node) mtspec.Text {
	if !node.Given() {
		return nil
	}
	text, err := mtspec.DecodeText(node, r.e.Inputs, r.languages)
	r.note(err)
	return text
}

func (r *reader) registers(node *spec.Node, o *languageOptions) (names []string, rules *register.Rules) {
	if len(o.Registers) == 0 {
		return nil, nil
	}
	if !o.Text.Given() {
		r.note(node.Errorf("%s needs parallel text to filter, such as `text: pairs.tsv`, or styles", node.Key))
	}
	rules, err := mtspec.Rules(o.Rules, r.e.Inputs, node.Key)
	r.note(err)
	for i, name := range o.Registers {
		name = strings.ToLower(name)
		if names = append(names, name); name != string(register.Formal) && name != string(register.Informal) {
			r.note(node.At("registers").Item(i).Unknown("register", name, []string{"formal", "informal"}))
		}
	}
	r.note(study.Distinct(node.At("registers"), names))
	return names, rules
}

func (r *reader) styles(node *spec.Node) map[string]mtspec.Text {
	entries, err := node.Entries()
	r.note(err)
	styles := map[string]mtspec.Text{}
	for _, entry := range entries {
		taken := []string{generic, control, anyRegister, reference, "source", "formal", "informal"}
		if !plainName.MatchString(entry.Key) || slices.Contains(taken, entry.Key) {
			r.note(entry.Errorf("%q cannot name a style; use up to 40 letters, digits, - and _, and none of %q", entry.Key, taken))
		}
		if styles[entry.Key] = r.text(entry); !entry.Given() {
			r.note(entry.Errorf("the style %s needs a file of pairs", entry.Key))
		}
	}
	return styles
}

func (r *reader) matched(node *spec.Node) (formal, informal mtspec.Text) {
	if !node.Given() {
		return nil, nil
	}
	var o struct {
		Formal   *spec.Node `yaml:"formal"`
		Informal *spec.Node `yaml:"informal"`
	}
	if r.note(node.Decode(&o)); !o.Formal.Given() || !o.Informal.Given() {
		r.note(node.Errorf("matched needs the keys formal and informal, each with the sources and their marked references"))
	}
	return r.text(o.Formal), r.text(o.Informal)
}

func (r *reader) examples(node *spec.Node, targets []string) (examples []map[string]string) {
	if !node.Given() {
		return nil
	}
	for _, item := range node.Items() {
		example := map[string]string{"source": item.Text()}
		if item.IsMapping() {
			entries, err := item.Entries()
			r.note(err)
			for _, entry := range entries {
				if example[entry.Key] = entry.Text(); entry.Key != "source" && !slices.Contains(targets, entry.Key) {
					r.note(entry.Unknown("key", entry.Key, append([]string{"source"}, targets...)))
				}
			}
		}
		if examples = append(examples, example); example["source"] == "" {
			r.note(item.Errorf("an example is a sentence, or has one under the key source"))
		}
	}
	return examples
}
