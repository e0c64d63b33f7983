// Package source opens the corpora that a spec declares.
//
// [Environment.Open] hands each entry under `corpora` to the [Source] whose key it has. That
// decodes its options and provides the texts, at once or as a function for tasks to call.
// Opening writes no files. The result is a [Corpus]: experiments plan with its [Outline], put
// it among a task's parameters, and read its texts in the task with [Corpus.Load].
package source

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/isogloss/isogloss/internal/corpus/files"
	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/internal/study/pretrained"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Environment is what sources and experiments may draw on while they are planned.
type Environment struct {
	Inputs *input.Resolver
	Cache  cache.Cache
	// Log takes progress messages.
	Log io.Writer
	// Yes is consent to install what a run needs.
	Yes bool
	// DryRun means that nothing will run, so nothing should be installed.
	DryRun bool
	// Quotations allows the corpora's sentences into tables, figures and findings. Files need only say that they quote.
	Quotations bool
	// Corpora holds the spec's corpora, as far as they have been opened.
	Corpora []*Corpus
}

// Corpus returns the corpus that a node names.
func (e *Environment) Corpus(node *spec.Node) (*Corpus, error) {
	var names []string
	for _, c := range e.Corpora {
		if c.Name == node.Text() {
			return c, nil
		}
		names = append(names, c.Name)
	}
	return nil, node.Unknown("corpus", node.Text(), names)
}

// Outline is what is known of a corpus before its texts are read.
type Outline struct {
	// Classes holds the sorted labels.
	Classes []string
	// Lone holds the classes that are all one group, or one text.
	Lone []string
	// Presplit means that the user gave a test part, which is never trained on.
	Presplit bool
	// Developed means that a development part lies beside it.
	Developed bool
	// Untrained counts the texts of each class that only the test part has; Untested lists those that it lacks.
	Untrained map[string]int
	Untested  []string
	// Tagged means that the texts come with parts of speech.
	Tagged bool
	// Lemmatised means that they come with lemmas.
	Lemmatised bool
	// MultiLabel means that some texts have several labels, each of them among the Classes.
	MultiLabel bool
	// Number names the field that gives each text a number, or is empty.
	Number string
	// Placed means that each text has a place, and Paired that texts are versions of common items.
	Placed, Paired bool
	// Covariates names the fields to hold constant, and Fields all that the texts have.
	Covariates, Fields []string
	// Borderless means that the texts are in a script without spaces, and are not cut into words.
	Borderless bool
	// Synthetic means that a program made the texts up.
	Synthetic bool
}

// Corpus is a corpus of a spec. As a task's parameter it stands for its content; the
// task must also list its Needs.
type Corpus struct {
	Name     string
	Language string
	// Words says how the user wants words found and folded.
	Words token.Settings
	Outline
	// Original is the corpus that this one translates sentence by sentence, or nil.
	Original *Corpus
	// Trained and Tested are nil, unless this corpus is the one TestedOn the other.
	Trained, Tested *Corpus
	// Tagger is the user's own for this corpus, if any.
	Tagger Tagger
	// Frequencies is nil unless the corpus is only a table of them. Its texts are then stand-ins.
	Frequencies *Frequencies
	// Pretrained opens the encoders and pipelines that read this corpus.
	Pretrained *pretrained.Library
	// Disputed holds unlabelled texts, which are shown and attributed but never trained on. Load
	// leaves them out; see Extended.
	Disputed []corpus.Text
	// Needs are the tasks that must run before Load.
	Needs []*task.Task
	// Output goes into the results under corpora/.
	Output results.Output

	// title is the user's, and alone means that the spec has no other corpus.
	title string
	alone bool
	// reading says how more texts are read for this corpus.
	reading files.Options
	// typeset means that the source has given its texts their typography itself.
	typeset  bool
	kind     string
	code     string
	identity any
	load     func(context.Context) (*corpus.Corpus, error)
	finish   func(context.Context) error
	// uncut is the corpus as it was before the cutter marked its words. Both are nil if none did.
	uncut   *Corpus
	cutter  *pretrained.Model
	loading sync.Once
	loaded  *corpus.Corpus
	failure error
}

