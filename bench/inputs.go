package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/dialects"
	"github.com/isogloss/isogloss/internal/corpus/tagger"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// readEnglish returns the dialect corpus's English documents.
func readEnglish(data string) ([]corpus.Text, error) {
	files, root := map[string]string{}, os.DirFS(filepath.Join(data, "dialects"))
	for _, name := range dialects.Files("en") {
		err := fs.WalkDir(root, name, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := fs.ReadFile(root, name)
			files[name] = string(content)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	english, err := dialects.Parse(files, "en", 0)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(english.Texts, func(t corpus.Text) bool { return t.Part == corpus.Spare }), nil
}

// fromEnglish returns a step that writes a file made of those documents. Its arguments
// are the data folder, the file and any for convert.
func fromEnglish(convert func(texts []corpus.Text, args []string) ([]byte, error)) step {
	return func(args []string) error {
		texts, err := readEnglish(args[0])
		if err != nil {
			return err
		}
		data, err := convert(texts, args[2:])
		return cmp.Or(err, os.WriteFile(args[1], data, 0o666), answer{}.print())
	}
}

// tagged gives a document a line, with our tagger's labels.
func tagged(texts []corpus.Text, _ []string) ([]byte, error) {
	model, err := tagger.Builtin("en")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	for _, text := range texts {
		var tags, masked []string
		for _, sentence := range text.Sentences {
			labels := model.Tag(sentence)
			words := slices.Clone(labels.Tokens)
			for i, entity := range labels.Entities {
				words[i] = cmp.Or(entity, strings.ToLower(words[i]))
			}
			tags, masked = append(tags, strings.Join(labels.UPOS, " ")), append(masked, strings.Join(words, " "))
		}
		err = cmp.Or(err, json.NewEncoder(&out).Encode(map[string]any{"label": text.Label, "test": text.Part == corpus.Test,
			"text": strings.Join(text.Sentences, " "), "tags": strings.Join(tags, " SNTSEP "), "masked": strings.Join(masked, " SNTSEP ")}))
	}
	return out.Bytes(), err
}

// sentences gives England's words, a sentence a line.
func sentences(texts []corpus.Text, _ []string) (out []byte, _ error) {
	tokenizer := token.For("en")
	for _, text := range texts {
		for _, sentence := range text.Sentences {
			if text.Label == "England" {
				out = append(append(out, strings.Join(tokenizer.Words(sentence), " ")...), '\n')
			}
		}
	}
	return out, nil
}
