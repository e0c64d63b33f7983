package feature

import (
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Tags holds tagged sentences compactly, as indices into Strings.
type Tags struct {
	Strings []string
	// Forms, UPOS and Entities have one entry for each token. Outside an entity, the
	// entry in Entities is that of the empty string.
	Forms, UPOS, Entities []int32
	// Lengths gives each sentence's number of tokens.
	Lengths []int32
}

type packer struct {
	Tags
	index token.Index
}

func (p *packer) add(sentence corpus.Tagged) {
	p.index.ID("") // number 0
	for i, form := range sentence.Tokens {
		entity := int32(0)
		if i < len(sentence.Entities) && sentence.Entities[i] != "" {
			entity = p.index.ID(sentence.Entities[i])
		}
		p.Forms, p.UPOS, p.Entities = append(p.Forms, p.index.ID(form)), append(p.UPOS, p.index.ID(sentence.UPOS[i])), append(p.Entities, entity)
	}
	p.Strings, p.Lengths = p.index.Strings, append(p.Lengths, int32(len(sentence.Tokens)))
}
