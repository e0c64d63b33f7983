// Command isogloss runs reproducible experiments on language varieties.
package main

import (
	"os"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments"
	"github.com/isogloss/isogloss/notebooks/kernel/command"
	"github.com/isogloss/isogloss/pkg/cli"
)

func main() {
	os.Exit(cli.Main(experiments.Program(configs.Files), command.Kernel(), command.Notebook()))
}
