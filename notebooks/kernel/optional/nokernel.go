//go:build nokernel

package optional

import (
	"errors"

	"github.com/spf13/cobra"
)

// Commands returns stand-ins that say why there is no kernel.
func Commands() (commands []*cobra.Command) {
	for _, name := range []string{"kernel", "notebook"} {
		commands = append(commands, &cobra.Command{
			Use: name, Hidden: true, DisableFlagParsing: true,
			RunE: func(*cobra.Command, []string) error {
				return errors.New("this program was built with -tags nokernel; for notebooks, build it without")
			},
		})
	}
	return commands
}
