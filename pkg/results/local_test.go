package results

import "testing"

func TestFindingsLoseOnlyTheirPhrases(t *testing.T) {
	for finding, want := range map[string]string{
		"The surest is “so he said “no”, and went”, used more in A.":   "The surest is “…”, used more in A.",
		"Rising: “up”, “on”. Falling: “we all went down the hill”. 2.": "Rising: “up”, “on”. Falling: “…”. 2.",
		"Rising: “we all went up the hill”, “on”. Falling: “down”.":    "Rising: “…”. Falling: “down”.",
	} {
		output := Output{Findings: []string{finding}}
		output.KeepPhrasesLocal()
		if got := output.Findings[0]; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
