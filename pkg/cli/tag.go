package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/internal/corpus/conllu"
	"github.com/isogloss/isogloss/internal/corpus/tagger"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

type tagOptions struct {
	language, tagger, encoding string
	lines                      bool
}

func tagCommand() *cobra.Command {
	var options tagOptions
	command := &cobra.Command{
		Use:   "tag FILE --language L",
		Short: "Label words with parts of speech and entities, as CoNLL-U",
		Long: "Label words with parts of speech and entities, and print them as CoNLL-U.\n\n" +
			"Text is split into sentences and tokens. CoNLL-U keeps its tokens and gets new labels.\n" +
			"FILE may be - for standard input.\n\n" +
			"The built-in taggers learned from the Universal Dependencies treebanks English EWT (CC BY-SA 4.0)\n" +
			"and French Sequoia (LGPL-LR), whose terms go with them.",
		Args: cobra.ExactArgs(1),
		RunE: withEncodingFlag(options.run),
	}
	flags := command.Flags()
	flags.StringVar(&options.language, "language", "", "the text's language; taggers for en and fr are built in")
	flags.StringVar(&options.tagger, "tagger", "", "a file made by train-tagger, to use in place of a built-in tagger")
	flags.StringVar(&options.encoding, "encoding", "", "the file's encoding, if it is not UTF-8")
	flags.BoolVar(&options.lines, "lines", false, "take each line of text as one sentence")
	return command
}

func (o *tagOptions) run(command *cobra.Command, args []string) error {
	path := args[0]
	if err := textfile.CheckEncoding(o.encoding); err != nil {
		return wrongCall("--encoding: %v", err)
	}
	model, err := o.load()
	if err := cmp.Or(err, checkFiles(path)); err != nil {
		return err
	}
	in, err := openText(command, path, o.encoding)
	if err != nil {
		return err
	}
	defer in.Close()
	ctx, out := command.Context(), bufio.NewWriter(command.OutOrStdout())
	if textfile.Ext(path) == ".conllu" || conlluStart.Match(in.Start()) {
		err = conllu.Read(in, func(sentence conllu.Sentence) error {
			model.Relabel(&sentence)
			return errors.Join(conllu.Write(out, sentence), ctx.Err())
		})
	} else {
		t := textTagging{ctx: ctx, model: model, language: cmp.Or(o.language, model.Language()), in: in, out: out}
		err = t.annotate(o.lines)
	}
	return errors.Join(err, out.Flush())
}

// conlluStart matches comments and then the first row of a sentence.
var conlluStart = regexp.MustCompile(`^(\s*#[^\r\n]*[\r\n])*\s*[01]([-.]\d+)?(\t[^\t\n]*){9}`)

func (o *tagOptions) load() (*tagger.Tagger, error) {
	if o.tagger == "" {
		if o.language == "" {
			return nil, wrongCall("give the language with --language en or --language fr, or a trained tagger with --tagger FILE")
		}
		model, err := tagger.Builtin(o.language)
		if err != nil {
			return nil, wrongCall("%v", err)
		}
		return model, nil
	}
	model, err := readTagger(o.tagger)
	if err == nil && o.language != "" && !model.Serves(o.language) {
		return nil, wrongCall("%s was trained for %s, but --language is %s", o.tagger, model.Language(), o.language)
	}
	return model, err
}

func readTagger(path string) (*tagger.Tagger, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	model, err := tagger.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return model, nil
}

// openText takes - for standard input.
func openText(command *cobra.Command, path, encoding string) (*textfile.Reader, error) {
	if path == "-" {
		return textfile.NewReader(command.InOrStdin(), "standard input", encoding)
	}
	return textfile.Open(path, encoding)
}
