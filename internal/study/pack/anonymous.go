package pack

import (
	"cmp"
	"context"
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

	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/internal/file/atomicfile"
	"github.com/isogloss/isogloss/internal/file/checksum"
	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/lists"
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
	var people, classes []string
	for _, c := range ownCorpora(s) {
		texts, err := load(ctx, s, c)
		if err != nil {
			return request, nil, err
		}
		corpora[c.Name] = new(*texts)
		corpora[c.Name].Disputed, corpora[c.Name].Warnings = c.Disputed, nil
		if formats.RoleOf(p.spec.At("corpora").At(c.Name).At("label").Text()) == formats.PersonRole {
			people = append(people, c.Classes...)
		}
		classes = append(classes, c.Classes...)
	}
	names = newPseudonyms(corpora, people, fmt.Sprint(p.tree.Manifest.Inputs))
	if kept := slices.DeleteFunc(classes, func(class string) bool { return class == "" || names.classes[class] != "" }); len(kept) > 0 {
		p.index.Notes = append(p.index.Notes, "These classes keep their names: "+corpus.Some(kept)+".")
	}
	request = study.Request{Spec: filepath.Join(work, specName), Base: filepath.Join(work, baseFor(p.own))}
	var mentioned []string
	for _, part := range []string{"experiments", "features"} {
		eachValue(p.spec.At(part), nil, func(_ []string, value *spec.Node) { mentioned = append(mentioned, value.Text()) })
	}
	for name, texts := range corpora {
		texts.Texts = names.rename(texts.Texts, slices.Concat(mentioned, texts.Covariates))
		texts.Disputed = names.rename(texts.Disputed, nil)
		if kept := texts.Texts[0].Fields.Names; kept != nil {
			p.index.Notes = append(p.index.Notes, fmt.Sprintf("The study uses these fields of %s, which stay: %s.", name, strings.Join(kept, ", ")))
		}
		if err := p.save(name, texts, request.Base); err != nil {
			return request, nil, err
		}
	}
	names.renameClasses(p.spec)
	written, err := p.spec.Resolved()
	if err == nil {
		err = p.copyInputs(names, mentioned, request.Base)
	}
	if err != nil {
		return request, nil, err
	}
	return request, names, atomicfile.Write(request.Spec, written, 0o666)
}

func (p *packer) save(name string, texts *corpus.Corpus, base string) error {
	file, entry := "corpus-"+results.Slug(name)+".json", p.spec.At("corpora").At(name)
	entry.Retain(keptKeys)
	entry.Default("saved", file)
	data, err := json.Marshal(texts)
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(base, file), data, 0o666)
}

// newPseudonyms numbers names in an order that cannot be worked out from a list of them, without the secret.
func newPseudonyms(corpora map[string]*corpus.Corpus, people []string, secret string) *pseudonyms {
	n := &pseudonyms{map[string]string{}, map[string]string{}, map[string]string{}, map[string]string{}}
	labels := map[string]bool{}
	for _, class := range people {
		n.speakers[class], labels[class] = "", true
	}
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
			byHash[checksum.Bytes([]byte(secret+name))] = name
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

// person returns a speaker's new name, and any other value as it is. A number may be anything.
func (n *pseudonyms) person(value string) string {
	if n.speakers[value] != "" && hasLetters(value) {
		return n.speakers[value]
	}
	return value
}

// within renames the speakers among the levels of a stratum.
func (n *pseudonyms) within(stratum string) string {
	return strings.Join(lists.Map(strings.Split(stratum, " / "), n.person), " / ")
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
			case text.Pair:
				value = n.pairs[value]
			default:
				value = n.person(value)
			}
			if slices.Contains(used, name) {
				fields.Names, fields.Values = append(fields.Names, name), append(fields.Values, value)
			}
		}
		if text.Label = cmp.Or(n.classes[text.Label], text.Label); text.Labels != nil {
			text.Labels = slices.Clone(text.Labels)
			for k, label := range text.Labels {
				text.Labels[k] = n.person(label)
			}
			text.Label = strings.Join(text.Labels, ",")
		}
		text.Stratum = n.within(text.Stratum)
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
func (p *packer) copyInputs(names *pseudonyms, used []string, base string) error {
	for _, in := range ownInputs(p.tree.Manifest.Inputs, p.spec) {
		if in.places == nil {
			continue
		}
		if slices.ContainsFunc(p.own, func(was *ownInput) bool { return was.Name == in.Name && slices.ContainsFunc(was.places, namesTexts) }) {
			return fmt.Errorf("%s holds a corpus with its names, and the spec reads more from it; keep the two apart", in.Name)
		}
		keyed := slices.ContainsFunc(in.places, namesRows)
		err := input.Walk(filepath.Join(p.Base, in.Name), func(name, file string) error {
			data, err := os.ReadFile(file)
			if keyed && err == nil {
				data, err = names.renameRows(file, used)
			}
			if err != nil {
				return err
			}
			return atomicfile.Write(filepath.Join(base, in.Name, name), data, 0o666)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// renameRows renames the first column that holds nothing but the names of texts, and empties the words of unused ones.
func (n *pseudonyms) renameRows(file string, used []string) ([]byte, error) {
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
				if name := records[0][i]; notNumber != nil && i != column {
					text = n.person(text)
					if !strings.EqualFold(name, "predicted") && !slices.ContainsFunc(used, func(own string) bool { return strings.EqualFold(own, name) }) {
						text = ""
					}
				}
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
	notLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	parts := map[string]bool{} // people are called by their first or last name
	for name := range n.speakers {
		for _, part := range strings.FieldsFunc(strings.ToLower(name), notLetter) {
			parts[part] = len(part) >= 3 && part != "speaker"
		}
	}
	var files, found []string
	for _, e := range entries {
		if e.path == "" || !slices.Contains([]string{".csv", ".json", ".yaml", ".txt"}, path.Ext(e.name)) {
			continue
		}
		data, _ := os.ReadFile(e.path) // writing the archive reports what cannot be read
		for word := range strings.FieldsFuncSeq(strings.ToLower(string(data)), notLetter) {
			if parts[word] {
				files, found = append(files, e.name), append(found, word)
			}
		}
	}
	if files == nil {
		return nil
	}
	slices.Sort(found)
	return []string{fmt.Sprintf("Words of the texts and of the spec are not replaced, and speakers' names (%s) seem to stand in %s.",
		corpus.Some(slices.Compact(found)), corpus.Some(slices.Compact(files)))}
}
