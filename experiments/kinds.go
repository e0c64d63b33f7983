// Package experiments lists the kinds of experiment, each of which is a package beneath it.
package experiments

import (
	"embed"
	"io/fs"
	"os"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments/adapt"
	"github.com/isogloss/isogloss/experiments/atlas"
	"github.com/isogloss/isogloss/experiments/attribute"
	"github.com/isogloss/isogloss/experiments/classify"
	"github.com/isogloss/isogloss/experiments/cluster"
	"github.com/isogloss/isogloss/experiments/compare"
	"github.com/isogloss/isogloss/experiments/describe"
	"github.com/isogloss/isogloss/experiments/keyness"
	"github.com/isogloss/isogloss/experiments/locate"
	"github.com/isogloss/isogloss/experiments/pipeline"
	"github.com/isogloss/isogloss/experiments/ratings"
	"github.com/isogloss/isogloss/experiments/registersets"
	"github.com/isogloss/isogloss/experiments/regress"
	"github.com/isogloss/isogloss/experiments/score"
	"github.com/isogloss/isogloss/experiments/trend"
	"github.com/isogloss/isogloss/experiments/usage"
	"github.com/isogloss/isogloss/internal"
	"github.com/isogloss/isogloss/pkg"
	"github.com/isogloss/isogloss/pkg/cli"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/source"
)

func kinds() []study.Kind {
	return []study.Kind{
		classify.Kind(),
		regress.Kind(),
		trend.Kind(),
		atlas.Kind(),
		locate.Kind(),
		cluster.Kind(),
		attribute.Kind(),
		compare.Kind(),
		describe.Kind(),
		registersets.Kind(),
		score.Kind(),
		ratings.Kind(),
		adapt.Kind(),
		usage.Kind(),
		keyness.Kind(),
		pipeline.Kind(),
	}
}

//go:embed */*.go
var kindsSource embed.FS

// Program returns every kind, with the shipped specs and the source for cache keys.
func Program(configs fs.FS) study.Program {
	const module = "github.com/isogloss/isogloss"
	code := schedule.Code{Drawing: module + "/pkg/chart", Source: map[string]fs.FS{
		module + "/pkg": pkg.Source, module + "/internal": internal.Source, module + "/experiments": kindsSource}}
	return study.Program{Configs: configs, Kinds: kinds(), Models: model.Kinds(), Sources: source.Sources(), Code: code}
}

// Main runs the command line with the kinds, models, sources and symbols of a program beside the built-in ones, and exits.
func Main(added study.Program) {
	program := Program(configs.Files)
	program.Kinds, program.Models = append(program.Kinds, added.Kinds...), append(program.Models, added.Models...)
	program.Sources, program.Symbols = append(program.Sources, added.Sources...), added.Symbols
	os.Exit(cli.Main(program))
}
