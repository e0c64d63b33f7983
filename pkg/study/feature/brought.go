package feature

import (
	"cmp"
	"slices"
	"strings"
)

// Brought holds the keys of features that something else computes: a pretrained encoder, or the maker of a table.
type Brought struct {
	// Encoder names a model of the Hugging Face hub, or its folder. The features are the mean of its last layer.
	Encoder string `yaml:"encoder,omitempty"`
	// Revision is the encoder's branch, tag or commit. The default is the latest, and the results record which that was.
	Revision string `yaml:"revision,omitempty"`
	// Context is what the encoder reads at once: a text or a sentence. The default is the text, unless documents are
	// shuffled or cut shorter than 400 words.
	Context string `yaml:"context,omitempty" choices:"text,sentence"`
	// Key names the table's column that says whose row it is: a field of the texts, or their IDs.
	// The default is document, id or else the first.
	Key string `yaml:"key,omitempty"`
	// Columns lists the table's features. The default is all its other columns.
	Columns []string `yaml:"columns,omitempty"`
	// Unknown says whether to refuse the table's rows for texts that the corpus lacks, or to ignore them.
	Unknown string `yaml:"unknown,omitempty" choices:"refuse,ignore"`
}

// ownKeys lists, for each sort of dense set, the keys that it takes besides those of every set.
func ownKeys() map[string][]string {
	return map[string][]string{
		"encoder":  {"encoder", "revision", "context", "mask"},
		"table":    {"table", "key", "columns", "unknown"},
		"measures": {"of"},
	}
}

// Dense reports whether the set gives numbers for whole documents, and so has no symbols to count or quote.
func (s *Set) Dense() bool { return s.dense }

// sort returns the key that makes a set dense, or "".
func (s *Set) sort() string {
	switch {
	case s.Node.At("encoder").Given():
		return "encoder"
	case s.Table.Given():
		return "table"
	case s.Of == "measures":
		return s.Of
	}
	return ""
}

// checkKeys refuses those that belong to another sort of set, and would do nothing.
func (s *Set) checkKeys() error {
	entries, _ := s.Node.Entries() // it was decoded as a mapping
	for _, entry := range entries {
		if s.sort() != "" {
			valid := append(ownKeys()[s.sort()], "title", "model", "select")
			if !slices.Contains(valid, entry.Key) {
				return entry.Errorf("%s does not go with %s, which takes %s", entry.Key, s.sort(), strings.Join(valid, ", "))
			}
			continue
		}
		for _, sort := range []string{"encoder", "table"} {
			if entry.Key != "mask" && slices.Contains(ownKeys()[sort], entry.Key) {
				return entry.Errorf("%s goes with the key %s", entry.Key, sort)
			}
		}
	}
	if s.sort() == "encoder" && s.Encoder == "" {
		return s.Node.At("encoder").Errorf("encoder needs a name, such as distilbert/distilbert-base-uncased, or a folder")
	}
	return s.Node.OneOf("mask", cmp.Or(s.Mask, "entities"), "entities")
}
