// Package sweep gathers what one experiment gave at every point of a grid of settings.
package sweep

import (
	"iter"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/filename"
	"github.com/isogloss/isogloss/pkg/results"
)

// Grid holds the swept keys, as paths, and the combinations of their values.
type Grid struct {
	Keys   []string
	Points []Point
	Titles results.Titles
}

// Point has a value for each key.
type Point struct {
	Values []string
	// Warnings are those of corpora that only this point reads.
	Warnings []string
}

// Cross combines each point with each value of a further key. A grid starts with one empty point.
func (g *Grid) Cross(key string, values []string) {
	var points []Point
	for _, point := range g.Points {
		for _, value := range values {
			points = append(points, Point{Values: append(slices.Clip(point.Values), value)})
		}
	}
	g.Keys, g.Points = append(g.Keys, key), points
}

// Step is two points that differ in one key only.
type Step struct{ From, To, Key int }

// Steps yields every such pair once.
func (g Grid) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for from, a := range g.Points {
			for to := from + 1; to < len(g.Points); to++ {
				step, differing := Step{From: from, To: to}, 0
				for key, value := range a.Values {
					if value != g.Points[to].Values[key] {
						step.Key, differing = key, differing+1
					}
				}
				if differing == 1 && !yield(step) {
					return
				}
			}
		}
	}
}

// name returns the shortest end of a key's path that no other key has.
func (g Grid) name(key int) string {
	parts := strings.Split(g.Keys[key], ".")
	for from := len(parts) - 1; from > 0; from-- {
		end := "." + strings.Join(parts[from:], ".")
		if !slices.ContainsFunc(g.Keys, func(other string) bool { return other != g.Keys[key] && strings.HasSuffix("."+other, end) }) {
			return end[1:]
		}
	}
	return g.Keys[key]
}

func (g Grid) settings(point int) []string {
	settings := make([]string, len(g.Keys))
	for key, value := range g.Points[point].Values {
		settings[key] = g.name(key) + " " + value
	}
	return settings
}

// Label names a point for readers, as in "top 100, tokens 500".
func (g Grid) Label(point int) string { return strings.Join(g.settings(point), ", ") }

// folders names the points for files, as in top-100+tokens-500.
func (g Grid) folders() (names []string) {
	taken, plain := filename.Folder{}, strings.NewReplacer(", ", "_", " ", "-", ".", "_", "[", "", "]", "")
	for point := range g.Points {
		parts := g.settings(point)
		for i, setting := range parts {
			parts[i] = results.Slug(plain.Replace(setting))
		}
		names = append(names, taken.Take(strings.Join(parts, "+")))
	}
	return names
}
