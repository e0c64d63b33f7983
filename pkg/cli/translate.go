package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/internal/file/atomicfile"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/mt/engine"
	"github.com/isogloss/isogloss/internal/mt/parallel"
	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/internal/study/mtspec"
	"github.com/isogloss/isogloss/internal/text/register"
	"github.com/isogloss/isogloss/pkg/study"
)

// translateBlock lines are translated and printed at a time.
const translateBlock = 4096

type translateCall struct {
	choice                  mtspec.Choice
	from, to, encoding, out string
	expect, rulesName       string
	beams                   int
	yes                     bool

	program study.Program
	command *cobra.Command
	name    string
	// rules are nil unless a register is expected.
	rules             *register.Rules
	expected          register.Label
	translated, wrong int
}

func translateCommand(program study.Program) *cobra.Command {
	call := &translateCall{program: program}
	command := &cobra.Command{
		Use:   "translate FILE",
		Short: "Translate a text file, or fill in a PO or XLIFF file",
		Long: "Translate a text file, or - for standard input, and print one line for each of its lines.\n" +
			"A PO or XLIFF file is printed whole, with its untranslated units filled in and marked for review.\n\n" +
			"The model is a name on Hugging Face, a folder that transformers saved, or an adapted model's folder.\n" +
			"With a model adapted to a register, the segments that came out in the other one are listed.\n" +
			"ISOGLOSS_PYTHON names a Python with CTranslate2; ISOGLOSS_ENGINE names another engine.",
		Example: "  isogloss translate letters.txt --to fr\n" +
			"  isogloss translate fr.po --out fr.po --model results/formality/adaptation/local/models/fr-informal",
		Args: cobra.ExactArgs(1),
		RunE: call.run,
	}
	flags := command.Flags()
	flags.StringVar(&call.choice.Model, "model", "", "the model's `name` or folder (default the OPUS-MT model of the languages)")
	flags.StringVar(&call.from, "from", "", "the file's `language` (default the model's, or en)")
	flags.StringVar(&call.to, "to", "", "the `language` to translate into, where neither the model nor the file tells")
	flags.StringVar(&call.choice.Revision, "revision", "", "the model's branch, tag or `commit` on Hugging Face")
	flags.StringVar(&call.choice.Prefix, "prefix", "", "the `text` that the model expects before each sentence")
	flags.StringVar(&call.choice.BaseModel, "base-model", "", "the `folder` of an adapted model's base, if it was one")
	flags.IntVar(&call.beams, "beams", 1, "the width of the search; 1 is greedy")
	flags.StringVar(&call.encoding, "encoding", "", "the file's `encoding` (default the one it states, or UTF-8)")
	flags.StringVar(&call.out, "out", "", "the `file` to write once all is translated, which may be FILE itself (default standard output)")
	flags.StringVar(&call.expect, "expect", "", "the `register` to check for: formal or informal (default an adapted model's own)")
	flags.StringVar(&call.rulesName, "rules", register.DefaultRules, "the register `rules`: default, paper or a .yaml file")
	flags.BoolVar(&call.yes, "yes", false, "install what translation needs without asking")
	return command
}

func (c *translateCall) run(command *cobra.Command, args []string) error {
	if c.beams < 1 || c.beams > mtspec.MaxBeams {
		return wrongCall("--beams must be between 1 and %d", mtspec.MaxBeams)
	}
	c.command, c.name = command, args[0]
	write := c.translateLines
	if parallel.IsCatalogue(c.name) {
		write = c.fill
	}
	if c.out == "" {
		return write(command.OutOrStdout())
	}
	file, err := replacement(c.out)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := write(file); err != nil {
		return err
	}
	return file.Commit()
}

