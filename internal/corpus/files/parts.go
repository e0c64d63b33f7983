package files

import (
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// parts returns each record's part. Development texts are the test part where
// there is no other.
func (r *reading) parts() ([]corpus.Part, error) {
	parts := make([]corpus.Part, len(r.records))
	for i, rec := range r.records {
		if parts[i] = rec.file.part; r.Part != "" {
			if parts[i] = partNamed(rec.field(r.Part)); parts[i] == corpus.Unassigned {
				return nil, textfile.Errorf(rec.file.path, rec.line, "the part %q is none of train, test and dev; correct it, or leave it out with `where`", rec.field(r.Part))
			}
		}
	}
	if !slices.Contains(parts, corpus.Test) {
		for i, part := range parts {
			if part == corpus.Dev {
				parts[i] = corpus.Test
			}
		}
	}
	return parts, nil
}

// noteOverlap names the texts that the given parts share. It sees those with several
// labels too, which no split does.
func (r *reading) noteOverlap(parts []corpus.Part) {
	const shown = 10
	content := func(rec *record) string {
		if rec.document == nil {
			return rec.text
		}
		return rec.text + strings.Join(rec.sentences, "\n")
	}
	tested := map[string]*record{}
	for i, part := range parts {
		if part == corpus.Test {
			tested[content(&r.records[i])] = &r.records[i]
		}
	}
	for i, part := range parts {
		if rec := &r.records[i]; part == corpus.Train && tested[content(rec)] != nil {
			r.losses.addUpTo(shown, "Texts that the training and the test files share, whatever their labels", rec.place()+" = "+tested[content(rec)].place())
		}
	}
}
