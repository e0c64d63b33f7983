// Package pack hands a study on. [Make] writes a results tree and what it was made from as one
// archive, and [Rerun] runs such an archive and says whether it reproduces.
//
// An archive holds README.md, CITATION.cff, SHA256SUMS, pack.json, spec.yaml, the tree under
// results/ and the user's files under inputs/.
package pack

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/isogloss/isogloss/internal/file/atomicfile"
	"github.com/isogloss/isogloss/internal/file/checksum"
	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
)

const (
	// format is the version of the archive's layout.
	format = 1

	specName, indexName, sumsName = results.SpecFile, "pack.json", "SHA256SUMS"
	resultsFolder, inputsFolder   = "results", "inputs"
)

// Runner runs a study into a folder.
type Runner func(ctx context.Context, request study.Request, out string) error

// Options say what to pack.
type Options struct {
	Program study.Program
	Run     Runner
	// Base is the folder that the spec's paths start at. Without it, Make looks near the tree.
	Base                 string
	WithTexts, Anonymous bool
	// Authors and License go into CITATION.cff.
	Authors []string
	License string
}

// Index is pack.json.
type Index struct {
	Format  int    `json:"format"`
	Release string `json:"release"`
	// Base is the folder of the archive that the spec's paths start at.
	Base string `json:"base"`
	// Held, Pinned and LeftOut list the study's inputs.
	Held    []Input `json:"held,omitempty"`
	Pinned  []Input `json:"pinned,omitempty"`
	LeftOut []Input `json:"left_out,omitempty"`
	// Results counts the files of the tree.
	Results int `json:"results"`
	// Notes say what the one who packs should know. They may hold names, and so stay out of the archive.
	Notes []string `json:"-"`
}

// Input is a file or folder that the spec names.
type Input struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
	// About is its address if it is pinned, and else says what it is.
	About string `json:"about"`
}

// packer holds a tree while it is packed.
type packer struct {
	Options
	tree  *results.Tree
	spec  *spec.Node
	own   []*ownInput
	index Index
}

// Make writes the archive of the tree in a folder. Where the tree says more than the archive may,
// it first runs the study again, in the cache.
func Make(ctx context.Context, dir, out string, o Options) (Index, error) {
	p := &packer{Options: o}
	if err := p.open(dir); err != nil {
		return Index{}, err
	}
	work, err := workFolder()
	if err != nil {
		return Index{}, err
	}
	defer os.RemoveAll(work)
	var names *pseudonyms
	if quotes := p.spec.At("quotations").Text() != "false"; p.Anonymous || quotes && !p.WithTexts {
		if names, err = p.runAgain(ctx, work); err != nil {
			return Index{}, err
		}
	}
	p.noteFailures()
	entries, err := p.entries(ctx)
	if err != nil {
		return Index{}, err
	}
	p.noteMetadata()
	p.index.Notes = append(p.index.Notes, names.remaining(entries)...)
	return p.index, atomicfile.Fill(out, 0o666, func(w io.Writer) error { return writeArchive(ctx, w, entries) })
}

func (p *packer) noteFailures() {
	for _, e := range p.tree.Manifest.Experiments {
		if e.Failure != "" {
			p.index.Notes = append(p.index.Notes, "The experiment "+e.Name+" failed, so no rerun will succeed; mend or remove it, and pack again.")
		}
	}
}

func (p *packer) noteMetadata() {
	for _, in := range p.own {
		if slices.Contains(p.index.Held, in.Input) && slices.ContainsFunc(in.places, namesMetadata) {
			p.index.Notes = append(p.index.Notes, in.Name+" is packed with all its names and columns; --anonymous leaves it out.")
		}
	}
}

func workFolder() (string, error) {
	store, err := cache.Default()
	if err == nil {
		err = os.MkdirAll(store.Dir, 0o777)
	}
	if err != nil {
		return "", err
	}
	return os.MkdirTemp(store.Dir, "pack-")
}

func (p *packer) open(dir string) (err error) {
	if p.tree, err = results.Open(dir); err != nil {
		return &spec.Error{Message: err.Error()}
	}
	if p.spec, err = p.tree.Spec(); err != nil {
		return err
	}
	p.own = ownInputs(p.tree.Manifest.Inputs, p.spec)
	return nil
}

// runAgain puts a tree without quotations, or without names, in the place of the user's.
func (p *packer) runAgain(ctx context.Context, work string) (names *pseudonyms, err error) {
	if err := p.findBase(); err != nil {
		return nil, err
	}
	request := study.Request{Spec: filepath.Join(p.tree.Dir, specName), Base: p.Base}
	if p.Anonymous {
		if request, names, err = p.anonymise(ctx, work); err != nil {
			return nil, err
		}
		p.index.Notes = append(p.index.Notes, "The packed results are of a new run under the new names, which may draw other folds.")
	}
	if !p.WithTexts {
		request.Set = []string{"quotations=false"}
	}
	out := filepath.Join(work, resultsFolder)
	if err := p.Run(ctx, request, out); err != nil {
		return nil, fmt.Errorf("running the study again without names or quotations: %w", err)
	}
	p.Base = request.Base
	return names, p.open(out)
}

func (p *packer) entries(ctx context.Context) (entries []entry, err error) {
	m := p.tree.Manifest
	p.index.Format, p.index.Release, p.index.Base = format, m.Release, baseFor(p.own)
	entries = []entry{{name: path.Join(resultsFolder, "manifest.json"), path: filepath.Join(p.tree.Dir, "manifest.json")}}
	for _, name := range slices.Sorted(maps.Keys(m.Outputs)) {
		if results.IsLocal(name) {
			continue
		}
		if sum, err := checksum.In(os.DirFS(p.tree.Dir), name); err != nil || sum != m.Outputs[name] {
			return nil, fmt.Errorf("%s is missing or was edited; run the spec again to restore it", filepath.Join(p.tree.Dir, name))
		}
		entries = append(entries, entry{name: path.Join(resultsFolder, name), path: filepath.Join(p.tree.Dir, name)})
	}
	p.index.Results = len(entries)
	inputs, err := p.inputEntries(ctx)
	if err != nil {
		return nil, err
	}
	index, err := json.MarshalIndent(p.index, "", "  ")
	if err != nil {
		return nil, err
	}
	citation, err := p.citation()
	return slices.Concat([]entry{{name: "README.md", data: p.readme()}, {name: "CITATION.cff", data: citation},
		{name: indexName, data: append(index, '\n')}, {name: specName, path: filepath.Join(p.tree.Dir, specName)}}, inputs, entries), err
}
