package cli

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/pkg/study"
)

func schemaCommand(program study.Program) *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of a spec, for editors",
		Long: "Print the JSON Schema of a spec, with which an editor completes and checks one.\n\n" +
			"Save it as schema.json beside your spec, and start the spec with the line\n" +
			"  # yaml-language-server: $schema=schema.json",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			schema, err := program.Schema(command.Context())
			if err != nil {
				return err
			}
			out := json.NewEncoder(command.OutOrStdout())
			out.SetIndent("", " ")
			return out.Encode(schema)
		},
	}
}
