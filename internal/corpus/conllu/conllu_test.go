package conllu

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/pkg/corpus"
)

const sample = `# newdoc id = a=b
1	Va	aller	VERB	_	Mood=Imp	0	root	_	_
2-3	au	_	_	_	_	_	_	_	_
2	à	à	ADP	_	_	4	case	_	_
3	le	le	DET	_	_	4	det	_	ner=O
3.1	va	_	VERB	_	_	_	_	_	_
4	Pérou	Pérou	PROPN	_	_	1	obl	_	ner=S-LOC|SpaceAfter=No
5	!	!	PUNCT	_	_	1	punct	_	_

# text = #  10 000
1	#	_	SYM	_	_	_	_	_	_
2	10 000	_	NUM	_	_	_	_	_	NER=I-CARDINAL

`

func readAll(text string) ([]Sentence, error) { return readFrom(strings.NewReader(text)) }

func readFrom(stream io.Reader) (sentences []Sentence, err error) {
	text, err := textfile.NewReader(stream, "a.conllu", "")
	if err != nil {
		return nil, err
	}
	err = Read(text, func(sentence Sentence) error {
		sentences = append(sentences, sentence)
		return nil
	})
	return sentences, err
}

func rewrite(t *testing.T, sentences []Sentence) string {
	var out strings.Builder
	for _, sentence := range sentences {
		if err := Write(&out, sentence); err != nil {
			t.Fatal(err)
		}
	}
	return out.String()
}

func TestRead(t *testing.T) {
	sentences, err := readAll(sample)
	if err != nil {
		t.Fatal(err)
	}
	visible := strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return -1
		}
		return r
	}, sentences[0].BorderedText())
	got := []any{sentences[0].Comments[0], visible, sentences[1].Comments[0], sentences[1].Line, sentences[0].Tagged()}
	want := []any{"# newdoc id = a=b", "Va au Pérou!", "# text = #  10 000", 10, corpus.Tagged{
		Tokens:   []string{"Va", "à", "le", "Pérou", "!"},
		UPOS:     []string{"VERB", "ADP", "DET", "PROPN", "PUNCT"},
		Entities: []string{"", "", "", "LOC", ""},
		Lemmas:   []string{"aller", "à", "le", "Pérou", "!"}, Morphology: []string{"Mood=Imp", "", "", "", ""},
		Heads: []int32{0, 4, 4, 1, 1}, Relations: []string{"root", "case", "det", "obl", "punct"},
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestUntidyFilesAreWrittenBackClean(t *testing.T) {
	for name, text := range map[string]string{
		"clean":          sample,
		"CRLF":           strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(sample, "\n", "\r"),
		"no last break":  strings.TrimSpace(sample),
		"spare blanks":   "\n" + strings.ReplaceAll(sample, "\n\n", "\n\t\t\n\n"),
		"trailing space": strings.ReplaceAll(sample, "\n", " \n"),
		"empty MISC":     strings.ReplaceAll(sample, "\t_\n", "\t\n"),
	} {
		sentences, err := readAll(text)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if diff := cmp.Diff(sample, rewrite(t, sentences)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestErrorsGiveTheLine(t *testing.T) {
	for text, want := range map[string]string{
		strings.ReplaceAll(sample, "\t", " "):        "a.conllu:2: found 1 columns",
		strings.ReplaceAll(sample, "\n\n", "\n"):     "a.conllu:10: found word 1 where 6 was due",
		strings.ReplaceAll(sample, "2-3", "x"):       `a.conllu:3: the ID "x"`,
		strings.ReplaceAll(sample, "3.1", "7.1"):     `a.conllu:6: the ID "7.1"`,
		"\n" + strings.Repeat("a", MaxLineBytes):     "a.conllu:2: the line is over 16 MB",
		strings.Repeat("#\n", MaxSentenceLines+1000): "a.conllu:1000001: the sentence has over",
	} {
		if _, err := readAll(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAFaultOfTheStreamIsReportedAsItIs(t *testing.T) {
	fault := errors.New("fault")
	text := iotest.OneByteReader(strings.NewReader("# a\r\n1\ta\t_\tX\t_\t_\t_\t_\t_\t_\r\n2\tb"))
	if _, err := readFrom(io.MultiReader(text, iotest.ErrReader(fault))); !errors.Is(err, fault) {
		t.Errorf("got %v", err)
	}
}

func TestSetAttribute(t *testing.T) {
	row := Row{Misc: "ner=S-LOC|SpaceAfter=No"}
	row.SetAttribute("NER", "B-ORG")
	if kind, begins := row.Entity(); row.Misc != "NER=B-ORG|SpaceAfter=No" || kind != "ORG" || !begins {
		t.Errorf("got %q, %q, %v", row.Misc, kind, begins)
	}
	if row.SetAttribute("NER", ""); row.Misc != "SpaceAfter=No" {
		t.Errorf("got %q", row.Misc)
	}
}

func TestTextCannotBreakTheFormat(t *testing.T) {
	got := rewrite(t, []Sentence{{Comments: []string{"# a\nb"}, Rows: []Row{{ID: "1", Form: "a\tb\nc"}}}})
	if want := "# a b\n1\ta b c\t_\t_\t_\t_\t_\t_\t_\t_\n\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		sentences, err := readAll(text)
		if err != nil {
			return
		}
		again, err := readAll(rewrite(t, sentences))
		if diff := cmp.Diff(sentences, again, cmpopts.IgnoreFields(Sentence{}, "Line")); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}
