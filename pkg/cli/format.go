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
	return t.Print(command.OutOrStdout(), table.Format(*f))
}

// stream starts a table of any length on the command's standard output.
func (f *format) stream(command *cobra.Command, columns []string, widths []int) *table.Stream {
	return table.NewStream(command.OutOrStdout(), table.Format(*f), columns, widths)
}
