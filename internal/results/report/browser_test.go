package report

import (
	"encoding/json"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/internal/testenv"
)

// probe shows the page as wide as a phone, and puts what it finds in its own title.
const probe = `<!DOCTYPE html><meta charset="utf-8"><title></title><script>
function look(frame) {
  const page = frame.contentDocument, root = page.documentElement, fold = page.querySelector("figure.fold");
  const folded = fold.offsetHeight;
  fold.querySelector("label").click();
  document.title = JSON.stringify({
    Title: page.title,
    Cell: page.querySelector("#in-scores td").textContent,
    Drawn: [...page.images].filter(image => image.naturalWidth > 0).length,
    Fetched: page.querySelectorAll("script, link, iframe, [src]:not([src^='data:'])").length,
    DeadLinks: [...page.querySelectorAll("[href^='#']")].filter(a => !page.getElementById(decodeURIComponent(a.hash.slice(1)))).length,
    Overflow: root.scrollWidth - root.clientWidth,
    ImagesFit: [...page.images].every(image => image.width <= root.clientWidth && image.width >= image.naturalWidth * 0.78),
    RowNames: (scroll => {
      const name = scroll.querySelector("td"), left = name.getBoundingClientRect().left;
      scroll.scrollLeft = 999;
      return scroll.scrollLeft > 0 && name.getBoundingClientRect().left == left ? name.dataset.more : "out of view";
    })(page.querySelector("#in-scores .scroll")),
    ClaimGap: (range => (range.selectNodeContents(page.querySelector(".claims b")),
      page.querySelector(".claims div").getBoundingClientRect().left - range.getBoundingClientRect().right >= 8))(page.createRange()),
    Unfolds: fold.offsetHeight > 3 * folded,
  });
}
</script><iframe width="360" onload="look(this)" srcdoc="PAGE"></iframe>`

func TestInChromium(t *testing.T) {
	type findings struct {
		Title, Cell, RowNames               string
		Drawn, Fetched, DeadLinks, Overflow int
		Unfolds, ImagesFit, ClaimGap        bool
	}
	chromium, dir := testenv.Program(t, "chromium"), t.TempDir()
	file := filepath.Join(dir, "probe.html")
	must(0, os.WriteFile(file, []byte(strings.Replace(probe, "PAGE", html.EscapeString(string(must(rendered(labelled(awkward))))), 1)), 0o666))
	// A container has no sandbox to offer, and no name may resolve.
	dom := must(exec.CommandContext(t.Context(), chromium, "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
		"--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+filepath.Join(dir, "profile"), "--dump-dom", "file://"+file).Output())
	_, title, _ := strings.Cut(string(dom), "<title>")
	title, _, _ = strings.Cut(title, "</title>")
	var got findings
	if err := json.Unmarshal([]byte(html.UnescapeString(title)), &got); err != nil {
		t.Fatalf("the probe found %q: %v", title, err)
	}
	if difference := cmp.Diff(findings{Title: awkward, Cell: awkward, RowNames: " · " + awkward, Drawn: 1, Unfolds: true, ImagesFit: true, ClaimGap: true}, got); difference != "" {
		t.Error(difference)
	}
}
