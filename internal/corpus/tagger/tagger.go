package tagger

import (
	"slices"

	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// Tagger is a trained model. It never changes and is safe for concurrent use.
type Tagger struct {
	header
	format   int
	words    map[string]*word
	tags     *classifier
	entities *classifier
	// These hold the header's shortcuts, each label plus 1.
	tagShortcuts, entityShortcuts keyTable
	// standIns are looked up in place of words that training lacked.
	standIns map[string]string
}

// header is all that a tagger stores besides its weights.
type header struct {
	Code      string    `json:"language"`
	Tokenizer tokenizer `json:"tokenizer"`
	Tags      []string  `json:"tags"`
	// EntityTypes[i] has the labels 2i+1 (begin) and 2i+2 (inside); 0 is outside.
	EntityTypes []string         `json:"entity_types"`
	Lexicon     map[string]entry `json:"lexicon"`

	TagShortcuts    shortcuts `json:"tag_shortcuts"`
	EntityShortcuts shortcuts `json:"entity_shortcuts"`
}

// Language returns the code of the language that the tagger was trained for, or "".
func (t *Tagger) Language() string { return t.Code }

// Serves reports whether the tagger may be for a language, such as "en-GB".
func (t *Tagger) Serves(language string) bool {
	return t.Code == "" || t.Code == lang.Base(language)
}

// findsEntities reports whether the training data had entity labels.
func (t *Tagger) findsEntities() bool { return len(t.EntityTypes) > 0 }

// Tag tokenises a sentence, raw or pre-tokenised, and labels its words. Pass running text
// through token.Normalise first, as corpora are, so that its typography makes no difference.
func (t *Tagger) Tag(sentence string) corpus.Tagged {
	var buffer [usualLength]string
	return t.tagWords(slices.Clone(t.Tokenizer.expand(t.Tokenizer.split(buffer[:0], sentence))))
}

// tagWords labels words that are already tokenised.
func (t *Tagger) tagWords(forms []string) corpus.Tagged {
	var buffer [usualLength]slot
	n := len(forms)
	labels := make([]string, 2*n)
	tagged := corpus.Tagged{Tokens: forms, UPOS: labels[:n:n], Entities: labels[n:]}
	for i, s := range t.label(buffer[:0], forms) {
		tagged.UPOS[i], tagged.Entities[i] = t.Tags[s.tag], t.entityType(s.entity)
	}
	return tagged
}

// usualLength is enough room for most sentences to be tagged on the stack.
const usualLength = 96

// slot is a word of a sentence with the labels chosen so far.
type slot struct {
	*word
	tag, entity uint8
}

// margin is how many slots pad each end of a sentence, so that features need no bounds.
const margin = 3

func (t *Tagger) label(buffer []slot, forms []string) []slot {
	slots := t.pad(buffer, forms)
	t.chooseTags(slots)
	if t.findsEntities() {
		t.chooseEntities(slots)
	}
	return slots[margin : len(slots)-margin]
}

// edges pads one end of a sentence.
var edges = slices.Repeat([]slot{{word: &edgeWord, tag: maxTags}}, margin)

// pad looks up the words of a sentence.
func (t *Tagger) pad(slots []slot, forms []string) []slot {
	slots = append(slots, edges...)
	var buffer [usualLength]string
	for _, form := range t.spell(buffer[:0], forms) {
		slots = append(slots, slot{word: t.lookUp(form)})
	}
	return append(slots, edges...)
}

func (t *Tagger) chooseTags(slots []slot) {
	var keys features
	for i := margin; i < len(slots)-margin; i++ {
		w := window(slots, i)
		tag, known := slots[i].onlyTag()
		if !known {
			tag, known = t.tagShortcuts.label(t.tagContext(w))
		}
		if !known {
			if keys.forTag(w); t.format == 1 {
				keys.count = format1TagFeatures
			}
			tag = t.tags.best(&keys, anyLabel)
		}
		slots[i].tag = tag
	}
}

func (t *Tagger) chooseEntities(slots []slot) {
	var keys features
	for i := margin; i < len(slots)-margin; i++ {
		w := window(slots, i)
		entity, known := uint8(0), !w.mayBeEntity()
		if !known {
			entity, known = t.entityShortcuts.label(w.entityContext())
		}
		if !known {
			keys.forEntity(w)
			entity = t.entities.best(&keys, entitiesAfter(slots[i-1].entity))
		}
		slots[i].entity = entity
	}
}

// labelSet has a bit for each label that may be chosen.
type labelSet uint64

const (
	anyLabel = ^labelSet(0)
	// The limits that a labelSet imposes.
	maxTags        = 64
	maxEntityTypes = 31
)

// entitiesAfter allows outside, any beginning, and going on with the open entity.
func entitiesAfter(previous uint8) labelSet {
	const outsideOrBegin = 1 | 0xaaaaaaaaaaaaaaaa
	return outsideOrBegin | 1<<((previous+1)&^1)
}

func (t *Tagger) entityType(label uint8) string {
	if label == 0 {
		return ""
	}
	return t.EntityTypes[(label-1)/2]
}

func (h *header) entityLabels() int { return 1 + 2*len(h.EntityTypes) }
