// Package input resolves the files that a spec names, and records their hashes.
//
// A name is a path, "dataset:NAME/PATH" for a file or folder of a named data set, or
// "builtin:PATH" for a file that ships with the program.
package input

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/atomicfile"
	"github.com/isogloss/isogloss/internal/file/checksum"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/pkg/spec"
)

// File is a file or folder that a spec names. As a task's parameter it stands for
// its content.
type File struct {
	// Name is what results may call the file. It is never an absolute path.
	Name string
	// Path is where the file lies. A data set's files are there only after Fetch.
	Path   string `json:"-"`
	Digest string
	// Encoding is that of its text, if the spec gives one.
	Encoding string `json:",omitempty"`
}

// Resolver finds the inputs of one spec.
type Resolver struct {
	// Base is the folder that relative paths start at.
	Base string
	// Within, if set, is a folder without links that no path may lead out of.
	Within  string
	Configs fs.FS
	Store   Store

	digests   map[string]string
	credits   map[string]string
	unfetched []Listed
	watched   []*watched
}

// Resolve returns the file or folder that a node names, alone or as {path: NAME, encoding: latin1}.
func (r *Resolver) Resolve(node *spec.Node) (File, error) {
	if !node.IsMapping() {
		return r.resolve(node)
	}
	var named struct {
		// Path names the file.
		Path *spec.Node `yaml:"path"`
		// Encoding is that of its text. The default is UTF-8.
		Encoding string `yaml:"encoding,omitempty"`
	}
	if err := node.Decode(&named); err != nil {
		return File{}, err
	}
	if err := textfile.CheckEncoding(named.Encoding); err != nil {
		return File{}, node.At("encoding").Errorf("%w", err)
	}
	file, err := r.resolve(named.Path)
	file.Encoding = named.Encoding
	return file, err
}

func (r *Resolver) resolve(node *spec.Node) (File, error) {
	if node.Text() == "" {
		return File{}, node.Errorf("%s needs the name of a file", node.Key)
	}
	if name, ok := strings.CutPrefix(node.Text(), "dataset:"); ok {
		files, err := r.Dataset(node, name)
		if err != nil {
			return File{}, err
		}
		return enclosing(node, files)
	}
	if name, ok := strings.CutPrefix(node.Text(), "builtin:"); ok {
		return r.Builtin(node, name)
	}
	return r.local(node)
}

// Dataset returns the files at or under a name such as "dialects/features", and notes
// them for Fetch. Errors point at the node.
func (r *Resolver) Dataset(node *spec.Node, name string) ([]File, error) {
	set, _, _ := strings.Cut(name, "/")
	if sets := DatasetNames(r.Configs); !slices.Contains(sets, set) {
		return nil, node.Unknown("data set", set, sets)
	}
	manifest, err := ReadManifest(r.Configs, set)
	if err != nil {
		return nil, err
	}
	var files []File
	var others []string
	for _, pinned := range manifest.Files {
		if !strings.HasPrefix(pinned.Name()+"/", path.Clean(name)+"/") {
			others = append(others, pinned.Name())
			continue
		}
		file := File{Name: "dataset:" + pinned.Name(), Path: r.Store.Path(pinned), Digest: pinned.SHA256}
		if r.digests[file.Name] == "" {
			r.unfetched = append(r.unfetched, pinned)
		}
		files = append(files, r.Record(file))
	}
	if files == nil {
		return nil, node.Unknown("file", name, others)
	}
	if r.credits == nil {
		r.credits = map[string]string{}
	}
	r.credits[set] = manifest.Credit
	return files, nil
}

// Builtin returns a shipped file, which it copies to disk so that all inputs have paths.
func (r *Resolver) Builtin(node *spec.Node, name string) (File, error) {
	data, err := fs.ReadFile(r.Configs, name)
	if err != nil {
		others, _ := fs.Glob(r.Configs, "*/*") // the pattern is well formed
		return File{}, node.Unknown("built-in file", name, others)
	}
	file := File{Name: "builtin:" + name, Digest: checksum.Bytes(data)}
	file.Path = filepath.Join(r.Store.Downloads, "builtin", file.Digest, path.Base(name))
	if sum, _ := checksum.File(file.Path); sum == file.Digest {
		return r.Record(file), nil
	}
	return r.Record(file), atomicfile.Write(file.Path, data, 0o666)
}

// Record lists an input in the manifest of the results, and returns it.
func (r *Resolver) Record(file File) File {
	if r.digests == nil {
		r.digests = map[string]string{}
	}
	r.digests[file.Name] = file.Digest
	return file
}

// Fetch makes sure of the data sets' files that were resolved since the last call.
// A run calls it between planning and work; what reads them sooner calls it itself.
func (r *Resolver) Fetch(ctx context.Context) error {
	files := r.unfetched
	r.unfetched = nil
	return r.Store.Fetch(ctx, files)
}

// Digests maps the name of each input to its hash.
func (r *Resolver) Digests() map[string]string { return maps.Clone(r.digests) }

// Credits maps each data set in use to its makers and licence.
func (r *Resolver) Credits() map[string]string { return maps.Clone(r.credits) }
