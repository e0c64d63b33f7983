// Command isogloss runs reproducible experiments on language varieties.
package main

import (
	"os"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments"
	"github.com/isogloss/isogloss/notebooks/kernel/optional"
	"github.com/isogloss/isogloss/pkg/cli"
)

func main() {
	os.Exit(cli.Main(experiments.Program(configs.Files), optional.Commands()...))
}
