package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

const (
	// Format is the version of the tree's layout. Every earlier one must still open.
	Format = 3
	// Release is the program's release number.
	Release = "0.3.0"

	program      = "isogloss"
	manifestName = "manifest.json"
)

var errForeign = errors.New("it is no results tree")

// Manifest describes a tree.
type Manifest struct {
	Program string `json:"program"`
	Format  int    `json:"format"`
	Release string `json:"release"`
	Build   Build  `json:"build,omitzero"`
	Name    string `json:"name"`
	Title   string `json:"title,omitempty"`
	// About is what the spec says of the study, and Caveats where a published table is not comparable.
	About   string            `json:"about,omitempty"`
	Caveats map[string]string `json:"caveats,omitempty"`
	// Credits maps each data set in use to its makers and licence.
	Credits map[string]string `json:"credits,omitempty"`
	// Corpora holds what reading each corpus gave; Experiments, what each experiment did.
	Corpora     []Section `json:"corpora,omitempty"`
	Experiments []Section `json:"experiments"`
	// Inputs maps each input to its SHA-256, or a model to its revision.
	Inputs map[string]string `json:"inputs"`
	// Outputs maps every other file of the tree to its SHA-256.
	Outputs map[string]string `json:"outputs"`
	// Roles says what the files hold that others may read back.
	Roles map[string]Declaration `json:"roles,omitempty"`
}

func (m Manifest) sections() []Section { return slices.Concat(m.Corpora, m.Experiments) }

// Build holds what can move a byte of a tree besides its spec, its inputs and the release. Earlier trees lack it.
type Build struct {
	// Source is a digest of the program's source, which tells apart the commits of one release.
	Source string `json:"source"`
	Go     string `json:"go"`
	// System is the operating system and the processor family, as in linux/amd64.
	System string `json:"system"`
	// Instructions names the vector instructions in use.
	Instructions string `json:"instructions"`
}

// Section lists what an experiment or a corpus added to the tree.
type Section struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	// Title, if set, heads the section in the report.
	Title string `json:"title,omitempty"`
	// Failure, if set, says why the section has no results.
	Failure string `json:"failure,omitempty"`
	// Folder holds the section's files.
	Folder   string    `json:"folder"`
	Tables   []Exhibit `json:"tables,omitempty"`
	Figures  []Exhibit `json:"figures,omitempty"`
	Findings []string  `json:"findings,omitempty"`
	Warnings []string  `json:"warnings,omitempty"`
	Notes    []string  `json:"notes,omitempty"`
}

// Exhibit is a table or figure. Its path lacks the extension, since it has several.
type Exhibit struct {
	Path    string `json:"path"`
	Caption string `json:"caption"`
}

func parseManifest(data []byte) (Manifest, error) {
	var manifest Manifest
	err := json.Unmarshal(data, &manifest)
	switch {
	case manifest.Program == program && manifest.Format > Format:
		return manifest, fmt.Errorf("it has format %d, from release %s; upgrade isogloss", manifest.Format, manifest.Release)
	case err != nil || manifest.Program != program:
		return manifest, fmt.Errorf("%w: isogloss did not write its %s, or it is damaged", errForeign, manifestName)
	}
	return manifest, nil
}
