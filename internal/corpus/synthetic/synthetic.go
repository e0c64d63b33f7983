// Package synthetic makes up an English–French corpus with known differences between
// three invented varieties. It feeds the demo, and tells tests what must be found.
//
// Each variety favours one sentence opener, one preposition and one conjunction. In
// addition, Hills says "lunch" where the others say "dinner", and the reverse. Each speaker
// has a year and a town, both of which go with the variety.
package synthetic

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// Settings size the corpus and its differences.
type Settings struct {
	Seed int64 `yaml:"seed"`
	// Speakers is the number of groups in each class, and Texts that of each group's texts.
	Speakers  int `yaml:"speakers"`
	Texts     int `yaml:"texts"`
	Sentences int `yaml:"sentences"`
	// Strength is how often a variety takes its own variant instead of any one.
	// At 0 nothing is planted.
	Strength float64 `yaml:"strength"`
	// Disputed adds two texts without labels: one by Plains, and one by Coast whose middle third is by Hills.
	Disputed bool `yaml:"disputed,omitempty"`
}

// Default returns the demo's settings.
func Default() Settings {
	return Settings{Seed: 1, Speakers: 12, Texts: 5, Sentences: 30, Strength: 0.15}
}

// Classes returns the invented varieties.
func Classes() []string { return []string{"Coast", "Hills", "Plains"} }

// Markers returns the English words that a class favours.
func Markers(class int) []string {
	return []string{strings.ToLower(openers()[class].en), prepositions()[class].en, links()[class].en}
}

// Generate returns the English corpus and its French translation.
func Generate(settings Settings) (english, french *corpus.Corpus) {
	english = &corpus.Corpus{Language: "en", Number: "year", Placed: true}
	french = &corpus.Corpus{Language: "fr", Number: "year", Placed: true}
	for class, label := range Classes() {
		v := voice{seed.Stream(settings.Seed, "synthetic", label), class, settings.Strength, things(), subjects()}
		for i := range settings.Speakers * settings.Texts {
			group := fmt.Sprintf("%s synthetic speaker %d", label, i/settings.Texts+1)
			original := corpus.Text{ID: fmt.Sprintf("%s/synthetic/%d", label, i+1), Label: label, Group: group}
			original.Value = origin(class, i/settings.Texts)
			translation := original
			for range settings.Sentences {
				sentence := v.sentence()
				original.Sentences = append(original.Sentences, sentence.en)
				translation.Sentences = append(translation.Sentences, sentence.fr)
			}
			english.Texts, french.Texts = append(english.Texts, original), append(french.Texts, translation)
		}
	}
	return english, french
}

// origin gives a speaker a year, and one of the six invented towns of a variety. The varieties follow
// each other in time, with some overlap, and from west to east on Banks Island, where there is no town to mistake them for.
func origin(class, speaker int) corpus.Value {
	column, row := float64(2*class+speaker%2), float64(speaker/2%3)
	return corpus.Value{
		Number: float64(1900 + 30*class + speaker*17%48),
		Place:  corpus.Place{Latitude: 72.6 + 0.42*row + 0.16*float64(speaker%2), Longitude: -124.5 + 1.15*column + 0.25*row*row},
	}
}

// Disputed returns the texts that Settings.Disputed asks for, in English or French.
func Disputed(settings Settings, language string) []corpus.Text {
	const sentences = 400
	write := func(id string, classes ...int) corpus.Text {
		text := corpus.Text{ID: id}
		for part, class := range classes {
			v := voice{seed.Stream(settings.Seed, id, fmt.Sprint(part)), class, settings.Strength, things(), subjects()}
			for range sentences {
				sentence := v.sentence()
				text.Sentences = append(text.Sentences, map[string]string{"en": sentence.en, "fr": sentence.fr}[language])
			}
		}
		return text
	}
	return []corpus.Text{write("synthetic-one-hand", 2), write("synthetic-two-hands", 0, 1, 0)}
}

// voice speaks one variety.
type voice struct {
	random   *rand.Rand
	class    int
	strength float64
	things   []thing
	subjects []phrase
}

func (v voice) choose(variants choice) phrase {
	if v.random.Float64() < v.strength {
		return variants[v.class]
	}
	return variants[v.random.IntN(len(variants))]
}

func (v voice) sentence() phrase {
	opener, clause := v.choose(openers()), v.clause()
	if v.random.IntN(2) == 0 {
		link, second := v.choose(links()), v.clause()
		clause = phrase{clause.en + ", " + link.en + " " + second.en, clause.fr + ", " + link.fr + " " + second.fr}
	}
	french := strings.NewReplacer("que il", "qu'il", "que elle", "qu'elle").Replace(clause.fr)
	return phrase{opener.en + " " + clause.en + ".", opener.fr + ", " + french + "."}
}

func (v voice) clause() phrase {
	const hills = 1
	index := v.random.IntN(len(v.things))
	subject, preposition, t := v.subjects[v.random.IntN(len(v.subjects))], v.choose(prepositions()), v.things[index]
	if v.strength > 0 && v.class == hills && index < 2 {
		t.noun = v.things[1-index].noun
	}
	return phrase{
		strings.Join([]string{subject.en, t.verb.en, "the", t.adjective.en, t.noun.en, preposition.en, "the", t.place.en}, " "),
		strings.Join([]string{subject.fr, t.verb.fr, "le", t.noun.fr, t.adjective.fr, preposition.fr, t.place.fr}, " "),
	}
}
