package tagger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/text/lang"
)

// DefaultEpochs is where agreement with held-out labels stops rising.
const DefaultEpochs = 8

// Settings control training.
type Settings struct {
	// Language is the code that the tagger will carry. English gets rules for its contractions.
	Language string
	// Epochs is the number of passes over the examples. The default is DefaultEpochs.
	Epochs int
}

// Train learns a tokeniser, parts of speech and entities from sources, such as the
// sentences of several files. Entities are learned from those sources alone that
// label any. A source that is smaller than the largest is shown more often.
func Train(ctx context.Context, sources [][]Example, settings Settings, random *rand.Rand) (*Tagger, error) {
	t := &Tagger{header: header{Code: lang.Base(settings.Language)}, format: formatVersion}
	examples := slices.Concat(sources...)
	if err := t.collectLabels(examples); err != nil {
		return nil, err
	}
	t.Tokenizer = learnTokenizer(sources, t.Code)
	t.Tokenizer.straighten()
	t.learnLexicon(sources)
	all := course{epochs: cmp.Or(settings.Epochs, DefaultEpochs), random: random}
	withEntities := all
	for _, source := range sources {
		truths := lists.Map(source, t.truth)
		if all.sources = append(all.sources, truths); labelsEntities(source) {
			withEntities.sources = append(withEntities.sources, truths)
		}
	}
	var err error
	if t.tags, err = all.run(ctx, len(t.Tags), learnTags); err != nil {
		return nil, err
	}
	t.settleWords()
	t.indexShortcuts()
	// Entities are learned from the tags that they will get in use.
	truths := slices.Concat(all.sources...)
	for _, truth := range truths {
		t.chooseTags(truth)
	}
	if t.entities, err = withEntities.run(ctx, t.entityLabels(), learnEntities); err != nil {
		return nil, err
	}
	for _, truth := range truths {
		t.chooseEntities(truth)
	}
	t.learnShortcuts(truths)
	return t, nil
}

func labelsEntities(source []Example) bool {
	return slices.ContainsFunc(source, func(e Example) bool {
		return slices.ContainsFunc(e.words, func(w labelledWord) bool { return w.entity != "" })
	})
}

func (t *Tagger) collectLabels(examples []Example) error {
	tags, types := map[string]bool{}, map[string]bool{}
	for _, example := range examples {
		for _, w := range example.words {
			tags[w.tag], types[w.entity] = true, true
		}
	}
	delete(types, "")
	t.Tags, t.EntityTypes = slices.Sorted(maps.Keys(tags)), slices.Sorted(maps.Keys(types))
	switch {
	case len(tags) == 0:
		return errors.New("there are no tagged words to learn from")
	case len(tags) > maxTags:
		return fmt.Errorf("found %d parts of speech, and the limit is %d; column 4 should hold the 17 universal tags", len(tags), maxTags)
	case len(types) > maxEntityTypes:
		return fmt.Errorf("found %d entity types, and the limit is %d; merge the rare ones", len(types), maxEntityTypes)
	}
	return nil
}

// truth returns the padded slots of an example, with its own labels.
func (t *Tagger) truth(example Example) []slot {
	slots := t.pad(make([]slot, 0, len(example.words)+2*margin), example.forms())
	for i, w := range example.words {
		s := &slots[margin+i]
		s.tag = uint8(slices.Index(t.Tags, w.tag))
		s.entity = uint8(2 * (slices.Index(t.EntityTypes, w.entity) + 1))
		if w.begins {
			s.entity--
		}
	}
	return slots
}

// learnTags replaces each true tag by the chosen one as it goes.
func learnTags(p *perceptron, slots []slot) {
	var keys features
	for i := margin; i < len(slots)-margin; i++ {
		if tag, ok := slots[i].onlyTag(); ok {
			slots[i].tag = tag
			continue
		}
		keys.forTag(window(slots, i))
		slots[i].tag = p.learn(&keys, slots[i].tag, anyLabel)
	}
}

func learnEntities(p *perceptron, slots []slot) {
	var keys features
	for i := margin; i < len(slots)-margin; i++ {
		w, truth := window(slots, i), slots[i].entity
		if slots[i].entity = 0; !w.mayBeEntity() {
			continue
		}
		// After a wrong label, the best that can be done is to begin the entity here.
		allowed := entitiesAfter(slots[i-1].entity)
		if allowed>>truth&1 == 0 {
			truth--
		}
		keys.forEntity(w)
		slots[i].entity = p.learn(&keys, truth, allowed)
	}
}
