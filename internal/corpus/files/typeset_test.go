package files

import (
	"slices"
	"strings"
	"testing"
)

func TestWordsAsTheyWereMeant(t *testing.T) {
	checkReads(t, []readCase{
		{"line ends", files{"A/1.txt": "A Win-\r\n  dow, well-\nknown. It is so.", "B/1.txt": "window"}, Options{}, []string{"A: A Window, well-known.|It is so.", "B: window"}, nil},
		{"typography", files{"A/1.txt": "‘So—_so_.’", "B/1.txt": `"So -- so."`}, Options{}, []string{`A: "So — so."`, `B: "So — so."`}, nil},
		{"typography kept", files{"A/1.txt": "‘So—_so_.’", "B/1.txt": "b"}, Options{KeepTypography: true}, []string{"A: ‘So—_so_.’", "B: b"}, nil},
	})
}

func TestTheBordersOfCoNLLUStand(t *testing.T) {
	want := []string{"经济", "和平", "e-mail", "new york", "do", "n't"}
	tokens := strings.ReplaceAll(conlluSentence("# label = A\n# text = x\n", want...), "_\n", "SpaceAfter=No\n")
	got, err := Read(Options{}, Root{Path: files{"a.conllu": tokens}.root(t)})
	if err != nil {
		t.Fatal(err)
	}
	if words := got.Tokenizer().Words(got.Texts[0].Sentences[0]); !slices.Equal(words, want) {
		t.Errorf("got %q", words)
	}
}
