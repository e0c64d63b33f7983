package proceedings

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

func readSample(data string) ([]turn, error) {
	text, err := textfile.NewReader(strings.NewReader(data), "sitting.txt", "")
	if err != nil {
		return nil, err
	}
	return readTurns(text)
}

const sampleSitting = `<CHAPTER ID=1>
A heading
<SPEAKER ID=1 NAME="Doe, Jo "Jay"" LANGUAGE="EN">
. First. It goes on.
Second.
<P>
(Applause)
<P>
Third (of three).
<CHAPTER ID="2">
Another heading
<SPEAKER ID="002" NAME="Roe" LANGUAGE="" AFFILIATION="PSE"/>
- (DE) Fourth.
<SPEAKER ID=3 NAME="">
Member of the Commission. - (FR) Fifth.
`

func TestRead(t *testing.T) {
	got, err := readSample(strings.ReplaceAll(sampleSitting, "\n", " \r\n"))
	want := []turn{
		{ID: "1", Name: `Doe, Jo "Jay"`, Language: "en", Paragraphs: [][]string{{"First. It goes on.", "Second."}, {"Third (of three)."}}, Remarks: 1},
		{ID: "2", Name: "Roe", Language: "de", Capacity: "PSE", Paragraphs: [][]string{{"Fourth."}}},
		{ID: "3", Language: "fr", Capacity: "Member of the Commission", Paragraphs: [][]string{{"Fifth."}}},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
	if _, err := readSample("\n<SPEAKER NAME=\"Doe\">\n"); err == nil || !strings.HasPrefix(err.Error(), "sitting.txt:2: this speaker tag has no ID") {
		t.Errorf("got %v", err)
	}
}

func TestMergeTakesTheLanguageFromEitherSide(t *testing.T) {
	first := []turn{{ID: "1"}, {ID: "2", Language: "de"}, {ID: "1"}, {ID: "3"}}
	second := []turn{{ID: "2", Language: "nl"}, {ID: "1", Language: "en"}, {ID: "1"}, {ID: "4", Language: "en"}}
	type outcome struct {
		ID, Language  string
		Agreed, Whole bool
	}
	var got []outcome
	for _, speech := range merge(first, second) {
		language, agreed := speech.Language()
		got = append(got, outcome{speech.ID, language, agreed, speech.Whole})
	}
	want := []outcome{{"1", "en", true, true}, {"2", "de", false, true}, {"1-2", "", true, true}, {"3", "", true, false}, {"4", "en", true, false}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzReadTurns(f *testing.F) {
	f.Add(sampleSitting)
	f.Fuzz(func(t *testing.T, data string) {
		speeches, _ := readSample(data)
		for _, speech := range merge(speeches, speeches) {
			for _, pair := range speech.Align() {
				if pair.Source != pair.Target {
					t.Fatalf("a speech does not align with itself: %q", pair)
				}
			}
		}
	})
}
