package keyness_test

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/corpus/dialects"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

// englandInOrder returns England's speeches in the order of the proceedings, in stretches of 66 sentences.
func englandInOrder(t *testing.T) (stretches []string) {
	data, files := os.DirFS(testenv.Data(t, "dialects")), map[string]string{}
	for _, pattern := range []string{"corpus/natives_en/*", "corpus/train_test_split/en/*"} {
		names, _ := fs.Glob(data, pattern) // the pattern is well formed
		for _, name := range names {
			content, err := fs.ReadFile(data, name)
			if err != nil {
				t.Fatal(err)
			}
			files[name] = string(content)
		}
	}
	c, err := dialects.Parse(files, "en", 0)
	if err != nil {
		t.Fatal(err)
	}
	sentences := c.Sentences()
	for _, unit := range design.New(c).Divide()["England"].Units {
		var text strings.Builder
		for _, position := range unit.Sentences {
			text.WriteString(sentences[position] + "\n\n")
		}
		stretches = append(stretches, text.String())
	}
	return stretches
}

func TestRandomHalvesOfEnglandHaveNoKeyWords(t *testing.T) {
	stretches := englandInOrder(t)
	for _, groups := range []int{len(stretches), 20} {
		file, order := table.New("text", "label", "group"), seed.Stream(1, "halves").Perm(groups)
		for i, text := range stretches {
			group := i * groups / len(stretches)
			file.Add(text, fmt.Sprint("half ", order[group]%2), fmt.Sprint("stretch ", group))
		}
		studytest.Folder(t, map[string]string{"texts.csv": string(file.CSV()), "spec.yaml": `name: halves
quotations: false
corpora:
  en: {path: texts.csv, language: en, text: text, label: label, group: group}
experiments:
  keys: {kind: keyness}
`})
		row := studytest.Rows(t, studytest.Run(t, "spec.yaml"), "tables/keys-overview.csv")[0]
		t.Logf("%d groups: %s of %s words are significant, and %s by G² alone", groups, row["significant"].Text, row["counted"].Text, row["key by G² alone"].Text)
		if row["significant"].Text != "0" || !(row["key by G² alone"].Float() > 20) {
			t.Error("want none, where G² alone finds many")
		}
	}
}
