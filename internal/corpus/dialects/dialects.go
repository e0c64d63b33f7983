// Package dialects reads the corpus of "Identifying Source-Language Dialects in
// Translation" in the layout that its authors gave it.
//
// A line of a split file is a document of 66 shuffled sentences, each followed by "#%".
// Line k is the same document in English (en), French (fr) and machine French (mt_fr).
package dialects

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// Classes returns the varieties that are large enough to compare.
func Classes() []string { return []string{"England", "Ireland", "Scotland"} }

// Files returns the files and folders that a version is read from.
func Files(version string) []string {
	files := []string{splitFolder(version)}
	for _, class := range Classes() {
		files = append(files, orderFile(class))
	}
	for _, class := range sentenceClasses(version) {
		files = append(files, sentenceFile(version, class))
	}
	return files
}

func splitFolder(version string) string { return "corpus/train_test_split/" + version }

func orderFile(class string) string { return "corpus/natives_en/" + class + ".orig_idx" }

func sentenceFile(version, class string) string { return "corpus/natives_" + version + "/" + class }

// sentenceClasses returns the classes that also come as a sentence a line.
func sentenceClasses(version string) []string {
	if version == "mt_fr" {
		return nil
	}
	return []string{"Scotland", "Wales", "Unknown"}
}

// Parse makes a corpus of the files' content, which it takes by their paths. If first is
// above 0 it keeps only so many training and test documents of each class.
func Parse(files map[string]string, version string, first int) (*corpus.Corpus, error) {
	c := &corpus.Corpus{}
	for _, class := range Classes() {
		stem := splitFolder(version) + "/" + class + ".chnk."
		test := documents(nil, files[stem+"test"], class, corpus.Test)
		var train []corpus.Text
		// A training file is named for the offset of its first document.
		for name := stem + "0.train"; files[name] != ""; name = fmt.Sprintf("%s%d.train", stem, len(train)) {
			train = documents(train, files[name], class, corpus.Train)
		}
		if err := place(strings.Fields(files[orderFile(class)]), test, train); err != nil {
			return nil, fmt.Errorf("%s: %w", orderFile(class), err)
		}
		if first > 0 {
			train, test = train[:min(first, len(train))], test[:min(first, len(test))]
		}
		c.Texts = append(append(c.Texts, train...), test...)
	}
	for _, class := range sentenceClasses(version) {
		if first == 0 {
			c.Texts = append(c.Texts, spare(c.Texts, files[sentenceFile(version, class)], class))
		}
	}
	return c, nil
}

func documents(texts []corpus.Text, content, class string, part corpus.Part) []corpus.Text {
	for line := range strings.Lines(content) {
		// What follows the last mark is blank, or in mt_fr a stray bullet.
		sentences := strings.Split(line, "#%")
		sentences = sentences[:len(sentences)-1]
		for i := range sentences {
			sentences[i] = strings.TrimSpace(sentences[i])
		}
		id := fmt.Sprintf("%s/%s/%d", class, part, len(texts))
		texts = append(texts, corpus.Text{ID: id, Label: class, Part: part, Sentences: sentences})
	}
	return texts
}

// place gives the sentences, in the order of the parts, their places in the proceedings.
func place(positions []string, parts ...[]corpus.Text) error {
	for _, texts := range parts {
		for i := range texts {
			for range texts[i].Sentences {
				if len(positions) == 0 {
					return fmt.Errorf("the positions end before %s does", texts[i].ID)
				}
				position, err := strconv.Atoi(positions[0])
				if err != nil {
					return err
				}
				texts[i].Positions, positions = append(texts[i].Positions, position), positions[1:]
			}
		}
	}
	return nil
}

// spare returns the lines of a class's sentence file that are in none of its documents.
func spare(texts []corpus.Text, content, class string) corpus.Text {
	used := map[string]int{}
	for _, text := range texts {
		if text.Label == class {
			for _, sentence := range text.Sentences {
				used[sentence]++
			}
		}
	}
	rest := corpus.Text{ID: class + "/spare", Label: class, Part: corpus.Spare}
	for line := range strings.Lines(content) {
		line = strings.TrimSpace(line)
		if used[line]--; used[line] < 0 {
			rest.Sentences = append(rest.Sentences, line)
		}
	}
	return rest
}
