package pack

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study"
)

// tableKeys are the keys of a spec that name word lists and tables. Whatever another key names counts as texts.
var tableKeys = []string{"lexicon", "published", "rules", "metadata", "members", "towns", "regions", "key", "table", "predictions"}

// scheme matches the names of inputs that are no files of the user's, such as dataset:… and model:….
var scheme = regexp.MustCompile(`^[a-z]{2,}:`)

// ownInput is a file or folder of the user's.
type ownInput struct {
	Input
	// places holds the paths of keys at which the spec names it.
	places [][]string
	// archive means that the spec names something inside it, beside which texts may lie.
	archive bool
}

// ownInputs finds the inputs in a spec, or in the part of one that some keys lead to.
func ownInputs(digests map[string]string, root *spec.Node, keys ...string) (own []*ownInput) {
	byName := map[string]*ownInput{}
	for _, name := range slices.Sorted(maps.Keys(digests)) {
		if !scheme.MatchString(name) {
			own = append(own, &ownInput{Input: Input{Name: cleanName(name), SHA256: digests[name]}})
			byName[cleanName(name)] = own[len(own)-1]
		}
	}
	eachValue(root, keys, func(keys []string, value *spec.Node) {
		name, inside := cleanName(value.Text()), false
		if at := strings.Index(strings.ToLower(name), ".zip/"); at >= 0 && byName[name] == nil {
			name, inside = name[:at+len(".zip")], true
		}
		if named := byName[name]; named != nil && value.Text() != "" {
			named.places, named.archive = append(named.places, keys), named.archive || inside
		}
	})
	return own
}

