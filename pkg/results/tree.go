package results

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/table"
)

// Tree is a results tree, on disk or being built.
type Tree struct {
	Manifest Manifest
	// Dir is the folder of a tree that was opened.
	Dir string

	built map[string]File
}

// New returns an empty tree.
func New(name string) *Tree {
	manifest := Manifest{Program: program, Format: Format, Release: Release, Name: name, Outputs: map[string]string{}}
	return &Tree{Manifest: manifest, built: map[string]File{}}
}

// Open reads the manifest of the tree in a folder.
func Open(dir string) (*Tree, error) {
	if _, err := os.Stat(filepath.Join(dir, journalName)); err == nil {
		return nil, fmt.Errorf("%s is half written; run its spec again to finish it", dir)
	}
	data, err := os.ReadFile(filepath.Join(dir, manifestName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is no results tree: it has no %s", dir, manifestName)
	} else if err != nil {
		return nil, err
	}
	manifest, err := parseManifest(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	return &Tree{Manifest: manifest, Dir: dir}, nil
}

// Names lists the tree's files, the manifest aside.
func (t *Tree) Names() []string { return slices.Sorted(maps.Keys(t.Manifest.Outputs)) }

// Has reports whether the manifest lists a file.
func (t *Tree) Has(name string) bool { return t.Manifest.Outputs[name] != "" }

// Read returns a file of the tree.
func (t *Tree) Read(name string) ([]byte, error) {
	if file, ok := t.built[name]; ok {
		if file.Stored != "" {
			return os.ReadFile(file.Stored)
		}
		return file.Data, nil
	}
	if t.Dir == "" || !filepath.IsLocal(name) {
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	return os.ReadFile(filepath.Join(t.Dir, name))
}

// Table returns a CSV file of the tree, gzipped or not.
func (t *Tree) Table(name string) (*table.Table, error) {
	data, err := t.Read(name)
	if err != nil {
		return nil, err
	}
	read, err := readTable(data, strings.HasSuffix(name, ".gz"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(t.Dir, name), err)
	}
	return read, nil
}

// A table may unpack to maxRatio times its size, or to freeBytes. Predictions repeat
// themselves far more than text does.
const maxRatio, freeBytes = 300, 64 << 20

func readTable(data []byte, gzipped bool) (*table.Table, error) {
	if !gzipped {
		return table.ReadCSV(bytes.NewReader(data))
	}
	text, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	limited := &io.LimitedReader{R: text, N: max(freeBytes, maxRatio*int64(len(data)))}
	unpacked, err := io.ReadAll(limited)
	if err != nil {
		return nil, err
	}
	if limited.N == 0 {
		return nil, fmt.Errorf("it unpacks to more than the limit of %d times its size, so isogloss did not write it", maxRatio)
	}
	return table.ReadCSV(bytes.NewReader(unpacked))
}

// Add puts files into a tree that is being built.
func (t *Tree) Add(files ...File) error {
	for _, file := range files {
		if t.Has(file.Name) || !filepath.IsLocal(file.Name) {
			return fmt.Errorf("two results would be written to %s; rename an experiment or a feature set", file.Name)
		}
		if file.Stored == "" {
			file.SHA256 = digest(file.Data)
		}
		t.built[file.Name], t.Manifest.Outputs[file.Name] = file, file.SHA256
	}
	return nil
}

// AddOutput puts an output's files into a section's folder, and its tables and figures
// under the names that rename gives them. It returns the section filled in.
func (t *Tree) AddOutput(section Section, output Output, rename func(string) string) (Section, error) {
	var files []File
	for _, file := range output.Files {
		file.Name = path.Join(section.Folder, file.Name)
		files = append(files, file)
	}
	for _, shown := range output.Tables {
		stem := "tables/" + rename(shown.Name)
		section.Tables = append(section.Tables, Exhibit{stem, shown.Caption})
		files = append(files, File{Name: stem + ".csv", Data: shown.Table.CSV()},
			File{Name: stem + ".md", Data: shown.Table.Markdown()}, File{Name: stem + ".tex", Data: shown.Table.LaTeX()})
	}
	for _, figure := range output.Figures {
		stem := "figures/" + rename(figure.Name)
		section.Figures = append(section.Figures, Exhibit{stem, figure.Caption})
		files = append(files, File{Name: stem + ".png", Data: figure.PNG}, File{Name: stem + ".svg", Data: figure.SVG})
	}
	section.Warnings, section.Notes = output.Warnings, output.Notes
	return section, t.Add(files...)
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
