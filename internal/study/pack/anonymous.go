package pack

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
	"github.com/isogloss/isogloss/pkg/table"
)

// keptKeys are those of a corpus's entry that do not say how its files are read.
var keptKeys = []string{"title", "language", "aligned", "tagger", "case", "borders", "typography"}

// pseudonyms maps the names of texts, speakers and pairs to new ones.
type pseudonyms struct {
	texts, speakers, pairs map[string]string
	// classes holds the speakers that are classes too.
	classes map[string]string
}

// ownCorpora returns the corpora that are read from files of the user's.
func ownCorpora(s *study.Study) []*source.Corpus {
	own := ownInputs(s.Inputs.Digests(), s.Top.Corpora, "corpora")
	return slices.DeleteFunc(slices.Clone(s.Corpora), func(c *source.Corpus) bool {
		names := func(keys []string) bool { return keys[1] == c.Name && namesTexts(keys) }
		return s.Top.Corpora.At(c.Name).At("translate").Given() || !slices.ContainsFunc(own, func(in *ownInput) bool { return slices.ContainsFunc(in.places, names) })
	})
}

func namesTexts(keys []string) bool {
	return len(keys) > 2 && keys[0] == "corpora" && keys[2] != "tagger"
}

func load(ctx context.Context, s *study.Study, c *source.Corpus) (*corpus.Corpus, error) {
	return s.Load(ctx, study.Runner{Executor: schedule.Local{Workers: 1}}, c)
}

// anonymise sets the study up in a folder with its corpora saved under new names, since names
// stand in figures too, and folders and tables hold more of them than the corpus does.
func (p *packer) anonymise(ctx context.Context, work string) (request study.Request, names *pseudonyms, err error) {
	s, err := p.openStudy(ctx)
	if err != nil {
		return request, nil, err
	}
	corpora := map[string]*corpus.Corpus{}
	for _, c := range ownCorpora(s) {
		texts, err := load(ctx, s, c)
		if err != nil {
			return request, nil, err
		}
		corpora[c.Name] = new(*texts)
		corpora[c.Name].Disputed, corpora[c.Name].Warnings = c.Disputed, nil
	}
	names = newPseudonyms(corpora, fmt.Sprint(p.tree.Manifest.Inputs))
	request = study.Request{Spec: filepath.Join(work, specName), Base: filepath.Join(work, baseFor(p.own))}
	var mentioned []string
	eachValue(p.spec.At("experiments"), nil, func(_ []string, value *spec.Node) { mentioned = append(mentioned, value.Text()) })
	for name, texts := range corpora {
		texts.Texts = names.rename(texts.Texts, slices.Concat(mentioned, texts.Covariates))
		texts.Disputed = names.rename(texts.Disputed, nil)
		if err := p.save(name, texts, request.Base); err != nil {
			return request, nil, err
		}
	}
	names.renameClasses(p.spec)
	written, err := p.spec.Resolved()
	if err == nil {
		err = p.copyInputs(names, request.Base)
	}
	if err != nil {
		return request, nil, err
	}
	return request, names, create(request.Spec, written)
}

func (p *packer) save(name string, texts *corpus.Corpus, base string) error {
	file, entry := "corpus-"+results.Slug(name)+".json", p.spec.At("corpora").At(name)
	entry.Retain(keptKeys)
	entry.Default("saved", file)
	data, err := json.Marshal(texts)
	if err != nil {
		return err
	}
	return create(filepath.Join(base, file), data)
}

func create(file string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o666)
}

// newPseudonyms numbers names in an order that cannot be worked out from a list of them, without the secret.
func newPseudonyms(corpora map[string]*corpus.Corpus, secret string) *pseudonyms {
	n := &pseudonyms{map[string]string{}, map[string]string{}, map[string]string{}, map[string]string{}}
	labels := map[string]bool{}
	for _, c := range corpora {
		for _, text := range slices.Concat(c.Texts, c.Disputed) {
			n.texts[text.ID], n.speakers[text.Group], n.pairs[text.Pair] = "", "", ""
			labels[text.Label] = true
		}
	}
	for stem, names := range map[string]map[string]string{"text": n.texts, "speaker": n.speakers, "item": n.pairs} {
		delete(names, "")
		byHash := map[string]string{}
		for name := range names {
			byHash[fmt.Sprintf("%x", sha256.Sum256([]byte(secret+name)))] = name
		}
		for i, hash := range slices.Sorted(maps.Keys(byHash)) {
			names[byHash[hash]] = fmt.Sprintf("%s-%0*d", stem, len(strconv.Itoa(len(names))), i+1)
		}
	}
	for label := range labels {
		if n.speakers[label] != "" && hasLetters(label) {
			n.classes[label] = n.speakers[label]
		}
	}
	return n
}

