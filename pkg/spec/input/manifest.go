package input

import (
	"bytes"
	"io/fs"
	"path"
	"strings"

	"github.com/isogloss/isogloss/pkg/spec"
)

// Manifest pins a data set's files.
type Manifest struct {
	// Credit names the makers and the licence.
	Credit string `yaml:"credit"`
	// URL is the pinned address that the files' paths are added to.
	URL   string   `yaml:"url"`
	Files []Listed `yaml:"files"`
}

// Listed is one pinned file.
type Listed struct {
	// Path is the file's place in its data set's folder.
	Path   string `yaml:"path"`
	SHA256 string `yaml:"sha256"`
	Bytes  int64  `yaml:"bytes"`
	// URL defaults to the manifest's URL followed by Path.
	URL string `yaml:"url"`
	// Dataset is the name of the manifest.
	Dataset string `yaml:"-"`
}

// Name returns the file's place under a data folder.
func (f Listed) Name() string { return path.Join(f.Dataset, f.Path) }

// DatasetNames lists the data sets that have a manifest in the datasets folder of configs.
func DatasetNames(configs fs.FS) []string {
	names, _ := fs.Glob(configs, "datasets/*.yaml") // the pattern is well formed
	for i, name := range names {
		names[i] = strings.TrimSuffix(path.Base(name), ".yaml")
	}
	return names
}

// ReadManifest returns the manifest of a named data set.
func ReadManifest(configs fs.FS, name string) (*Manifest, error) {
	data, err := fs.ReadFile(configs, "datasets/"+name+".yaml")
	if err != nil {
		return nil, err
	}
	var manifest Manifest
	root, err := spec.Parse("the manifest of "+name, bytes.NewReader(data))
	if err == nil {
		err = root.Decode(&manifest)
	}
	if err != nil {
		return nil, err
	}
	for i := range manifest.Files {
		file := &manifest.Files[i]
		if file.Dataset = name; file.URL == "" {
			file.URL = manifest.URL + file.Path
		}
	}
	return &manifest, nil
}
