package results

import (
	"bytes"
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

	"github.com/isogloss/isogloss/internal/file/checksum"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/table"
)

// Tree is a results tree, on disk or being built.
type Tree struct {
	Manifest Manifest
	// Dir is the folder of a tree that was opened.
	Dir string
	// Titles and Narrow, which maps a figure's path to its drawing for a phone, serve the
	// readers' files while the tree is built. They are not written.
	Titles Titles
	Narrow map[string][]byte
	// FeatureLists maps a table's path to its lists, and is not written either.
	FeatureLists map[string][]FeatureList
	// Quotations leaves the files that quote the corpus among the others.
	Quotations bool

	built map[string]File
	names names
	// migrated makes the files that a tree of an earlier format lacks, or has in another form.
	migrated map[string]func() ([]byte, error)
}

// New returns an empty tree.
func New(name string) *Tree {
	manifest := Manifest{Program: program, Format: Format, Release: Release, Name: name, Outputs: map[string]string{},
		Roles: map[string]Declaration{}}
	return &Tree{Manifest: manifest, Narrow: map[string][]byte{}, FeatureLists: map[string][]FeatureList{},
		built: map[string]File{}, names: newNames()}
}

// Open reads the manifest of the tree in a folder.
func Open(dir string) (*Tree, error) {
	if _, err := os.Stat(filepath.Join(dir, journalName)); err == nil {
		return nil, fmt.Errorf("%s is half written; run its spec again to finish it", dir)
	}
	data, err := os.ReadFile(filepath.Join(dir, manifestName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, notATree(dir)
	} else if err != nil {
		return nil, err
	}
	manifest, err := parseManifest(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	tree := &Tree{Manifest: manifest, Dir: dir}
	if manifest.Format == 1 {
		tree.migrate()
	}
	return tree, nil
}

// notATree says why a folder does not open, and names the trees that lie near it.
func notATree(dir string) error {
	reason := dir + " is no results tree: it has no " + manifestName
	if _, err := os.Stat(dir); err != nil {
		whole, _ := filepath.Abs(dir) // only for the message
		reason = "there is no folder " + whole
	}
	for _, near := range []string{filepath.Dir(dir), dir, filepath.Join(dir, "results"), "results", filepath.Join("..", "results")} {
		own, _ := fs.Glob(os.DirFS(near), manifestName) // the patterns are sound
		found, _ := fs.Glob(os.DirFS(near), "*/"+manifestName)
		if found = append(own, found...); found != nil {
			for i, name := range found {
				found[i] = filepath.Join(near, path.Dir(name))
			}
			return fmt.Errorf("%s; open one of these: %s", reason, strings.Join(found[:min(len(found), 8)], ", "))
		}
	}
	return fmt.Errorf("%s; give the folder that `isogloss run` wrote, such as results/demo after `isogloss run demo`", reason)
}

// Names lists the tree's files, the manifest aside.
func (t *Tree) Names() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(t.Manifest.Outputs)), maps.Keys(t.migrated))
	slices.Sort(names)
	return slices.Compact(names)
}

// Has reports whether the manifest lists a file.
func (t *Tree) Has(name string) bool {
	name = t.Locate(name)
	return t.Manifest.Outputs[name] != "" || t.migrated[name] != nil
}

// Read returns a file of the tree.
func (t *Tree) Read(name string) ([]byte, error) {
	name = t.Locate(name)
	if file, ok := t.built[name]; ok {
		return file.content()
	}
	if migrate := t.migrated[name]; migrate != nil {
		return migrate()
	}
	if t.Dir == "" || !filepath.IsLocal(name) {
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	return os.ReadFile(filepath.Join(t.Dir, name))
}

// SpecFile holds the spec that a tree was made from, with its defaults.
const SpecFile = "spec.yaml"

// Spec reads the SpecFile.
func (t *Tree) Spec() (*spec.Node, error) {
	data, err := t.Read(SpecFile)
	if err != nil {
		return nil, err
	}
	return spec.Parse(t.location(SpecFile), bytes.NewReader(data))
}

// Digest returns a file's SHA-256 as it is now. For one that was left out of a copy, the manifest's serves.
func (t *Tree) Digest(name string) (string, error) {
	if t.Dir == "" {
		return t.Manifest.Outputs[name], nil
	}
	sum, err := checksum.In(os.DirFS(t.Dir), name)
	if errors.Is(err, fs.ErrNotExist) {
		return t.Manifest.Outputs[name], nil
	}
	return sum, err
}

// Table returns a CSV file of the tree, gzipped or not.
func (t *Tree) Table(name string) (read *table.Table, err error) {
	text, err := t.unpacked(name)
	if err == nil {
		read, err = table.ReadCSV(text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.location(name), err)
	}
	return read, nil
}

// Unpacked is Read for a file that may be gzipped.
func (t *Tree) Unpacked(name string) ([]byte, error) {
	if !strings.HasSuffix(name, ".gz") {
		return t.Read(name)
	}
	text, err := t.unpacked(name)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(text)
}

func (t *Tree) unpacked(name string) (io.Reader, error) {
	data, err := t.Read(name)
	if err != nil {
		return nil, err
	}
	return unpack(name, data)
}

func (t *Tree) location(name string) string { return filepath.Join(t.Dir, t.Locate(name)) }

// Add puts files into a tree that is being built: all of them, or none. A name that would not
// work on every system gets a hash.
func (t *Tree) Add(files ...File) error {
	added := map[string]bool{}
	for _, file := range files {
		name := t.names.of(file.Name)
		if t.Has(name) || added[name] || !filepath.IsLocal(name) {
			return fmt.Errorf("two results would be written to %s; rename an experiment or a feature set", name)
		}
		added[name] = true
	}
	for _, file := range files {
		file.Name = t.names.of(file.Name)
		if file.Stored == "" {
			file.SHA256 = checksum.Bytes(file.Data)
		}
		t.built[file.Name], t.Manifest.Outputs[file.Name] = file, file.SHA256
		if d := file.Declaration; d.Role != "" || d.Columns != nil || d.Text != nil {
			t.Manifest.Roles[file.Name] = file.Declaration
		}
	}
	return nil
}

// AddOutput puts an output's files into a section's folder, and its tables and figures
// under the names that rename gives them. It returns the section filled in.
func (t *Tree) AddOutput(section Section, output Output, rename func(string) string) (Section, error) {
	section.Folder = t.names.of(section.Folder)
	var files []File
	for _, file := range output.Files {
		file.Name = t.place(section.Folder, file)
		files = append(files, file)
	}
	for _, shown := range output.Tables {
		stem, titled := t.names.of("tables/"+rename(shown.Name)), t.Titles.declaring(shown).Table(shown.Table)
		section.Tables = append(section.Tables, Exhibit{stem, shown.Caption})
		t.FeatureLists[stem] = shown.FeatureLists
		files = append(files, File{Name: stem + ".csv", Data: shown.Table.CSV(), Declaration: Declaration{Text: numerals(shown.Table)}},
			File{Name: stem + ".md", Data: titled.Markdown()}, File{Name: stem + ".tex", Data: titled.LaTeX()})
	}
	for _, figure := range output.Figures {
		stem := t.names.of("figures/" + rename(figure.Name))
		section.Figures, t.Narrow[stem] = append(section.Figures, Exhibit{stem, figure.Caption}), figure.Narrow
		files = append(files, File{Name: stem + ".png", Data: figure.PNG}, File{Name: stem + ".svg", Data: figure.SVG})
	}
	section.Findings, section.Warnings, section.Notes = output.Findings, output.Warnings, output.Notes
	return section, t.Add(files...)
}
