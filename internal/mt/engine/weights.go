package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/run/worker"
)

// maxWeights is the most bytes that one round of fine-tuning may write.
const maxWeights = 1 << 30

// CardFile marks a folder as an adapted model, and names its base.
const CardFile = "isogloss-model.json"

const cardFormat = 1

// Weights are the files that an engine wrote when it fine-tuned a model, by their names.
type Weights map[string][]byte

type card struct {
	Format   int      `json:"format"`
	Base     Base     `json:"base"`
	Files    []string `json:"files"`
	Weights  string   `json:"weights"`
	Register string   `json:"register,omitempty"`
}

func listFiles(dir string) (names []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	return names, err
}

func readWeights(dir string, names []string) (Weights, error) {
	weights, size := Weights{}, int64(0)
	for _, name := range names {
		info, err := fs.Stat(os.DirFS(dir), name) // DirFS refuses names that lead out of the folder
		if err != nil {
			return nil, fmt.Errorf("the adapted model in %s: %w", dir, err)
		}
		if size += info.Size(); size > maxWeights {
			return nil, fmt.Errorf("the adapted model in %s is larger than %d GiB: save only what training changed", dir, maxWeights>>30)
		}
		if weights[name], err = os.ReadFile(filepath.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	return weights, nil
}

// Files returns the content of a folder from which ReadAdapted can read the model.
func (m Model) Files() (map[string][]byte, error) {
	text, err := json.MarshalIndent(card{cardFormat, m.Base, slices.Sorted(maps.Keys(m.weights)), m.Adapted, m.Register}, "", "  ")
	files := map[string][]byte{}
	maps.Copy(files, m.weights)
	files[CardFile] = append(text, '\n')
	return files, err
}

// IsAdapted reports whether a folder holds an adapted model.
func IsAdapted(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, CardFile))
	return err == nil
}

// ReadAdapted returns the weights in a folder, and the model that they were trained on.
func ReadAdapted(dir string) (Base, Weights, error) {
	path := filepath.Join(dir, CardFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return Base{}, nil, err
	}
	c, err := parseCard(text)
	if err != nil {
		return Base{}, nil, fmt.Errorf("%s: %w", path, err)
	}
	weights, err := readWeights(dir, c.Files)
	if err == nil && worker.Digest(weights) != c.Weights {
		err = fmt.Errorf("the weights in %s are not those that were saved: copy the folder again, or run its spec again", dir)
	}
	return c.Base, weights, err
}

// RegisterOf returns the register that the model in a folder was adapted to, or "".
// Where its card does not say, the folder's name may, as in fr-formal.
func RegisterOf(dir string) string {
	text, _ := os.ReadFile(filepath.Join(dir, CardFile))
	c, err := parseCard(text)
	if err != nil {
		return ""
	}
	if named := strings.TrimPrefix(filepath.Base(dir), c.Base.Target+"-"); c.Register == "" && (named == "formal" || named == "informal") {
		return named
	}
	return c.Register
}

func parseCard(text []byte) (card, error) {
	var c card
	switch err := json.Unmarshal(text, &c); {
	case err != nil:
		return c, err
	case c.Format > cardFormat:
		return c, fmt.Errorf("format %d comes from a later release: update isogloss", c.Format)
	case c.Format < 1 || c.Base.Name == "" || len(c.Files) == 0:
		return c, errors.New("format, base or files is missing: copy the folder again, or run its spec again")
	}
	return c, nil
}
