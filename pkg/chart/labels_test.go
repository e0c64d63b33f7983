package chart

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// crowd returns named points in tight clusters, or all on one spot.
func crowd(n int, spread float64) (s Scatter, names []string) {
	random := seed.Stream(1, "crowd")
	s.Classes = make([]Points, 12)
	for i := range n {
		class := &s.Classes[i%12]
		names = append(names, fmt.Sprintf("Author%d_Novel%s%d", i%12, strings.Repeat("x", random.IntN(12)), i))
		class.Name, class.Labels = fmt.Sprint("Author", i%12), append(class.Labels, names[i])
		class.X = append(class.X, spread*(float64(i%12*7%5)+0.2*random.NormFloat64()))
		class.Y = append(class.Y, spread*(float64(i%12%3)+0.2*random.NormFloat64()))
	}
	return s, names
}

func TestNoLabelIsMissingOrCovered(t *testing.T) {
	for _, c := range []struct {
		points int
		spread float64
	}{{26, 1}, {100, 1}, {60, 0}} {
		s, names := crowd(c.points, c.spread)
		page, err := newPage(s)
		if err != nil {
			t.Fatal(err)
		}
		var tags []tag
		page.figure.(*plane).marks = func(_ pen, v view) { tags = placeTags(s.tags(v.at), nil, v.area) }
		if err := page.draw(); err != nil || len(tags) != c.points {
			t.Fatal(len(tags), err)
		}
		for i, one := range tags {
			if slices.ContainsFunc(tags[:i], func(other tag) bool { return other.box.overlaps(one.box) }) {
				t.Errorf("%v: %s covers another label", c, one.text)
			}
		}
		svg, _ := SVG(s)
		shown := texts(t, svg)
		if missing := slices.DeleteFunc(names, func(name string) bool { return slices.Contains(shown, name) }); len(missing) > 0 {
			t.Errorf("%v: %q are missing", c, missing)
		}
		if *galleryDir != "" {
			picture, _, _ := Render(s)
			saveForViewing(t, fmt.Sprintf("crowd-%d-%v.png", c.points, c.spread), picture)
		}
	}
}