// Provide gives the corpus its texts. The identity must hold every setting and every
// input file that they follow from, as a task's Params do.
func (c *Corpus) Provide(identity any, texts *corpus.Corpus) {
	c.Outline = Outline{Classes: texts.Classes(), Lone: texts.LoneClasses(), Presplit: texts.Presplit(), Tagged: texts.Tagged()}
	c.Untrained, c.Untested = texts.OneSided()
	c.Developed = slices.ContainsFunc(texts.Texts, func(text corpus.Text) bool { return text.Part == corpus.Dev })
	c.Lemmatised, c.MultiLabel, c.Disputed = texts.Lemmatised(), texts.MultiLabel(), texts.Disputed
	c.Number, c.Placed, c.Covariates, c.Fields = texts.Number, texts.Placed, texts.Covariates, texts.FieldNames()
	c.Paired = slices.ContainsFunc(texts.Texts, func(text corpus.Text) bool { return text.Pair != "" })
	c.Output.Warn(texts.Warnings...)
	if c.Borderless = token.Borderless(texts.Sentences()); c.Borderless && c.Tagger.Spacy == nil {
		c.Output.Warn("These texts are not cut into words, so a \"word\" in a count or a size is a run of characters between punctuation marks.")
	}
	c.ProvideLater(identity, func(context.Context) (*corpus.Corpus, error) { return texts, nil })
}

// ProvideLater is Provide for texts that only tasks read. The caller sets the Outline.
func (c *Corpus) ProvideLater(identity any, load func(context.Context) (*corpus.Corpus, error)) {
	c.identity, c.load = identity, load
}

// Load returns the texts, which all callers share and none may change.
func (c *Corpus) Load(ctx context.Context) (*corpus.Corpus, error) {
	c.loading.Do(func() {
		if c.loaded, c.failure = c.load(ctx); c.failure == nil {
			c.loaded = c.prepared(c.loaded)
		}
	})
	return c.loaded, c.failure
}

// Finish adds to the Output what a source knows only once its Needs have run, if anything.
func (c *Corpus) Finish(ctx context.Context) error {
	if c.finish == nil {
		return nil
	}
	return c.finish(ctx)
}

// Root returns the corpus at the start of a chain of translations: c, if it is none.
func (c *Corpus) Root() *Corpus {
	if c.Original == nil {
		return c
	}
	return c.Original.Root()
}

// Title returns the name that the CSV form of a table gives the corpus, by which programs look its rows up.
func (c *Corpus) Title() string {
	if c.Tested != nil {
		return c.Trained.Title() + ", tested on " + c.Tested.Title()
	}
	if c.Synthetic {
		return c.Name + " (synthetic)"
	}
	return c.Name
}

// Heading returns what readers see of the corpus, with any more parts after a colon. A spec's only
// corpus goes unnamed if it is called main. A task that draws it lists it among its Params:
// the corpus's own JSON leaves it out, so that a new title reruns only such tasks.
func (c *Corpus) Heading(more ...string) string {
	name := cmp.Or(c.title, c.Name)
	if c.alone && c.title == "" && c.Name == "main" {
		name = ""
	}
	if c.Tested != nil {
		name = c.Trained.Heading() + ", tested on " + c.Tested.Heading()
	} else if c.Synthetic {
		name = strings.TrimSpace(name + " (synthetic)")
	}
	return strings.Join(slices.DeleteFunc(append([]string{name}, more...), func(part string) bool { return part == "" }), ": ")
}

// Section returns the corpus's entry in a manifest.
func (c *Corpus) Section() results.Section {
	return results.Section{Name: c.Name, Kind: c.kind, Title: cmp.Or(c.Heading(), "The corpus"), Folder: "corpora/" + results.Slug(c.Name)}
}

// MarshalJSON gives all that the texts follow from.
func (c *Corpus) MarshalJSON() ([]byte, error) {
	return json.Marshal([]any{c.Name, c.Language, c.Words, c.reading.KeepTypography, c.kind, c.code, c.identity, c.Original})
}