// replacement starts the file of --out. A file that is there keeps its permissions, and a link its target.
func replacement(path string) (*atomicfile.Pending, error) {
	if textfile.Unpacked(path) != path {
		return nil, wrongCall("--out does not compress; name a file without %s", filepath.Ext(path))
	}
	info, err := os.Stat(path)
	if err != nil {
		return atomicfile.Create(path, 0o666)
	} else if !info.Mode().IsRegular() {
		return nil, wrongCall("--out %s is no file; name one, or leave the flag out for standard output", path)
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return nil, err
	}
	file, err := atomicfile.Create(path, info.Mode().Perm())
	if err == nil {
		_ = file.Chmod(info.Mode().Perm()) // undoes the umask, where the disk allows it
	}
	return file, err
}

// withModel opens the model for some work, and afterwards sums up the check of the register.
func (c *translateCall) withModel(work func(*engine.Engine, engine.Model) error) error {
	if c.choice.Model == "" {
		if c.from = cmp.Or(c.from, "en"); c.to == "" {
			return wrongCall("give --model, or --to with a language such as fr")
		}
	}
	store, err := cache.Default()
	if err != nil {
		return err
	}
	translator := mtspec.NewEngine(c.command.Context(), store, c.command.ErrOrStderr(), mtspec.Permission{Yes: c.yes})
	defer translator.Close()
	model, err := c.choice.Open(c.command.Context(), translator, ".", c.from, c.to)
	if err != nil {
		return err
	}
	c.to = cmp.Or(c.to, model.Target)
	if err := c.loadRules(); err != nil {
		return err
	}
	if err = work(translator, model); err == nil && c.rules != nil {
		fmt.Fprintf(c.command.ErrOrStderr(), "%s: segments that should be %s and are not: %d\n", c.name, c.expected, c.wrong)
	}
	return err
}

func (c *translateCall) loadRules() (err error) {
	name := cmp.Or(c.expect, engine.RegisterOf(c.choice.Model))
	if name == "" {
		return nil
	}
	if c.expected, err = register.Parse(name); err != nil {
		return wrongCall("%v", err)
	}
	c.rules, err = mtspec.LoadRules(c.program.Configs, c.rulesName, c.to)
	switch {
	case err == nil:
	case c.expect == "" && c.rulesName == register.DefaultRules:
		fmt.Fprintf(c.command.ErrOrStderr(), "warning: the register goes unchecked without --rules: %v\n", err)
	default:
		return wrongCall("%v", err)
	}
	return nil
}

func (c *translateCall) warn(line int, text string) {
	fmt.Fprintf(c.command.ErrOrStderr(), "warning: %s:%d: %s\n", c.name, line, text)
}

// review tells what may be wrong with a translation.
func (c *translateCall) review(line int, source string, translation engine.Translation) {
	for _, note := range translation.Notes {
		c.warn(line, engine.Explain(note))
	}
	if c.rules == nil {
		return
	}
	var words []string
	for _, marker := range c.rules.Markers(source, translation.Text) {
		if marker.Register == c.expected.Opposite() {
			words = append(words, marker.Word)
		}
	}
	if len(words) > 0 {
		c.wrong++
		c.warn(line, fmt.Sprintf("not %s (%s): %q", c.expected, strings.Join(words, ", "), translation.Text))
	}
}

// translateLines takes the whole file first, so that a fault in its last line shows before hours of work.
func (c *translateCall) translateLines(out io.Writer) error {
	in, err := openText(c.command, c.name, c.encoding)
	if err != nil {
		return err
	}
	defer in.Close()
	lines, err := in.Lines()
	if len(lines) > 0 && err == nil {
		err = parallel.CheckLines(c.name, lines[0])
	}
	if err != nil {
		return err
	}
	return c.withModel(func(translator *engine.Engine, model engine.Model) error {
		for block := range slices.Chunk(lines, translateBlock) {
			translations, err := translator.Translate(c.command.Context(), model, block, c.beams)
			if err != nil {
				return err
			}
			for i, translation := range translations {
				c.translated++
				c.review(c.translated, block[i], translation)
				if _, err := fmt.Fprintln(out, translation.Text); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
