// Package symbols lists the compiled packages that cells may import, besides the
// standard library. Its other files are generated: run "go generate" here after
// changing the API of package lab or chart.
package symbols

import "reflect"

//go:generate go run github.com/traefik/yaegi/cmd/yaegi extract github.com/isogloss/isogloss/notebooks/lab
//go:generate go run github.com/traefik/yaegi/cmd/yaegi extract github.com/isogloss/isogloss/pkg/chart
//go:generate go run github.com/traefik/yaegi/cmd/yaegi extract gonum.org/v1/gonum/stat gonum.org/v1/gonum/stat/distuv gonum.org/v1/gonum/floats
//go:generate go run github.com/traefik/yaegi/cmd/yaegi extract gonum.org/v1/plot gonum.org/v1/plot/plotter gonum.org/v1/plot/plotutil gonum.org/v1/plot/vg gonum.org/v1/plot/vg/draw

// Symbols maps "import/path/name" to a package's exported names. The generated
// files fill it when the program starts.
var Symbols = map[string]map[string]reflect.Value{}
