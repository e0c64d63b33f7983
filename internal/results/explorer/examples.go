package explorer

import (
	"encoding/json"
	"fmt"
	"path"

	"github.com/isogloss/isogloss/pkg/results"
)

const (
	examplesFile = "examples.json"
	// mostExampleBytes keeps the page within its size. The experiments' files have all.
	mostExampleBytes = 3 << 20
)

// Examples are the held-out texts that a model was surest of, rightly or wrongly.
type Examples struct {
	results.Condition
	Texts []Example
	// Folder is that of the experiment, or of its sweep's point.
	Folder string `json:",omitempty"`
}

// Example is a document as a model judged it.
type Example struct {
	Document, Label string
	// Rival is the other class with the highest score. Margin is the label's score less the rival's.
	Rival  string
	Margin float64
	Clues  []Clue
	// Text is the document or, if it is Cut, its start.
	Text []Stretch
	Cut  bool
}

// Clue is a feature's part of the margin, compared with that in an average training document.
type Clue struct {
	Feature string
	Part    float64
	// Less means that the document has less of the feature than is usual.
	Less bool
}

// Stretch is some text, and the sum of the parts of the features that it lies in.
type Stretch struct {
	Text string
	Part float64 `json:",omitempty"`
}

// AddExamples adds a file that the explorer shows.
func AddExamples(output *results.Output, all []Examples) error {
	data, err := json.Marshal(all)
	if len(all) > 0 {
		output.Files = append(output.Files, results.File{Name: examplesFile, Data: data, Quotes: true})
	}
	return err
}

func readExamples(tree *results.Tree) (all []Examples, err error) {
	size := 0
	for _, name := range tree.Names() {
		if path.Base(name) != examplesFile {
			continue
		}
		data, err := tree.Read(name)
		if err != nil {
			return nil, err
		}
		var own []Examples
		if err := json.Unmarshal(data, &own); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, examples := range own {
			if size += len(data) / len(own); size <= mostExampleBytes {
				examples.Folder = path.Dir(name)
				all = append(all, examples)
			}
		}
	}
	return all, nil
}
