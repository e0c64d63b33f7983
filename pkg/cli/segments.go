package cli

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/mt/parallel"
	"github.com/isogloss/isogloss/internal/study/mtspec"
	"github.com/isogloss/isogloss/internal/text/register"
)

// translationFlags are those that the commands register and score share.
type translationFlags struct {
	// text holds how to read a file, and no path.
	text                  parallel.Text
	source, rules, expect string
}

func (f *translationFlags) add(command *cobra.Command, languageUse, expectUse string) {
	flags := command.Flags()
	flags.StringVar(&f.text.TargetLanguage, "language", "", languageUse)
	flags.StringVar(&f.expect, "expect", "", expectUse)
	flags.StringVar(&f.source, "source", "", "the English `file` that was translated, line for line; Spanish and German rules use it")
	flags.StringVar(&f.rules, "rules", register.DefaultRules, "the register `rules`: default, paper or a .yaml file")
	flags.StringVar(&f.text.SourceLanguage, "source-language", "", "the source's `language` in a file that has several")
	flags.StringSliceVar(&f.text.Columns, "columns", nil, "a table's `source,target` columns, by name or number")
	flags.StringVar(&f.text.Member, "member", "", "the `file` to read in a zip archive")
	flags.StringVar(&f.text.Encoding, "encoding", "", "the files' `encoding`, such as windows-1252 (default UTF-8)")
}

// check returns the register of --expect, or "".
func (f *translationFlags) check(paths ...string) (register.Label, error) {
	if err := checkFiles(append(paths, f.source)...); err != nil {
		return "", err
	}
	if err := textfile.CheckEncoding(f.text.Encoding); err != nil {
		return "", wrongCall("--encoding: %v", err)
	}
	if f.text.Columns != nil && len(f.text.Columns) != 2 {
		return "", wrongCall("--columns takes the source's and the target's, as in --columns 1,2")
	}
	if f.expect == "" {
		return "", nil
	}
	expected, err := register.Parse(f.expect)
	if err != nil {
		return "", wrongCall("--expect: %v", err)
	}
	return expected, nil
}

func (f *translationFlags) loadRules(configs fs.FS) (*register.Rules, error) {
	rules, err := mtspec.LoadRules(configs, f.rules, f.text.TargetLanguage)
	if err != nil {
		return nil, wrongCall("%v", err)
	}
	return rules, nil
}

// checkSource refuses rules that would be blind to a register for want of the source.
func checkSource(rules *register.Rules, hasSource bool) error {
	if !hasSource && rules.NeedSource() {
		return wrongCall("these rules need the English text; give it with --source FILE")
	}
	return nil
}

func (f *translationFlags) holdsPairs(path string) bool {
	return path != "-" && (parallel.HoldsPairs(path) || f.text.Columns != nil)
}

// textAt names a file of pairs, or a file of lines with the lines of its source, if any.
func (f *translationFlags) textAt(command *cobra.Command, path, source string) parallel.Text {
	text := f.text
	switch {
	case f.holdsPairs(path):
		text.Path = path
	case path == "-":
		text.Source, text.Stream = source, command.InOrStdin()
	default:
		text.Source, text.Target = source, path
	}
	return text
}

// checkFiles passes over empty paths.
func checkFiles(paths ...string) error {
	for i, path := range paths {
		info, err := os.Stat(path)
		switch extension := textfile.Ext(path); {
		case path == "-" && slices.Contains(paths[:i], path):
			return wrongCall("standard input can stand for one file only; name the others")
		case path == "" || path == "-":
		case errors.Is(err, fs.ErrNotExist):
			return wrongCall("there is no file %s", path)
		case err == nil && info.IsDir():
			return wrongCall("%s is a folder; name a file", path)
		case (extension == ".mo" || extension == ".gmo") && err == nil:
			return wrongCall("%s is a compiled catalogue; give its .po file, or make one with msgunfmt", path)
		case parallel.CheckLines(path, "") != nil:
			return wrongCall("%v", parallel.CheckLines(path, ""))
		}
	}
	return nil
}

// withEncodingFlag has a command's errors name its flag, where a spec's would name a key.
func withEncodingFlag(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		err := run(command, args)
		if errors.Is(err, textfile.ErrEncoding) {
			return errors.New(strings.Replace(err.Error(), "the `encoding` key", "--encoding", 1))
		}
		return err
	}
}
