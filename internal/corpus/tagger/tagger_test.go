package tagger

import (
	"io"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/isogloss/isogloss/internal/corpus/conllu"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/corpus"
)

func builtinFor(t testing.TB, language string) *Tagger {
	tagger, err := Builtin(language)
	if err != nil {
		t.Fatal(err)
	}
	return tagger
}

func examplesFrom(t testing.TB, r io.Reader) (examples []Example) {
	text, err := textfile.NewReader(r, "examples", "")
	if err != nil {
		t.Fatal(err)
	}
	err = conllu.Read(text, func(sentence conllu.Sentence) error {
		example, err := ExampleOf(sentence)
		examples = append(examples, example)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return examples
}

func examplesIn(t testing.TB, path string) []Example {
	file, err := textfile.Open(path, "")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	return examplesFrom(t, file)
}

// brief writes word/TAG or word/TAG/ENTITY.
func brief(tagged corpus.Tagged) string {
	var words []string
	for i, token := range tagged.Tokens {
		words = append(words, strings.TrimSuffix(token+"/"+tagged.UPOS[i]+"/"+tagged.Entities[i], "/"))
	}
	return strings.Join(words, " ")
}

// The expected tags follow the Universal Dependencies guidelines.
func TestTag(t *testing.T) {
	for _, test := range []struct{ language, text, want string }{
		{"en", "They work on the work from Scotland.", "They/PRON work/VERB on/ADP the/DET work/NOUN from/ADP Scotland/PROPN/GPE ./PUNCT"},
		{"EN_gb", "“It’s late, we can't go”", "“/PUNCT It/PRON ’s/AUX late/ADJ ,/PUNCT we/PRON ca/AUX n't/PART go/VERB ”/PUNCT"},
		{"en", "Oh, she paddles and he grins.", "Oh/INTJ ,/PUNCT she/PRON paddles/VERB and/CCONJ he/PRON grins/VERB ./PUNCT"},
		{"en", "They report on the girls' boats", "They/PRON report/VERB on/ADP the/DET girls/NOUN '/PART boats/NOUN"},
		{"en", "It says 'no boats' here", "It/PRON says/VERB '/PUNCT no/DET boats/NOUN '/PUNCT here/ADV"},
		{"fr-CA", "Je la porte à l’école en Irlande.", "Je/PRON la/PRON porte/VERB à/ADP l’/DET école/NOUN en/ADP Irlande/PROPN/LOC ./PUNCT"},
		{"fr", "Il a e\u0301te\u0301 vu", "Il/PRON a/AUX e\u0301te\u0301/AUX vu/VERB"},
		{"fr", "Tu chantes et je t’écoute.", "Tu/PRON chantes/VERB et/CCONJ je/PRON t’/PRON écoute/VERB ./PUNCT"},
		{"fr", "As-tu pris ta rame et ton sac ?", "As/AUX -tu/PRON pris/VERB ta/DET rame/NOUN et/CCONJ ton/DET sac/NOUN ?/PUNCT"},
		{"fr", "Donne-lui le ton et va-t'en.", "Donne/VERB -lui/PRON le/DET ton/NOUN et/CCONJ va/VERB -t'/PRON en/PRON ./PUNCT"},
		{"fr", " \t", ""},
	} {
		if got := brief(builtinFor(t, test.language).Tag(test.text)); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}

func TestOnlyEnglishAndFrenchAreBuiltIn(t *testing.T) {
	if _, err := Builtin("de"); err == nil || !strings.Contains(err.Error(), "train-tagger") {
		t.Errorf("German gave %v", err)
	}
	en, _ := BuiltinDigest("en-US")
	fr, _ := BuiltinDigest("fr")
	if _, ok := BuiltinDigest("de"); ok || len(en) != 64 || en == fr {
		t.Errorf("digests: %q, %q and %v for German", en, fr, ok)
	}
	if size := len(englishWeights) + len(frenchWeights); size > 8_000_000 {
		t.Errorf("the weights take %d bytes", size)
	}
}

func TestConcurrentUseGivesTheSameTags(t *testing.T) {
	tagger, text := builtinFor(t, "en"), strings.Repeat("The zorbly ferry left Cork on Monday, ", 40)
	want := tagger.Tag(text)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if diff := cmp.Diff(want, tagger.Tag(text)); diff != "" {
				t.Error(diff)
			}
		})
	}
	group.Wait()
}

