// Package explorer makes local/explore.html, the page that leads from a feature to its lines.
//
// The page holds the texts themselves and searches them in the browser. It does not tokenise:
// each kind of symbol is a [Layer], stored with the symbols that were counted in it. [Corpus.Encode]
// does that costly part, once for each corpus. [Findings] gathers what the results say of features,
// and [Page] joins the two. None of them knows a kind of experiment or of symbol.
package explorer

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/isogloss/isogloss/pkg/results"
)

const (
	// File is the page's name in a tree.
	File = results.Local + "/explore.html"
	// Budget is the most bytes that all corpora together take of the page.
	Budget = 17_500_000
)

var (
	//go:embed page.html
	pageText string
	//go:embed page.css
	styleText string
	//go:embed search.js
	searchScript string
	//go:embed page.js
	pageScript string
)

// Page returns the page for some encoded parts. The style is what it shares with the report.
func Page(title, style string, parts ...string) []byte {
	before, after, _ := strings.Cut(pageText, "{{data}}")
	filled := strings.NewReplacer("{{title}}", html.EscapeString(title), "{{style}}", style+styleText, "{{script}}", searchScript+pageScript)
	pieces := [][]byte{[]byte(filled.Replace(before))}
	for _, part := range parts {
		pieces = append(pieces, []byte(part))
	}
	return bytes.Join(append(pieces, []byte(filled.Replace(after))), nil)
}

// element returns a value and the bytes that follow it as an element of the page. In base64
// nothing of the user's can be taken for markup.
func element(class string, value any, tail []byte) (string, error) {
	head, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	packed := []string{compress(head, gzip.BestSpeed)}
	if tail != nil {
		packed = append(packed, compress(tail, gzip.HuffmanOnly)) // running text repeats too little for more to pay
	}
	return fmt.Sprintf("<script type=\"text/plain\" class=%q>%s</script>\n", class, strings.Join(packed, " ")), nil
}

func compress(data []byte, level int) string {
	var out bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&out, level) // the levels are gzip's own
	_, _ = packer.Write(data)                     // a buffer takes every write
	_ = packer.Close()
	return base64.StdEncoding.EncodeToString(out.Bytes())
}
