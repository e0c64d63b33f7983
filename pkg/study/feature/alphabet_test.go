package feature_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/internal/corpus/concordance"
	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// values is a store for tasks that run one after another.
type values map[*task.Task][]byte

func (v values) Load(t *task.Task) ([]byte, error) { return v[t], nil }
func (v values) Folder(*task.Task) (string, error) { return "", errors.ErrUnsupported }

func (v values) run(ctx context.Context, tasks []*task.Task) (err error) {
	for _, t := range tasks {
		if v[t] == nil && err == nil {
			err = v.run(ctx, t.Needs)
		}
		if v[t] == nil && err == nil {
			v[t], err = t.Run(ctx)
		}
	}
	return err
}

// count binds the first feature set of a spec to its first corpus, and counts it in all the
// corpus's sentences. It checks each count against the concordance.
func count(dir, text string) (string, error) {
	ctx := context.Background()
	root, err := spec.Parse("s.yaml", strings.NewReader(text))
	if err != nil {
		return "", err
	}
	env := &source.Environment{Log: io.Discard, Cache: cache.Cache{Dir: filepath.Join(dir, ".cache")}, Inputs: &input.Resolver{Base: dir, Configs: os.DirFS(dir)}}
	if err := env.Open(ctx, root.At("corpora"), source.Sources()); err != nil {
		return "", err
	}
	catalog, err := feature.Read(root.At("features"), model.Catalog{Inputs: env.Inputs}, nil)
	if err != nil {
		return "", err
	}
	x, err := catalog.Bind(catalog.Sets[0], env.Corpora[0], feature.Reading{})
	if err != nil {
		return "", err
	}
	done := values{}
	ctx = task.WithStore(ctx, done)
	if err := done.run(ctx, x.Needs); err != nil {
		return "", err
	}
	texts, _ := env.Corpora[0].Load(ctx)
	var whole design.Document
	for i := range texts.Sentences() {
		whole.Sentences = append(whole.Sentences, int32(i))
	}
	counts, columns, err := x.Counter([]design.Document{whole}).Pick(ctx, []int{0})
	if err != nil {
		return "", err
	}
	var found []string
	if x.Dense() {
		for column, value := range counts.Totals([]int{0}) {
			found = append(found, fmt.Sprintf("%s=%.4g", counts.Names[column], value))
		}
		return strings.Join(found, " "), nil
	}
	read, err := x.Passages(ctx)
	for _, column := range columns {
		name, total := counts.Names[column], counts.Totals([]int{0})[column]
		found = append(found, fmt.Sprint(name, "=", total))
		if quoted := concordance.Search(texts, read, []concordance.Query{x.Query("", name)}, 1)[0].Matches; quoted != int(total) {
			return "", fmt.Errorf("%s is counted %v times and quoted %d", name, total, quoted)
		}
	}
	return strings.Join(found, " "), err
}

func TestWhatIsCounted(t *testing.T) {
	const lemmas = "1\tWent\tgo\t_\t_\t_\t_\t_\t_\t_\n2\tgoes\tgo\t_\t_\t_\t_\t_\t_\t_\n3\tKim\t_\t_\t_\t_\t_\t_\t_\t_\n"
	for name, c := range map[string]struct{ text, corpus, set, list, want string }{
		"wildcards":     {"The gardens and the gardener find a garden, as big as ever.", "language: en", "lexicon: l.txt", "Garden*\nfind, *ner\nas * as\n", "*ner=1 as * as=1 find=1 garden*=3"},
		"list's bytes":  {"L’été, le coeur.", "language: fr", "lexicon: {path: l.txt, encoding: windows-1252}", "\xc9t\xe9\nc\x9cur\n", "cœur=1 été=1"},
		"wrong bytes":   {"a", "language: fr", "lexicon: l.txt", "\xe9t\xe9\n", "as in `lexicon: {path: l.txt, encoding: windows-1252}`"},
		"Greek sigma":   {"προσοχή προς οδός", "language: el", "lexicon: l.txt", "προσ*\n*ς\n", "*ς=2 προσ*=2"},
		"Turkish":       {"IŞIK ışık Işık", "language: tr", "of: words", "", "ışık=3"},
		"case kept":     {"SAr sAr sAr", "language: ar, case: keep", "of: words", "", "SAr=1 sAr=2"},
		"own borders":   {"*hb >n *hb Ahb", "language: ar, borders: spaces", "lexicon: l.txt", "*hb\n>n\n", "*hb=2 >n=1"},
		"cut Chinese":   {"朋友 但是 朋友 。", "language: zh", "of: words", "", "但是=1 朋友=2"},
		"uncut Chinese": {"我想去印度尼西亚。", "language: zh", "of: words", "", "is not cut into words"},
		"longest entry": {"我想去印度尼西亚和印度尼西亚的印度店。", "language: zh", "lexicon: l.txt", "印度\n印度尼西亚\n", "印度=1 印度尼西亚=2"},
		"list's commas": {"我想去印度尼西亚和印度用iPhone拍T恤的照片。", "language: zh", "lexicon: l.txt", "印度，印度尼西亚、照片 # photos\niphone\nT恤\n我想*\n", "iphone=1 t恤=1 印度=1 印度尼西亚=1 我想*=1 照片=1"},
		"characters":    {"Ab. A𝒳😀", "language: en", "of: chars", "", ".=1 a=2 b=1 x=1 ·=1 😀=1"},
		"punctuation":   {"Well… ‘no’; no. So; so.", "language: en", "of: punctuation, ngrams: 2", "", `" "=1 " ;=1 . ;=1 ... "=1 ; .=2`},
		"lemmas":        {lemmas, "language: en, format: conllu", "of: lemmas", "", "go=2 kim=1"},
		"no lemmas":     {"a", "language: en", "of: lemmas", "", "bring them as CoNLL-U"},
	} {
		dir := t.TempDir()
		for file, content := range map[string]string{"t.txt": c.text, "l.txt": c.list} {
			if err := os.WriteFile(filepath.Join(dir, file), []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		got, err := count(dir, "corpora: {m: {path: t.txt, "+c.corpus+"}}\nfeatures: {f: {"+c.set+"}}")
		if got != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s: got %s, %v; want %s", name, got, err, c.want)
		}
	}
}

func Example() {
	fmt.Println(count("../../../docs/tutorial", `
corpora: {letter: {path: synthetic-disputed.txt, language: en}}
features: {words: {of: words, top: 2}}`))
	// Output: behind=45 the=127 <nil>
}
