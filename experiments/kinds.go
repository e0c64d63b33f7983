// Package experiments lists the kinds of experiment, each of which is a package beneath it.
package experiments

import (
	"embed"
	"io/fs"

	"github.com/isogloss/isogloss/experiments/describe"
	"github.com/isogloss/isogloss/pkg"
	"github.com/isogloss/isogloss/pkg/schedule"
	"github.com/isogloss/isogloss/pkg/study"
)

func kinds() []study.Kind {
	return []study.Kind{
		{Name: "describe", Plan: describe.Plan},
	}
}

//go:embed */*.go
var source embed.FS

// Program returns every kind, with the shipped specs and the source for cache keys.
func Program(configs fs.FS) study.Program {
	const module = "github.com/isogloss/isogloss"
	code := schedule.Code{module + "/pkg": pkg.Source, module + "/experiments": source}
	return study.Program{Configs: configs, Kinds: kinds(), Code: code}
}