func hasLetters(name string) bool { return strings.ContainsFunc(name, unicode.IsLetter) }

// rename also drops the fields that the study does not use, any of which may identify a speaker.
func (n *pseudonyms) rename(texts []corpus.Text, used []string) []corpus.Text {
	texts = slices.Clone(texts)
	for i := range texts {
		text, fields := &texts[i], corpus.Fields{}
		for k, name := range text.Fields.Names {
			value := text.Fields.Values[k]
			switch value {
			case text.Group:
				value = n.speakers[value]
			case text.ID:
				value = n.texts[value]
			}
			if slices.Contains(used, name) {
				fields.Names, fields.Values = append(fields.Names, name), append(fields.Values, value)
			}
		}
		if renamed := n.classes[text.Label]; renamed != "" {
			text.Label = renamed
		}
		text.ID, text.Group, text.Pair, text.Fields = n.texts[text.ID], n.speakers[text.Group], n.pairs[text.Pair], fields
	}
	return texts
}

func (n *pseudonyms) renameClasses(root *spec.Node) {
	eachValue(root, nil, func(_ []string, value *spec.Node) {
		if renamed := n.classes[value.Text()]; renamed != "" {
			value.SetText(renamed)
		}
	})
}

// copyInputs copies what the changed spec still names, with the new names in tables that have a row for each text.
func (p *packer) copyInputs(names *pseudonyms, base string) error {
	for _, in := range ownInputs(p.tree.Manifest.Inputs, p.spec) {
		if in.places == nil {
			continue
		}
		if slices.ContainsFunc(p.own, func(was *ownInput) bool { return was.Name == in.Name && slices.ContainsFunc(was.places, namesTexts) }) {
			return fmt.Errorf("%s holds a corpus with its names, and the spec reads more from it; keep the two apart", in.Name)
		}
		keyed := slices.Contains(in.places[0], "table") || slices.Contains(in.places[0], "predictions")
		err := input.Walk(filepath.Join(p.Base, in.Name), func(name, file string) error {
			data, err := os.ReadFile(file)
			if keyed && err == nil {
				data, err = names.renameRows(file)
			}
			if err != nil {
				return err
			}
			return create(filepath.Join(base, in.Name, name), data)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// renameRows renames the first column that holds nothing but the names of texts.
func (n *pseudonyms) renameRows(file string) ([]byte, error) {
	rows, err := delimited.Open(file, "")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var records [][]string
	for rows.Next() {
		records = append(records, slices.Clone(rows.Row().Cells))
	}
	for column := 0; rows.Err() == nil && len(records) > 0 && column < len(records[0]) && path.Ext(file) == ".csv"; column++ {
		unknown := func(record []string) bool { return len(record) != len(records[0]) || n.texts[record[column]] == "" }
		if slices.ContainsFunc(records[1:], unknown) {
			continue
		}
		t := table.New(records[0]...)
		for _, record := range records[1:] {
			record[column] = n.texts[record[column]]
			cells := make([]table.Cell, len(record))
			for i, text := range record {
				_, notNumber := strconv.ParseFloat(text, 64)
				cells[i] = table.Cell{Text: text, Number: notNumber == nil}
			}
			t.Rows = append(t.Rows, cells)
		}
		return t.CSV(), nil
	}
	return nil, fmt.Errorf("cannot replace the names in %s; save it as CSV, with a row for each text of the corpus and no others", file)
}

// remaining warns of the files in which a speaker's name still stands, as a word of the texts or of the spec.
func (n *pseudonyms) remaining(entries []entry) (notes []string) {
	if n == nil {
		return nil
	}
	var pairs, files []string
	for name := range n.speakers {
		if len(letters(name)) >= 4 {
			pairs = append(pairs, strings.ToLower(name), "")
		}
	}
	remover := strings.NewReplacer(pairs...)
	for _, e := range entries {
		if e.path == "" || !slices.Contains([]string{".csv", ".json", ".yaml", ".txt"}, path.Ext(e.name)) {
			continue
		}
		data, _ := os.ReadFile(e.path) // writing the archive reports what cannot be read
		if text := strings.ToLower(string(data)); len(remover.Replace(text)) < len(text) {
			files = append(files, e.name)
		}
	}
	if files == nil {
		return nil
	}
	return []string{"Words of the texts and of the spec are not replaced, and a speaker's name seems to stand in " + corpus.Some(files) + "."}
}
