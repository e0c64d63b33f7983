package docs_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

// bomb is a megabyte of rows, seventy times over.
func bomb(to io.Writer) {
	rows := bytes.Repeat([]byte("A\t"+strings.Repeat("a", 1021)+"\n"), 1024)
	_, _ = io.WriteString(to, "label\ttext\n")
	for range 70 {
		_, _ = to.Write(rows)
	}
}

func gzipBomb() string {
	var packed strings.Builder
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	bomb(packer)
	_ = packer.Close()
	return packed.String()
}

func zipBomb() string {
	var packed strings.Builder
	packer := zip.NewWriter(&packed)
	member, _ := packer.Create("pairs.tsv")
	bomb(member)
	_ = packer.Close()
	return packed.String()
}

// numbered fills a format with 1 and 0, 2 and 1, and so on.
func numbered(format string, count int) (text string) {
	for i := range count {
		text += fmt.Sprintf(format, i+1, i)
	}
	return text
}

func TestInputPastALimitIsRefused(t *testing.T) {
	const classify = "features: {w: {of: words, top: 9}}\nexperiments: {e: {kind: classify}}\n"
	repeat := strings.Repeat
	for name, c := range map[string]struct {
		file, content, command, want string
	}{
		"spec size":    {"s.yaml", repeat("#\n", 1<<20), "run s.yaml", "1 MiB"},
		"YAML nesting": {"s.yaml", "a: " + repeat("[", 33) + repeat("]", 33), "run s.yaml", "32 deep"},
		"YAML aliases": {"s.yaml", "a0: &a0 [x]\n" + numbered("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", 25), "run s.yaml", "100000 values"},
		"grid":         {"c.csv", "label,text\n" + numbered("c%d,a%[1]d\nc%[1]d,b%d\n", 500), "run s.yaml --set experiments.e.classes=pairs", "limit of 100000"},
		"line":         {"c.csv", "label,text\nA," + repeat("a", textfile.MaxLine), "", "64 MiB"},
		"gzip":         {"c.tsv.gz", gzipBomb(), "", "50 times"},
		"zip":          {"p.zip", zipBomb(), "register p.zip --language fr", "50 times"},
		"segment":      {"p.txt", repeat("a ", 1<<20), "register p.txt --language fr", "1 MiB"},
		"JSON nesting": {"c.jsonl", `{"text": "a", "label": ` + repeat("[", 20_000) + repeat("]", 20_000) + "}", "", "depth"},
		"XML nesting":  {"p.tmx", "<tmx>" + repeat("<a>", 300), "register p.tmx --language fr", "limit of 256"},
		"XML entities": {"p.tmx", `<!DOCTYPE tmx [<!ENTITY e0 "aa">` + numbered(`<!ENTITY e%d "&e%d;&e%[2]d;">`, 40) + "]><tmx>&e40;</tmx>",
			"register p.tmx --language fr", "64 KiB"},
		"XML growth": {"p.tmx", `<!DOCTYPE tmx [<!ENTITY e "` + repeat("a", 60_000) + `">]><tmx>` + repeat("&e;", 100_000) + "</tmx>",
			"register p.tmx --language fr", "10 times"},
		"folders":    {"c/" + repeat("d/", 33) + "a.txt", "a", "init c", "limit of 32"},
		"sentence":   {"t.txt", repeat("a ", 1<<20), "tag t.txt --language en", "over 1 MB"},
		"CoNLL-U":    {"t.conllu", repeat("a", 17<<20), "tag t.conllu --language en", "over 16 MB"},
		"rules file": {"r.yaml", repeat("#\n", 1<<20), "register r.txt --language fr --rules r.yaml", "1 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{"s.yaml": "corpora: {c: {path: " + c.file + ", language: en}}\n" + classify}
			files["r.txt"], files[c.file] = "Oui.", c.content
			studytest.Folder(t, files)
			if c.command == "" {
				c.command = "run s.yaml"
			}
			if status, _, log := studytest.Command(t, strings.Fields(c.command)...); status == 0 || !strings.Contains(log, c.want) {
				t.Errorf("status %d, and no %q in %.500s", status, c.want, log)
			}
		})
	}
}
