package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/internal/corpus/tagger"
	"github.com/isogloss/isogloss/internal/file/atomicfile"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

type trainTaggerOptions struct {
	tagger.Settings
	out, encoding string
	dev           []string
	seed          int64
	format        *format
}

func trainTaggerCommand() *cobra.Command {
	var options trainTaggerOptions
	command := &cobra.Command{
		Use:   "train-tagger FILE.conllu...",
		Short: "Train a tagger on a Universal Dependencies treebank or other CoNLL-U",
		Args:  cobra.MinimumNArgs(1),
		RunE:  withEncodingFlag(options.run),
	}
	flags := command.Flags()
	flags.StringVar(&options.Language, "language", "", "the language's code, which the tagger keeps")
	flags.StringVar(&options.out, "out", "", "where to write the tagger (default: the first file's name with .tagger)")
	flags.StringArrayVar(&options.dev, "dev", nil, "a CoNLL-U file on which to measure the tagger; may be repeated")
	flags.StringVar(&options.encoding, "encoding", "", "the files' encoding, if it is not UTF-8")
	flags.IntVar(&options.Epochs, "epochs", tagger.DefaultEpochs, "passes over the files")
	flags.Int64Var(&options.seed, "seed", 1, "the seed of the sentences' order")
	options.format = formatFlag(command)
	return command
}

func (o *trainTaggerOptions) run(command *cobra.Command, paths []string) error {
	if o.Epochs < 1 {
		return wrongCall("--epochs is %d; give 1 or more", o.Epochs)
	}
	// All that can be wrong is found before training, which takes a while.
	out, err := o.createOutput(paths[0])
	if err != nil {
		return err
	}
	defer out.Discard()
	ctx := command.Context()
	all, err := lists.TryMap(slices.Concat(paths, o.dev), func(path string) ([]tagger.Example, error) {
		return tagger.ReadExamples(ctx, path, o.encoding)
	})
	if err != nil {
		return err
	}
	sources, dev := all[:len(paths)], all[len(paths):]
	fmt.Fprintf(command.ErrOrStderr(), "Training on %d sentences\n", len(slices.Concat(sources...)))
	model, err := tagger.Train(ctx, sources, o.Settings, seed.Stream(o.seed, "tagger"))
	if err != nil {
		return err
	}
	if err := model.Write(out); err != nil {
		return err
	}
	if err := out.Commit(); err != nil {
		return err
	}
	fmt.Fprintln(command.ErrOrStderr(), "Wrote", o.outputPath(paths[0]))
	return o.printAgreement(command, model, dev)
}

func (o *trainTaggerOptions) outputPath(firstInput string) string {
	name := strings.TrimSuffix(filepath.Base(firstInput), ".gz")
	return cmp.Or(o.out, strings.TrimSuffix(name, filepath.Ext(name))+".tagger")
}

// createOutput replaces nothing but a tagger that --out names.
func (o *trainTaggerOptions) createOutput(firstInput string) (*atomicfile.Pending, error) {
	path := o.outputPath(firstInput)
	if info, err := os.Stat(path); err == nil && (info.Size() > 0 || !info.Mode().IsRegular()) {
		if o.out == "" {
			return nil, wrongCall("%s exists; give it with --out to replace it, or give another name", path)
		}
		if !info.Mode().IsRegular() || !holdsTagger(path) {
			return nil, wrongCall("%s exists and is not a tagger; give another name with --out", path)
		}
	}
	out, err := atomicfile.Create(path, 0o666)
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	return out, nil
}

func holdsTagger(path string) bool {
	_, err := readTagger(path)
	return err == nil
}

func (o *trainTaggerOptions) printAgreement(command *cobra.Command, model *tagger.Tagger, dev [][]tagger.Example) error {
	if len(dev) == 0 {
		return nil
	}
	t := table.New("file", "words", "token_f1", "upos", "entity_f1", "entity_type_f1")
	for i, examples := range dev {
		a := model.Measure(examples)
		t.Add(o.dev[i], a.Words, table.Fixed(a.Tokens, 4), table.Fixed(a.UPOS, 4), table.Fixed(a.Entities, 4), table.Fixed(a.EntityTypes, 4))
	}
	return o.format.print(command, t)
}
