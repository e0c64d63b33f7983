package tagger

// maxFeatures bounds the features of one decision.
const maxFeatures = 32

// format1TagFeatures is how many of forTag's templates a tagger of format 1 knows.
const format1TagFeatures = 30

// features are the keys that describe one decision. The templates and their order
// are part of the stored format: a change needs a new format version.
type features struct {
	keys  [maxFeatures]uint32
	count int
	// settled, unless nil, saves looking up the first keys.
	settled *settled
}

// add hashes up to three values with the template's place in the list.
func (f *features) add(a, b, c uint32) {
	f.keys[f.count] = mix(a, b, c, uint8(f.count))
	f.count++
}

// mix never returns 0.
func mix(a, b, c uint32, template uint8) uint32 {
	h := (uint64(a)<<32|uint64(b))*0x9e3779b97f4a7c15 + (uint64(c)<<8|uint64(template))*0xc2b2ae3d27d4eb4f
	return uint32((h^h>>32)*0xd6e8feb86659fd93>>32) | 1
}

// neighbourhood is a word, at index margin, and those around it.
type neighbourhood [2*margin + 1]slot

func window(slots []slot, i int) *neighbourhood { return (*neighbourhood)(slots[i-margin:]) }

func (n *neighbourhood) mayBeEntity() bool { return !n[margin].Plain || n[margin-1].entity != 0 }

// forWord starts the features for a tag with those that need no context.
func (f *features) forWord(w *word) {
	f.count = 0
	f.add(w.form, 0, 0)
	f.add(w.lower, 0, 0)
	f.add(w.prefix, 0, 0)
	for _, suffix := range w.suffix {
		f.add(suffix, 0, 0)
	}
	f.add(w.class(), w.shape, 0)
}

// forTag knows the tags to the left, and the tags that the words to the right may have.
func (f *features) forTag(n *neighbourhood) {
	left2, left, w, right, right2 := n[1], n[2], n[3], n[4], n[5]
	tag3, tag2, tag1 := uint32(n[0].tag), uint32(left2.tag), uint32(left.tag)
	if f.count, f.settled = w.own.count, &w.own; f.count == 0 {
		f.forWord(w.word)
	}
	f.add(left.shape, w.shape, right.shape)
	f.add(tag1, tag2, 0)
	f.add(tag1, w.lower, 0)
	f.add(tag1, w.suffix[1], w.shape)
	f.add(tag1, w.class(), right.class())
	f.add(tag1|tag2<<8|tag3<<16, w.class(), 0)
	f.add(left.lower, 0, 0)
	f.add(left.lower, w.class(), tag2)
	f.add(left.lower, w.lower, 0)
	f.add(left.suffix[1], w.suffix[1], 0)
	f.add(left2.lower, tag1, 0)
	f.add(left2.lower, w.lower, 0)
	f.add(right.lower, 0, 0)
	f.add(right.lower, w.lower, 0)
	f.add(right.lower, w.class(), 0)
	f.add(right.suffix[2], 0, 0)
	f.add(right.class(), w.lower, 0)
	f.add(right.class(), right2.class(), w.class())
	f.add(right2.class(), n[6].class(), w.lower)
	f.add(right2.lower, 0, 0)
	f.add(right2.lower, w.lower, 0)
	f.add(right2.suffix[1], right.class(), w.class())
	f.add(left.lower, w.suffix[0], w.shape)
}

// forEntity knows all tags, and the entity labels to the left.
func (f *features) forEntity(n *neighbourhood) {
	left2, left, w, right, right2 := n[1], n[2], n[3], n[4], n[5]
	open := uint32(left.entity)
	tagsAhead := uint32(w.tag) | uint32(right.tag)<<8 | uint32(right2.tag)<<16
	f.count = 0
	f.add(w.form, 0, 0)
	f.add(w.prefix, w.shape, 0)
	f.add(w.suffix[2], w.shape, 0)
	f.add(w.shape, w.class(), uint32(w.tag))
	f.add(open, uint32(left2.entity), 0)
	f.add(open, w.form, 0)
	f.add(open, w.shape, right.shape)
	f.add(open, tagsAhead, 0)
	f.add(open, right.form, 0)
	f.add(left.form, w.shape, 0)
	f.add(left.form, w.form, 0)
	f.add(left.shape, w.shape, uint32(left.tag))
	f.add(left2.lower, left.lower, w.shape)
	f.add(left2.lower, w.shape, 0)
	f.add(right.form, w.shape, 0)
	f.add(right.form, w.lower, 0)
	f.add(right.suffix[2], right.shape, w.shape)
	f.add(right.shape, right2.shape, w.lower)
	f.add(right.form, right2.form, 0)
	f.add(right2.form, right.shape, w.shape)
	f.add(n[6].form, right.shape, w.shape)
	f.add(open, uint32(w.Name), uint32(right.Name))
	f.add(w.lower, uint32(right.Name), uint32(right2.Name))
	f.add(uint32(w.Name)|uint32(right.Name)<<8|uint32(right2.Name)<<16, uint32(n[6].Name), min(open, 1))
	f.add(w.lower, right.form, right2.form)
	f.add(open, left.form, w.form)
	f.add(w.shape, right2.shape, n[6].shape^right.shape*fnvPrime)
}
