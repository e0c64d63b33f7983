package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/table"
)

// format is the value of --format.
type format string

// formatFlag gives a command the flag --format.
func formatFlag(command *cobra.Command) *format {
	f := format("text")
	command.Flags().Var(&f, "format", "how to print the table: text, csv or json")
	return &f
}

func (f *format) String() string { return string(*f) }

func (f *format) Type() string { return "format" }

func (f *format) Set(value string) error {
	if value != "text" && value != "csv" && value != "json" {
		return errors.New(spec.Unknown("format", value, []string{"text", "csv", "json"}))
	}
	*f = format(value)
	return nil
}

// print writes a table to the command's standard output.
func (f *format) print(command *cobra.Command, t *table.Table) error {
	render := map[format]func() []byte{"text": t.Text, "csv": t.CSV, "json": t.JSON}[*f]
	_, err := command.OutOrStdout().Write(render())
	return err
}
