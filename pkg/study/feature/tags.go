package feature

import "github.com/isogloss/isogloss/pkg/corpus"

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
	ids map[string]int32
}

func (p *packer) add(sentence corpus.Tagged) {
	if p.ids == nil {
		p.ids, p.Strings = map[string]int32{"": 0}, []string{""}
	}
	for i, form := range sentence.Tokens {
		entity := int32(0)
		if i < len(sentence.Entities) && sentence.Entities[i] != "" {
			entity = p.id(sentence.Entities[i])
		}
		p.Forms, p.UPOS, p.Entities = append(p.Forms, p.id(form)), append(p.UPOS, p.id(sentence.UPOS[i])), append(p.Entities, entity)
	}
	p.Lengths = append(p.Lengths, int32(len(sentence.Tokens)))
}

func (p *packer) id(text string) int32 {
	id, known := p.ids[text]
	if !known {
		id = int32(len(p.Strings))
		p.ids[text], p.Strings = id, append(p.Strings, text)
	}
	return id
}