func cleanName(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// eachValue visits the single values of a spec, with the keys that lead to each.
func eachValue(node *spec.Node, keys []string, visit func([]string, *spec.Node)) {
	switch entries, _ := node.Entries(); { // only a mapping has any
	case node.IsMapping():
		for _, entry := range entries {
			eachValue(entry, slices.Concat(keys, []string{entry.Key}), visit)
		}
	case node.IsList():
		for _, item := range node.Items() {
			eachValue(item, keys, visit)
		}
	default:
		visit(keys, node)
	}
}

// hasOption reports whether some keys lead through one of some options. The second key is a name of the user's,
// and a sweep's is a path that ends in an option.
func hasOption(keys []string, options ...string) bool {
	return slices.ContainsFunc(slices.Concat(keys[:1], keys[min(2, len(keys)):]), func(key string) bool {
		return slices.Contains(options, key[strings.LastIndex(key, ".")+1:])
	})
}

// isTable reports whether the spec names the input only as a word list or a table.
func (in *ownInput) isTable() bool {
	for _, keys := range in.places {
		if !hasOption(keys, tableKeys...) {
			return false
		}
	}
	return in.places != nil && !in.archive
}

// baseFor returns a folder so deep that paths such as ../texts stay within inputs/.
func baseFor(own []*ownInput) string {
	depth := 0
	for _, in := range own {
		depth = max(depth, strings.Count(in.Name+"/", "../"))
	}
	return inputsFolder + strings.Repeat("/study", depth)
}

// findBase looks for the folder in which the user's files are as the tree was made from them.
func (p *packer) findBase() error {
	candidates := []string{p.Base}
	if p.Base == "" {
		candidates = []string{".", filepath.Join(p.tree.Dir, ".."), filepath.Join(p.tree.Dir, "..", "..")}
		for _, parent := range slices.Clone(candidates) {
			entries, _ := os.ReadDir(parent) // what cannot be listed is not it
			for _, entry := range entries {
				candidates = append(candidates, filepath.Join(parent, entry.Name()))
			}
		}
	}
	var changed error
	for _, base := range candidates {
		if slices.ContainsFunc(p.own, func(in *ownInput) bool { return !exists(filepath.Join(base, in.Name)) }) {
			continue
		}
		at := slices.IndexFunc(p.own, func(in *ownInput) bool {
			sum, err := input.Digest(filepath.Join(base, in.Name))
			return err != nil || sum != in.SHA256
		})
		if at < 0 {
			p.Base = base
			return nil
		} else if changed == nil {
			changed = fmt.Errorf("%s has changed since the tree was made; run the spec again, and then pack", filepath.Join(base, p.own[at].Name))
		}
	}
	if changed != nil {
		return changed
	}
	return &spec.Error{Message: fmt.Sprintf("cannot find the spec's files, such as %s; give --base the folder that their paths start at", p.own[0].Name)}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (p *packer) openStudy(ctx context.Context) (*study.Study, error) {
	return study.Open(ctx, p.Program, study.Request{Spec: filepath.Join(p.tree.Dir, specName), Base: p.Base})
}

// inputEntries sorts the inputs into the index, and returns the files of those that the archive holds.
func (p *packer) inputEntries(ctx context.Context) (entries []entry, err error) {
	if err := p.listPublic(); err != nil {
		return nil, err
	}
	if p.WithTexts || slices.ContainsFunc(p.own, (*ownInput).isTable) {
		if err := p.findBase(); err != nil {
			return nil, err
		}
	}
	sentences := &sentenceFinder{open: p.openStudy}
	for _, in := range p.own {
		in.About = "a word list or table"
		if !in.isTable() {
			in.About = "texts, or what was made of them"
		}
		held := p.WithTexts || in.isTable()
		if in.isTable() && slices.ContainsFunc(in.places, p.describesPeople) {
			in.About, held = "a table about the texts or their speakers", p.WithTexts
		}
		if held && !p.WithTexts {
			quotes, err := sentences.in(ctx, filepath.Join(p.Base, in.Name))
			if err != nil {
				return nil, err
			}
			if held = !quotes; quotes {
				in.About = "a table that holds sentences of the corpus"
			}
		}
		if !held {
			p.index.LeftOut = append(p.index.LeftOut, in.Input)
			continue
		}
		p.index.Held = append(p.index.Held, in.Input)
		err := input.Walk(filepath.Join(p.Base, in.Name), func(name, file string) error {
			entries = append(entries, entry{name: path.Join(p.index.Base, in.Name, filepath.ToSlash(name)), path: file})
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	entries = append(entries, p.corrections()...)
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	return slices.CompactFunc(entries, func(a, b entry) bool { return a.name == b.name }), nil
}

// describesPeople reports whether some keys lead to a table whose other columns may hold anything, such as telephone numbers or
// remarks: metadata, or rows about texts that stay out. Anonymising has emptied the unused columns of the latter.
func (p *packer) describesPeople(keys []string) bool {
	return namesMetadata(keys) || namesRows(keys) && p.hasOwnTexts() && !p.Anonymous
}

func namesMetadata(keys []string) bool {
	return hasOption(keys, "metadata") || strings.Contains(strings.Join(keys, "."), ".metadata.")
}

// namesRows reports whether some keys lead to a table with a row for each text.
func namesRows(keys []string) bool { return hasOption(keys, "table", "predictions") }

func (p *packer) hasOwnTexts() bool {
	return slices.ContainsFunc(p.own, func(in *ownInput) bool { return slices.ContainsFunc(in.places, namesTexts) && !in.isTable() })
}

// corrections returns the reviews of proceedings, which a run reads though it does not hash them whole.
func (p *packer) corrections() (entries []entry) {
	for name := range p.tree.Manifest.Inputs {
		review, is := strings.CutPrefix(name, "corrections:")
		if file := filepath.Join(p.Base, review); is && p.WithTexts && exists(file) && filepath.IsLocal(review) {
			entries = append(entries, entry{name: path.Join(p.index.Base, cleanName(review)), path: file})
		}
	}
	return entries
}

// listPublic lists the inputs that a rerun fetches: data sets by their address, and models by their revision.
func (p *packer) listPublic() error {
	digests := p.tree.Manifest.Inputs
	for _, set := range slices.Sorted(maps.Keys(p.tree.Manifest.Credits)) {
		if !slices.Contains(input.DatasetNames(p.Program.Configs), set) {
			continue
		}
		manifest, err := input.ReadManifest(p.Program.Configs, set)
		if err != nil {
			return err
		}
		for _, file := range manifest.Files {
			if name := "dataset:" + file.Name(); digests[name] != "" {
				p.index.Pinned = append(p.index.Pinned, Input{name, digests[name], file.URL})
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(digests)) {
		model, is := strings.CutPrefix(name, "model:")
		if is && input.IsHubName(model) && !strings.HasPrefix(digests[name], "sha256:") {
			p.index.Pinned = append(p.index.Pinned, Input{Name: name, About: "the published model, at revision " + digests[name]})
		} else if is {
			p.index.LeftOut = append(p.index.LeftOut, Input{name, digests[name], "a model's folder, which no pack holds"})
		}
	}
	return nil
}
