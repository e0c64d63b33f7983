package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/pkg/file/textfile"
	"github.com/isogloss/isogloss/pkg/mt/engine"
	"github.com/isogloss/isogloss/pkg/run/cache"
	"github.com/isogloss/isogloss/pkg/study/mtspec"
)

// translateBlock lines are translated and printed at a time.
const translateBlock = 4096

type translateCall struct {
	choice             mtspec.Choice
	from, to, encoding string
	beams              int
	yes                bool
}

func translateCommand() *cobra.Command {
	call := &translateCall{}
	command := &cobra.Command{
		Use:   "translate FILE",
		Short: "Translate a text file line by line with a base or adapted model",
		Long: "Translate a text file, or - for standard input, and print one line for each of its lines.\n\n" +
			"The model is a name on Hugging Face, a folder that transformers saved, or an adapted model's folder.\n" +
			"ISOGLOSS_PYTHON names a Python with PyTorch and transformers; ISOGLOSS_ENGINE names another engine.",
		Example: "  isogloss translate letters.txt --to fr\n" +
			"  isogloss translate letters.txt --model results/formality/adaptation/local/models/fr-informal",
		Args: cobra.ExactArgs(1),
		RunE: call.run,
	}
	flags := command.Flags()
	flags.StringVar(&call.choice.Model, "model", "", "the model's `name` or folder (default the OPUS-MT model of the languages)")
	flags.StringVar(&call.from, "from", "", "the file's `language` (default the model's, or en)")
	flags.StringVar(&call.to, "to", "", "the `language` to translate into, where the model does not tell")
	flags.StringVar(&call.choice.Revision, "revision", "", "the model's branch, tag or `commit` on Hugging Face")
	flags.StringVar(&call.choice.Prefix, "prefix", "", "the `text` that the model expects before each sentence")
	flags.StringVar(&call.choice.BaseModel, "base-model", "", "the `folder` of an adapted model's base, if it was one")
	flags.IntVar(&call.beams, "beams", 1, "the width of the search; 1 is greedy")
	flags.StringVar(&call.encoding, "encoding", "", "the file's `encoding` (default UTF-8)")
	flags.BoolVar(&call.yes, "yes", false, "install what translation needs without asking")
	return command
}

func (c *translateCall) run(command *cobra.Command, args []string) error {
	if c.choice.Model == "" && c.to == "" {
		return wrongCall("give --model, or --to with a language such as fr")
	}
	if c.beams < 1 || c.beams > mtspec.MaxBeams {
		return wrongCall("--beams must be between 1 and %d", mtspec.MaxBeams)
	}
	lines, err := c.read(command, args[0])
	if err != nil {
		return err
	}
	store, err := cache.Default()
	if err != nil {
		return err
	}
	translator := mtspec.NewEngine(command.Context(), store, command.ErrOrStderr(), mtspec.Permission{Yes: c.yes})
	defer translator.Close()
	model, err := c.open(command, translator)
	if err != nil {
		return err
	}
	return c.translate(command, translator, model, args[0], lines)
}

// read takes the whole file first, so that a fault in its last line shows before hours of work.
func (c *translateCall) read(command *cobra.Command, name string) ([]string, error) {
	if name != "-" {
		return textfile.ReadLines(name, c.encoding)
	}
	reader, err := textfile.NewReader(command.InOrStdin(), "standard input", c.encoding)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return reader.Lines()
}

func (c *translateCall) open(command *cobra.Command, translator *engine.Engine) (engine.Model, error) {
	if c.choice.Model == "" {
		c.from = cmp.Or(c.from, "en")
	}
	return c.choice.Open(command.Context(), translator, ".", c.from, c.to)
}

func (c *translateCall) translate(command *cobra.Command, translator *engine.Engine, model engine.Model, name string, lines []string) error {
	line := 0
	for block := range slices.Chunk(lines, translateBlock) {
		translations, err := translator.Translate(command.Context(), model, block, c.beams)
		if err != nil {
			return err
		}
		for _, translation := range translations {
			line++
			for _, note := range translation.Notes {
				fmt.Fprintf(command.ErrOrStderr(), "warning: %s:%d: %s\n", name, line, engine.Explain(note))
			}
			if _, err := fmt.Fprintln(command.OutOrStdout(), translation.Text); err != nil {
				return err
			}
		}
	}
	return nil
}