func TestAgreesWithTheDevLabels(t *testing.T) {
	for name, language := range map[string]string{"en": "en", "fr": "fr", "mt_fr": "fr"} {
		got := builtinFor(t, language).Measure(examplesIn(t, testenv.Tagged(t, name+".dev.conllu.gz")))
		t.Logf("%s: %+.6v", name, got)
		if !(got.UPOS >= 0.98 && got.Entities >= 0.94 && got.Tokens >= 0.999) {
			t.Errorf("%s: want 0.98 of the tags, an entity F1 of 0.94 and a token F1 of 0.999", name)
		}
	}
}

func TestAccuracyOnGoldTreebanks(t *testing.T) {
	for name, want := range map[string]float64{"en_ewt-ud-test": 0.945, "fr_sequoia-ud-test": 0.975, "fr_gsd-ud-dev": 0.94} {
		got := builtinFor(t, name[:2]).Measure(examplesIn(t, testenv.Data(t, "ud", name+".conllu")))
		if t.Logf("%s: %+.6v", name, got); !(got.UPOS >= want) || !math.IsNaN(got.Entities) {
			t.Errorf("%s: want %v of the tags, and no entity F1", name, want)
		}
	}
}

func TestMeasure(t *testing.T) {
	// The tagger takes Scotland and Ireland for GPE and "and" for CCONJ, and splits "very good".
	got := builtinFor(t, "en").Measure(examplesFrom(t, strings.NewReader(
		"1\tScotland\t_\tPROPN\t_\t_\t_\t_\t_\tNER=B-ORG\n2\tand\t_\tX\t_\t_\t_\t_\t_\t_\n3\tIreland\t_\tPROPN\t_\t_\t_\t_\t_\t_\n\n"+
			"1\tvery good\t_\tX\t_\t_\t_\t_\t_\t_\n")))
	if want := (Agreement{Words: 4, Tokens: 6.0 / 9, UPOS: 0.5, Entities: 2.0 / 3, EntityTypes: 0}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func BenchmarkTag(b *testing.B) {
	for _, language := range []string{"en", "fr"} {
		b.Run(language, func(b *testing.B) {
			tagger, tokens := builtinFor(b, language), 0
			var texts []string
			for _, example := range examplesIn(b, testenv.Tagged(b, language+".dev.conllu.gz")) {
				texts = append(texts, example.text())
			}
			for b.Loop() {
				for _, text := range texts {
					tokens += len(tagger.Tag(text).Tokens)
				}
			}
			b.ReportMetric(float64(tokens)/b.Elapsed().Seconds(), "tokens/s")
		})
	}
}

func BenchmarkRead(b *testing.B) {
	for b.Loop() {
		if _, err := Read(strings.NewReader(englishWeights)); err != nil {
			b.Fatal(err)
		}
	}
}

func TestASessionTagsAsTheTaggerDoes(t *testing.T) {
	for language, sentences := range map[string][]string{
		"en": {"Mr. O'Neill didn't go to New York, 'cause he's (quite) ill.", "", "The ships' crews said 'we'd go to York'.", " He's\tgone;  it's\u00a0his to keep. "},
		"fr": {"Du pain, dit-il, et l’eau du Rhône à Lyon.", "Au fond, qu'est-ce que l' Europe ?", "Le reste du pain reste au four."},
	} {
		tagger := builtinFor(t, language)
		for _, entities := range []bool{true, false} {
			session := tagger.NewSession(entities)
			for _, sentence := range slices.Repeat(sentences, 2) {
				var got corpus.Tagged
				for _, word := range session.Tag(sentence) {
					upos, entity := session.Labels(word)
					got.Tokens, got.UPOS, got.Entities = append(got.Tokens, session.Forms.Strings[word.Form]), append(got.UPOS, upos), append(got.Entities, entity)
				}
				want := tagger.Tag(sentence)
				if !entities {
					clear(want.Entities)
				}
				if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
					t.Errorf("%q: %s", sentence, diff)
				}
			}
		}
	}
}
