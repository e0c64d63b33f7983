package dialects

import (
	"slices"
	"testing"
)

func parseEngland(train, test, order string) ([]string, []int, error) {
	stem := splitFolder("mt_fr") + "/England.chnk."
	c, err := Parse(map[string]string{stem + "0.train": train, stem + "test": test, orderFile("England"): order}, "mt_fr", 0)
	if err != nil {
		return nil, nil, err
	}
	var positions []int
	for _, text := range c.Texts {
		positions = append(positions, text.Positions...)
	}
	return c.Sentences(), positions, nil
}

func TestEmptySentencesKeepTheirSlotsAndTestPositionsComeFirst(t *testing.T) {
	sentences, positions, err := parseEngland("Un. #%  #% •\n", "Deux. #% •\n", "7\n5\n6\n")
	if err != nil || !slices.Equal(sentences, []string{"Un.", "", "Deux."}) || !slices.Equal(positions, []int{5, 6, 7}) {
		t.Errorf("got %q at %v, %v", sentences, positions, err)
	}
}

func FuzzEverySentenceHasAPosition(f *testing.F) {
	f.Add("a #% b #%\n", "c #%\n", "2 0 1")
	f.Fuzz(func(t *testing.T, train, test, order string) {
		if sentences, positions, _ := parseEngland(train, test, order); len(sentences) != len(positions) {
			t.Errorf("%d sentences have %d positions", len(sentences), len(positions))
		}
	})
}
