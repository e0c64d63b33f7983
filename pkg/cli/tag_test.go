package cli_test

import (
	"os"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
)

// rows turns the spaces of CoNLL-U rows into tabs.
func rows(lines ...string) string {
	for i, line := range lines {
		if !strings.HasPrefix(line, "#") {
			lines[i] = strings.ReplaceAll(line, " ", "\t")
		}
	}
	return strings.Join(lines, "\n") + "\n\n"
}

func wantTagging(t *testing.T, call string, wantStatus int, want string) {
	t.Helper()
	status, stdout, stderr := studytest.Command(t, strings.Fields(call)...)
	if status != wantStatus || !strings.Contains(stdout+stderr, want) {
		t.Errorf("%s: status %d, want %d and\n%s\nbut got\n%.600s%s", call, status, wantStatus, want, stdout, stderr)
	}
}

func TestTagSplitsText(t *testing.T) {
	studytest.Folder(t, map[string]string{"a.txt": "We left\r\nScotland. Thank you"})
	wantTagging(t, "tag a.txt --language en", 0, rows("# sent_id = 1", "# text = We left Scotland.",
		"1 We _ PRON _ _ _ _ _ _", "2 left _ VERB _ _ _ _ _ _", "3 Scotland _ PROPN _ _ _ _ _ NER=B-GPE|SpaceAfter=No", "4 . _ PUNCT _ _ _ _ _ _",
	)+"# sent_id = 2\n# text = Thank you\n")
	wantTagging(t, "tag a.txt --language en --lines", 0, "# sent_id = 2\n# text = Scotland. Thank you\n")
}

func TestTypographyMakesNoDifferenceToTags(t *testing.T) {
	studytest.Folder(t, map[string]string{
		"typed.txt":   "'Oh, the ferry isn't _very_ late--it's the girls' first,' she said... 'Row!'",
		"printed.txt": "“Oh, the fer\u00adry isn’t very late — it’s the girls’ ﬁrst,” she said… “Row!”",
	})
	for _, flags := range []string{"--language=en", "--lines"} {
		_, typed, _ := studytest.Command(t, "tag", "typed.txt", "--language=en", flags)
		if _, printed, _ := studytest.Command(t, "tag", "printed.txt", "--language=en", flags); typed != printed || !strings.Contains(typed, "Oh\t_\tINTJ") {
			t.Errorf("typed:\n%s\nprinted:\n%s", typed, printed)
		}
	}
}

func TestTagKeepsSentencesWholeInAHugeParagraph(t *testing.T) {
	const count = 6000
	word := strings.Repeat("x", 400)
	studytest.Folder(t, map[string]string{"a.txt": strings.Repeat("on. We "+word+",\n", count)})
	_, stdout, _ := studytest.Command(t, "tag", "a.txt", "--language", "en")
	if got := strings.Count(stdout, "# text = We "+word+", on.\n"); got != count-1 {
		t.Errorf("found %d of %d sentences", got, count-1)
	}
}

func TestTagKeepsTheTokensOfCoNLLU(t *testing.T) {
	given := rows("# id = 7", "1-2 We're _ _ _ _ _ _ _ _", "1 We we X PRP A=B 3 nsubj _ ner=S-ORG|Gloss=nous", "2 're be _ _ _ 3 cop _ _",
		"3 in in X _ _ 0 root _ _", "3.1 e _ X _ _ _ _ _ _", "4 Wales _ X _ _ _ _ _ _")
	want := strings.NewReplacer("we\tX", "we\tPRON", "ner=S-ORG|", "", "be\t_", "be\tAUX", "in\tX", "in\tADP",
		"Wales\t_\tX\t_\t_\t_\t_\t_\t_", "Wales\t_\tPROPN\t_\t_\t_\t_\t_\tNER=B-GPE").Replace(given)
	studytest.Folder(t, map[string]string{"a.conllu": given, "a.txt": given})
	wantTagging(t, "tag a.conllu --language en", 0, want)
	wantTagging(t, "tag a.txt --language en", 0, want)
}

func TestTrainTaggerThenTag(t *testing.T) {
	treebank := rows("1 Vi _ PRON _ _ _ _ _ _", "2 sover _ VERB _ _ _ _ _ _")
	studytest.Folder(t, map[string]string{"sv.conllu": treebank, "a.txt": "Vi sover"})
	wantTagging(t, "train-tagger sv.conllu --language sv --dev sv.conllu --format csv", 0, "sv.conllu,2,1.0000,1.0000,")
	wantTagging(t, "tag a.txt --tagger sv.tagger", 0, treebank)
	wantTagging(t, "tag a.txt --tagger sv.tagger --language en", 2, "trained for sv")
	wantTagging(t, "train-tagger sv.conllu", 2, "sv.tagger exists")
	wantTagging(t, "train-tagger sv.conllu --out sv.tagger", 0, "Wrote sv.tagger")
	wantTagging(t, "train-tagger sv.conllu --out sv.conllu", 2, "is not a tagger")
	if data, _ := os.ReadFile("sv.conllu"); string(data) != treebank {
		t.Error("the treebank was overwritten")
	}
}

func TestTaggingErrorsNameTheCause(t *testing.T) {
	studytest.Folder(t, map[string]string{
		"a.txt": "Hello", "latin.txt": "ok\ncaf\xe9", "empty.conllu": "", "long.txt": strings.Repeat("word ", 1<<18),
		"spaces.conllu": "# a\n1 a _ X _ _ _ _ _ _\n", "bare.conllu": "\n" + rows("1 a _ _ _ _ _ _ _ _"),
	})
	wantTagging(t, "tag a.txt", 2, "--language")
	wantTagging(t, "tag a.txt --language de", 2, "train-tagger")
	wantTagging(t, "tag a.txt --tagger a.txt", 1, "a.txt: this is not a tagger")
	wantTagging(t, "tag latin.txt --language fr", 1, "latin.txt:2:")
	wantTagging(t, "tag latin.txt --language fr --encoding latin1", 0, "café")
	wantTagging(t, "tag long.txt --language en", 1, "long.txt:1: a sentence up to here is over 1 MB")
	wantTagging(t, "tag spaces.conllu --language en", 1, "spaces.conllu:2: found 1 columns")
	wantTagging(t, "train-tagger bare.conllu", 1, "bare.conllu:2: in the sentence that starts here, word 1")
	wantTagging(t, "train-tagger empty.conllu", 1, "empty.conllu has no sentences")
}
