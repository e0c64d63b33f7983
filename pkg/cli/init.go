package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/internal/cli/starter"
	"github.com/isogloss/isogloss/internal/corpus/files"
	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/pkg/study"
)

type initCall struct {
	program  study.Program
	options  files.Options
	out      string
	header   bool
	metadata files.Metadata
	disputed []string
}

func initCommand(program study.Program) *cobra.Command {
	call := &initCall{program: program}
	command := &cobra.Command{
		Use:   "init PATH...",
		Short: "Write a starter spec for a folder or table of texts",
		Long: "Look at a folder or table of texts, say what it holds, and write a commented spec that runs.\n\n" +
			"Columns, labels and the language are guessed; the flags overrule a guess.",
		Args: cobra.MinimumNArgs(1),
		RunE: call.run,
	}
	flags, o := command.Flags(), &call.options
	flags.StringVar(&call.out, "out", "", "the `file` to write, which must be new (default <name>.yaml)")
	flags.StringVar(&o.Language, "language", "", "the texts' language, as a `code` such as en")
	flags.StringVar(&o.Encoding, "encoding", "", "the `name` of the files' encoding (default UTF-8)")
	flags.StringVar(&o.Text, "text", "", "the `column` of texts, by name or by number from 1")
	flags.StringVar(&o.Label, "label", "", "the `column` or field of the classes to compare, or none")
	flags.StringVar(&o.Group, "group", "", "the `column` or field of authors, speakers or books, or none")
	flags.StringVar(&o.Number, "number", "", "the `column` or field of years, dates or other numbers")
	flags.StringSliceVar(&o.Place, "place", nil, "the `columns` of latitude and longitude, such as lat,lon")
	flags.StringVar(&o.Pair, "pair", "", "the `column` that the versions of one item share, or line")
	flags.StringVar(&o.NameEncoding, "name-encoding", "", "the `name` of the encoding of a zip archive's file names")
	flags.StringVar(&o.Unit, "unit", "", "`line` if each line of a plain text file is a text")
	flags.StringVar(&o.Format, "read-as", "", "the files' `format`, if their names do not tell: "+strings.Join(formats.Names(), ", "))
	flags.StringVar(&o.Separator, "separator", "", "the `character` between a table's cells, or tab")
	flags.StringVar(&o.Sheet, "sheet", "", "the `name` of a workbook's sheet")
	flags.StringVar(&call.metadata.Path, "metadata", "", "a `table` with a row for each text")
	flags.StringVar(&call.metadata.Encoding, "metadata-encoding", "", "the `name` of that table's encoding (default UTF-8)")
	flags.StringVar(&call.metadata.Key, "metadata-key", "", "the `column` of that table that names the texts")
	flags.StringVar(&call.metadata.Sheet, "metadata-sheet", "", "the `name` of that table's sheet")
	flags.StringArrayVar(&call.disputed, "disputed", nil, "a file or `folder` of unlabelled texts to attribute")
	flags.BoolVar(&call.header, "header", false, "whether the table has a header: --header or --header=false")
	return command
}

func (c *initCall) run(command *cobra.Command, args []string) error {
	if command.Flags().Changed("header") {
		c.options.Header = &c.header
	}
	if c.metadata.Path != "" {
		c.options.Metadata = []*files.Metadata{&c.metadata}
	}
	for _, path := range c.disputed {
		c.options.Disputed = append(c.options.Disputed, files.Root{Path: path})
	}
	if !slices.Contains([]string{"", "file", "line"}, c.options.Unit) {
		return wrongCall("--unit must be file or line")
	}
	if c.options.Format != "" && !slices.Contains(formats.Names(), c.options.Format) {
		return wrongCall("--read-as must be one of %s", strings.Join(formats.Names(), ", "))
	}
	if len(c.options.Place) > 2 {
		return wrongCall("--place takes two columns, such as lat,lon, or one that holds both")
	}
	draft, err := starter.Look(c.program.Configs, c.options, args...)
	if err != nil {
		return wrongCall("%v%s", err, flagForKey(err))
	}
	fmt.Fprint(command.OutOrStdout(), draft.Report())
	if err := draft.Check(); err != nil {
		return wrongCall("%v", err)
	}
	out := cmp.Or(c.out, draft.Name+".yaml")
	if err := os.MkdirAll(filepath.Dir(out), 0o777); err != nil {
		return err
	}
	text, err := draft.Spec(filepath.Dir(out))
	if err != nil {
		return wrongCall("%v", err)
	}
	if err := writeNew(out, text); err != nil {
		return err
	}
	_, err = fmt.Fprintf(command.OutOrStdout(), "\nWrote %s. Read it, then: isogloss run %s\n", out, shellWord(out))
	return err
}

// flagForKey names the flag that stands for the spec's key which an error advises.
func flagForKey(err error) string {
	for _, key := range [][2]string{
		{"name-encoding", "--name-encoding"},
		{"encoding", "--encoding, or --metadata-encoding for that table"},
		{"sheet", "--sheet, or --metadata-sheet for that table"},
		{"key", "--metadata-key"},
		{"format", "--read-as"},
		{"text", "--text, --label and --group"},
	} {
		if strings.Contains(err.Error(), "`"+key[0]+"`") {
			return " (for init, " + key[1] + ")"
		}
	}
	return ""
}

// writeNew never replaces a file: the user may have edited an earlier spec.
func writeNew(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return wrongCall("%s exists already; remove it, or name another file with --out", path)
	} else if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		os.Remove(path)
	}
	return err
}

var plainShellWord = regexp.MustCompile(`^[\pL\pN./_][\pL\pM\pN./_-]*$`)

// shellWord quotes a path for a command that the user may copy.
func shellWord(path string) string {
	if plainShellWord.MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
