package docs_test

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// anchors returns the names that GitHub gives a page's headings.
func anchors(page string) (names []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(fenced.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}

func TestLinksLeadSomewhere(t *testing.T) {
	readme := read(t, "../README.md")
	for _, name := range append(pages(), "../CHANGELOG.md") {
		if filepath.Base(name) != "README.md" && !strings.Contains(readme, filepath.ToSlash(filepath.Clean("docs/"+name))+")") {
			t.Errorf("the README does not list %s", name)
		}
		for _, link := range regexp.MustCompile(`\]\(([\w./-]*)#?([\w-]*)\)`).FindAllStringSubmatch(fenced.ReplaceAllString(read(t, name), ""), -1) {
			target := filepath.Join(filepath.Dir(name), cmp.Or(link[1], filepath.Base(name)))
			if _, err := os.Stat(target); err != nil || link[2] != "" && !slices.Contains(anchors(read(t, target)), link[2]) {
				t.Errorf("%s links to %s#%s", name, link[1], link[2])
			}
		}
	}
}
