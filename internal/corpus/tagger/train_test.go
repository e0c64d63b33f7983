package tagger

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

func trainOn(t testing.TB, examples []Example, language string) *Tagger {
	tagger, err := Train(t.Context(), [][]Example{examples}, Settings{Language: language}, seed.Stream(1))
	if err != nil {
		t.Fatal(err)
	}
	return tagger
}

func trainSpanish(t testing.TB) *Tagger { return trainOn(t, examplesIn(t, "testdata/es.conllu"), "es") }

func stored(t testing.TB, tagger *Tagger) []byte {
	var out bytes.Buffer
	if err := tagger.Write(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func checkSpanish(t *testing.T, tagger *Tagger) {
	t.Helper()
	want := "El/DET Sr./NOUN Gil/PROPN/PER viene/VERB de/ADP el/DET puerto/NOUN franco-alemán/ADJ ./PUNCT"
	if got := brief(tagger.Tag("El Sr. Gil viene del puerto franco-alemán.")); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestLearnsATreebanksConventions(t *testing.T) {
	tagger := trainSpanish(t)
	checkSpanish(t, tagger)
	rows := tagger.Annotate("Del.").Rows
	if got := fmt.Sprint(rows[0].ID, rows[0].Form, rows[0].Misc, rows[1].Form, rows[2].Form); got != "1-2DelSpaceAfter=NoDeel" {
		t.Errorf("got the rows %v", rows)
	}
	if !bytes.Equal(stored(t, tagger), stored(t, trainSpanish(t))) {
		t.Error("a second training gave other bytes")
	}
}

func TestTrainsWithoutEntitiesOrAmbiguity(t *testing.T) {
	trained := trainOn(t, examplesFrom(t, strings.NewReader("1\tja\t_\tINTJ\t_\t_\t_\t_\t_\t_\n")), "")
	tagger, err := Read(bytes.NewReader(stored(t, trained)))
	if err != nil {
		t.Fatal(err)
	}
	if got := brief(tagger.Tag("nej")); got != "nej/INTJ" || tagger.findsEntities() || !tagger.Serves("sv") {
		t.Errorf("got %s", got)
	}
}

func TestASourceWithoutEntitiesSaysNothingOfThem(t *testing.T) {
	const sentence = "1\tin\t_\tADP\t_\t_\t_\t_\t_\t_\n2\tOulu\t_\tPROPN\t_\t_\t_\t_\t_\t%s\n\n"
	labelled := examplesFrom(t, strings.NewReader(fmt.Sprintf(sentence, "NER=B-LOC")))
	unlabelled := examplesFrom(t, strings.NewReader(strings.Repeat(fmt.Sprintf(sentence, "_"), 2*oddsAgainst)))
	tagger, err := Train(t.Context(), [][]Example{unlabelled, labelled}, Settings{}, seed.Stream(1))
	if err != nil {
		t.Fatal(err)
	}
	if got := brief(tagger.Tag("in Oulu")); got != "in/ADP Oulu/PROPN/LOC" {
		t.Errorf("got %s", got)
	}
}

func TestTrainingRefusesAndStops(t *testing.T) {
	var many strings.Builder
	for i := range maxTags + 1 {
		fmt.Fprintf(&many, "1\ta\t_\tT%d\t_\t_\t_\t_\t_\t_\n\n", i)
	}
	for text, want := range map[string]string{"": "no tagged words", many.String(): "found 65 parts of speech"} {
		_, err := Train(t.Context(), [][]Example{examplesFrom(t, strings.NewReader(text))}, Settings{}, seed.Stream(1))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, [][]Example{examplesIn(t, "testdata/es.conllu")}, Settings{}, seed.Stream(1)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled training gave %v", err)
	}
}

func TestLearnsFromASmallPartOfTheFrenchFiles(t *testing.T) {
	examples := examplesIn(t, testenv.Tagged(t, "mt_fr.train.conllu.gz"))
	if got := trainOn(t, examples[:2000], "fr").Measure(examples[2000:]); !(got.UPOS > 0.96 && got.Entities > 0.85 && got.Tokens > 0.995) {
		t.Errorf("got %+v", got)
	}
}

// The files were written by releases 0.1.0 and 0.2.0, and must never be made again.
func TestReleasedFormatsStillOpen(t *testing.T) {
	for _, name := range []string{"testdata/format1.tagger", "testdata/format2.tagger"} {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		tagger, err := Read(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		checkSpanish(t, tagger)
	}
}

func TestReadSaysWhatIsWrong(t *testing.T) {
	good := string(stored(t, trainSpanish(t)))
	for data, want := range map[string]string{
		"":                                   "not a tagger",
		"# text = Hola\n":                    "not a tagger",
		strings.Replace(good, "2", "3", 1):   "format 3",
		good[:len(good)/2]:                   "damaged",
		good[:900] + "\x00\x01" + good[902:]: "damaged",
	} {
		if _, err := Read(strings.NewReader(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(stored(f, trainSpanish(f)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if tagger, err := Read(bytes.NewReader(data)); err == nil {
			checkSpanish(t, tagger) // the checksum lets no change of the body through
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"tags":["A","B"],"entity_types":["E"],"lexicon":{"a":{"t":1,"c":true}},"tag_shortcuts":{"5":1},` +
		`"tokenizer":{"exceptions":{"a.":["a","."]},"contractions":{"b":["c","d"]}}}` + "\n\x02\x02\x02\x00\x04\x00"))
	f.Fuzz(func(t *testing.T, body []byte) {
		if tagger, err := decode(body); err == nil {
			const text = "a. B (l'c-d)"
			if sentence := tagger.Annotate(text); len(sentence.Words()) != len(tagger.Tag(text).UPOS) {
				t.Fatalf("got the rows %v", sentence.Rows)
			}
		}
	})
}
