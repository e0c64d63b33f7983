package proceedings

import (
	"strconv"
	"strings"
)

// The kinds of question.
const (
	speakerKind    = "speaker"
	birthplaceKind = "birthplace"
)

// Question is a name or a birthplace that a person must settle.
type Question struct {
	Kind string
	// Name is the speaker's as the tags give it, or for a birthplace the member's.
	Name, Birthplace, Problem string
	Candidates                []string
	Speeches                  int
	FirstSpeech               string
}

func reviewColumns() []string {
	return []string{"kind", "name", "birthplace", "problem", "candidates", "speeches", "first_speech", "correction"}
}

func (q Question) cells() []any {
	return []any{q.Kind, q.Name, q.Birthplace, q.Problem, strings.Join(q.Candidates, " | "), strconv.Itoa(q.Speeches), q.FirstSpeech, ""}
}

// subject is what a question or a correction is about.
type subject struct{ kind, name string }

func subjectOf(kind, name string) subject {
	return subject{strings.ToLower(kind), Fold(name)}
}
