// Package feature reads a spec's feature sets and counts them in documents.
//
// A Catalog holds the Sets. Bind gives an Extractor for one set and one corpus, which is
// a task's parameter. In the task, it turns documents into symbols or counts.
package feature

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/internal/learn/weighting"
	"github.com/isogloss/isogloss/internal/run/memo"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study/model"
)

// Limits on a feature set.
const (
	MaxLength = 10
	MaxTop    = 1_000_000
)

const defaultTop = 1000

func init() { spec.NameChoices("weightings", weighting.Names()) }

// Recipe says what is counted.
type Recipe struct {
	// Of is "words", "chars", "punctuation", "lemmas", "pos", "morphology", "dependencies" or "measures". The default is words.
	Of string `yaml:"of,omitempty"`
	// Ngrams holds the shortest and the longest length, or one length. The default is [1, 1].
	Ngrams []int `yaml:"ngrams,omitempty"`
	// Top is how many of a training part's most frequent n-grams are taken. The default
	// is 1000, or all of a word list.
	Top Top `yaml:"top,omitempty"`
	// Cull keeps only what occurs in at least this share of a training part's texts.
	Cull float64 `yaml:"cull,omitempty"`
	// Mask, if it is "entities", replaces each word of an entity by the entity's type.
	Mask string `yaml:"mask,omitempty"`
	// Only keeps the words of these parts of speech, such as [ADP, AUX, DET].
	Only    []string `yaml:"only,omitempty"`
	Brought `yaml:",inline"`
}

// Selection is recursive feature elimination.
type Selection struct {
	Keep int `yaml:"keep"`
	// Step is the share of the features dropped in each round. The default is 0.2.
	Step float64 `yaml:"step"`
	// On names an aligned corpus whose training documents choose the features.
	On string `yaml:"on,omitempty"`
}

// Set is a feature set of a spec.
type Set struct {
	Name   string     `yaml:"-"`
	Node   *spec.Node `yaml:"-"`
	Recipe `yaml:",inline"`
	// Title stands for the name wherever people read it.
	Title string `yaml:"title,omitempty"`
	// Lexicon names a word list, or maps corpora or languages to word lists.
	Lexicon *spec.Node `yaml:"lexicon"`
	// Table names a file of numbers that were made elsewhere, with a row for each text.
	Table  *spec.Node `yaml:"table"`
	Select *Selection `yaml:"select,omitempty"`
	// Weighting and Model, where they are given, stand in for the experiment's.
	Weighting string       `yaml:"weighting,omitempty"`
	Model     *model.Model `yaml:"-"`
	// Union names other feature sets, whose features this one sets side by side.
	Union []string `yaml:"union,omitempty"`

	members []*Set
	dense   bool
}

// Heading returns what figures call the set.
func (s *Set) Heading() string { return cmp.Or(s.Title, s.Name) }

// Catalog holds a spec's feature sets, and what counting them can share.
type Catalog struct {
	Sets []*Set
	// Given is false where the spec has no feature sets, and Sets holds the default.
	Given bool

	inputs    *input.Resolver
	models    model.Catalog
	alphabets map[string]alphabet
	tags      map[tagsKey]*sharedTags
	lexicons  *memo.Map[input.File, []string]
	streams   *memo.Map[streamKey, *stream]
	counts    *memo.Map[countKey, *ngram.Counts]
	bound     *[]Bound
}

// Read decodes a spec's section of feature sets. Without one, there is a set of the 300
// most frequent words.
func Read(section *spec.Node, models model.Catalog, added []Symbol) (*Catalog, error) {
	empty := Catalog{inputs: models.Inputs, models: models, alphabets: alphabetsWith(added), tags: map[tagsKey]*sharedTags{},
		lexicons: &memo.Map[input.File, []string]{Keep: 16},
		streams:  &memo.Map[streamKey, *stream]{Keep: 8}, counts: &memo.Map[countKey, *ngram.Counts]{Keep: 4}}
	empty.bound = new([]Bound)
	return empty.Reread(section)
}

// Reread returns the catalog of another section, which shares what this one has counted.
func (c *Catalog) Reread(section *spec.Node) (*Catalog, error) {
	c = new(*c)
	c.Sets, c.Given = nil, section.Given()
	if !section.Given() {
		section, _ = spec.Parse("the default features", strings.NewReader("words: {top: 300}")) // known to parse
	}
	entries, err := section.Entries()
	if err != nil {
		return nil, err
	}
	for _, node := range entries {
		set, err := c.readSet(node)
		if err != nil {
			return nil, err
		}
		c.Sets = append(c.Sets, set)
	}
	for _, set := range c.Sets {
		if set.Union == nil {
			continue
		}
		if err := c.join(set); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *Catalog) readSet(node *spec.Node) (*Set, error) {
	s := &Set{Name: node.Key, Node: node}
	if !node.At("union").Given() {
		s.Recipe = defaultRecipe(node)
	}
	if node.At("select").Given() {
		s.Select = &Selection{Step: 0.2}
	}
	var own struct {
		Model *spec.Node `yaml:"model"`
	}
	err := node.Decode(s, &own)
	if err == nil && own.Model.Given() {
		s.Model, err = c.models.Read(own.Model)
	}
	if err != nil {
		return nil, err
	}
	if err := node.OneOf("weighting", cmp.Or(s.Weighting, weighting.ZScore), weighting.Names()...); err != nil || s.Union != nil {
		return s, err
	}
	if err := s.checkKeys(); err != nil {
		return nil, err
	}
	s.dense = s.sort() != "" || c.alphabets[s.Of].measure != nil
	if s.sort() != "" {
		return s, s.checkSelection()
	}
	return s, cmp.Or(node.OneOf("of", s.Of, slices.Sorted(maps.Keys(c.alphabets))...), s.check(), s.checkGrammar(), s.checkSelection())
}

func defaultRecipe(node *spec.Node) Recipe {
	if node.At("encoder").Given() || node.At("table").Given() || node.At("of").Text() == "measures" {
		return Recipe{}
	}
	if node.At("lexicon").Given() {
		return Recipe{Of: "words"}
	}
	return Recipe{Of: "words", Ngrams: []int{1, 1}, Top: defaultTop}
}

func (s *Set) check() error {
	switch lengths := s.Ngrams; {
	case s.Cull < 0 || s.Cull > 1:
		return s.Node.At("cull").Errorf("cull is the share of the texts that a feature must occur in, from 0 to 1, such as 0.5")
	case s.Mask != "" && s.Of != "words":
		return s.Node.At("mask").Errorf("only words can be masked, not %s", s.Of)
	case s.Lexicon.Given() && lengths != nil:
		return s.Node.At("ngrams").Errorf("a word list's entries have their own lengths; remove ngrams")
	case !s.Lexicon.Given() && (len(lengths) < 1 || len(lengths) > 2 || !slices.IsSorted(lengths) || lengths[0] < 1 || slices.Max(lengths) > MaxLength):
		return s.Node.At("ngrams").Errorf("ngrams takes the shortest and the longest length, from 1 to %d, such as [1, 3]", MaxLength)
	}
	return nil
}

func (s *Set) checkSelection() error {
	if s.Select == nil {
		return nil
	}
	node := s.Node.At("select")
	if s.Select.Step <= 0 || s.Select.Step >= 1 {
		return node.At("step").Errorf("step is the share of the features dropped in each round, between 0 and 1")
	}
	return node.Within("keep", s.Select.Keep, 1, MaxTop)
}
