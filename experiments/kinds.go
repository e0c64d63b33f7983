// Package experiments lists the kinds of experiment, each of which is a package beneath it.
package experiments

import (
	"embed"
	"io/fs"

	"github.com/isogloss/isogloss/experiments/adapt"
	"github.com/isogloss/isogloss/experiments/atlas"
	"github.com/isogloss/isogloss/experiments/attribute"
	"github.com/isogloss/isogloss/experiments/classify"
	"github.com/isogloss/isogloss/experiments/cluster"
	"github.com/isogloss/isogloss/experiments/compare"
	"github.com/isogloss/isogloss/experiments/describe"
	"github.com/isogloss/isogloss/experiments/keyness"
	"github.com/isogloss/isogloss/experiments/pipeline"
	"github.com/isogloss/isogloss/experiments/ratings"
	"github.com/isogloss/isogloss/experiments/registersets"
	"github.com/isogloss/isogloss/experiments/score"
	"github.com/isogloss/isogloss/experiments/usage"
	"github.com/isogloss/isogloss/internal"
	"github.com/isogloss/isogloss/pkg"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/source"
)

func kinds() []study.Kind {
	return []study.Kind{
		classify.Kind(),
		atlas.Kind(),
		{Name: "cluster", Plan: cluster.Plan},
		{Name: "attribute", Plan: attribute.Plan, Predict: attribute.Predict},
		{Name: "compare", Plan: compare.Plan},
		{Name: "describe", Plan: describe.Plan},
		{Name: "register-sets", Plan: registersets.Plan},
		{Name: "score", Plan: score.Plan},
		{Name: "ratings", Plan: ratings.Plan},
		{Name: "adapt", Plan: adapt.Plan},
		{Name: "usage", Plan: usage.Plan},
		{Name: "keyness", Plan: keyness.Plan},
		{Name: "pipeline", Plan: pipeline.Plan},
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
