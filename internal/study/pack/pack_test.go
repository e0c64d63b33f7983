package pack_test

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/pkg/results"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const spec = `title: Two shores
corpora: {main: {path: ../interviews, language: en, metadata: {path: people.csv, key: file}, label: shore, group: speaker}}
features: {mine: {lexicon: list.txt}}
experiments: {scores: {kind: classify, seeds: [1], folds: 3, show: [scores]}}
claims: [{text: The shores differ., of: {experiment: scores}, above: chance}]
`

// interviews runs a study whose texts lie outside its spec's folder, and are named after their speakers.
func interviews(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	files := map[string]string{"study/s.yaml": spec, "study/list.txt": "aye\nyes\nboat\n", "study/people.csv": "file,speaker,shore,phone\n"}
	for i := range 24 {
		speaker, text := fmt.Sprintf("Quimby%c", 'a'+i/2), ""
		for range 60 {
			text += []string{"boat", "net", "tide", "gull", "rope", "oar", "sand", []string{"aye", "yes"}[i/12]}[random.IntN(8)] + " "
		}
		name := fmt.Sprintf("%s-%d.txt", speaker, i%2)
		files["interviews/"+name] = text + "ends.\n"
		files["study/people.csv"] += fmt.Sprintf("%s,%s,%s,tel555%d\n", name, speaker, []string{"east", "west"}[i/12], i)
	}
	studytest.Folder(t, files)
	expect(t, 0, "run study/s.yaml")
}

func expect(t *testing.T, status int, command string, wanted ...string) {
	t.Helper()
	got, out, log := studytest.Command(t, strings.Fields(command)...)
	if got != status || slices.ContainsFunc(wanted, func(want string) bool { return !strings.Contains(out+log, want) }) {
		t.Fatalf("%s ended with status %d, want %d and %q:\n%s%s", command, got, status, wanted, out, log)
	}
}

func read(name string) map[string]string {
	archive, files := must(zip.OpenReader(name)), map[string]string{}
	defer archive.Close()
	for _, file := range archive.File {
		files[file.Name] = string(must(fs.ReadFile(archive, file.Name)))
	}
	return files
}

// write makes p.zip, with new checksums unless the files have theirs.
func write(files map[string]string, link string) {
	if files["SHA256SUMS"] == "" {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if name != "SHA256SUMS" {
				files["SHA256SUMS"] += fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(files[name])), name)
			}
		}
	}
	out := must(os.Create("p.zip"))
	archive := zip.NewWriter(out)
	for name, text := range files {
		header := &zip.FileHeader{Name: name}
		if name == link {
			header.SetMode(fs.ModeSymlink)
		}
		must(must(archive.CreateHeader(header)).Write([]byte(text)))
	}
	must(0, archive.Close())
	must(0, out.Close())
}

func TestAPackRerunsElsewhereUnlessItWasChanged(t *testing.T) {
	interviews(t)
	expect(t, 0, "pack results/s --out p.zip --with-texts --author Doe,Jo --license CC-BY-4.0", "../interviews", "list.txt")
	packed, list := read("p.zip"), must(filepath.Abs("study/list.txt"))
	var citation struct{ Authors []map[string]string }
	if must(0, yaml.Unmarshal([]byte(packed["CITATION.cff"]), &citation)); citation.Authors[0]["family-names"] != "Doe" {
		t.Errorf("CITATION.cff is\n%s", packed["CITATION.cff"])
	}

	studytest.Folder(t, nil)
	write(packed, "")
	expect(t, 0, "rerun p.zip --out again", "reproduces claim: The shores differ.", "holds then and now, on the same figures", "The study reproduces.")
	if names := must(filepath.Glob("*")); !slices.Equal(names, []string{"again", "p.zip"}) {
		t.Errorf("the folder now has %q", names)
	}
	const text = "inputs/interviews/Quimbya-0.txt"
	replace := func(name, old, new string) func(map[string]string) {
		return func(files map[string]string) {
			files[name], files["SHA256SUMS"] = strings.ReplaceAll(files[name], old, new), ""
		}
	}
	for want, change := range map[string]func(map[string]string){
		text + " was changed":               func(files map[string]string) { files[text] += " " },
		"input: ../interviews":              replace(text, "ends", "stops"),
		"differs    experiment: scores":     replace(text, "aye", "yes"),
		"fails then, and holds now":         replace("results/claims.csv", "holds", "fails"),
		`"../../../list.txt" leads out`:     replace("spec.yaml", "list.txt", "../../../list.txt"),
		fmt.Sprintf("%q leads out", list):   replace("spec.yaml", "list.txt", list),
		`"~/list.txt" leads out`:            replace("spec.yaml", "list.txt", "~/list.txt"),
		`its base "../study" leads out`:     replace("pack.json", "inputs/study", "../study"),
		`its entry "../escaped" leads out`:  func(files map[string]string) { files["../escaped"] = "" },
		`its entry "inputs/link" is a link`: func(files map[string]string) { files["inputs/link"] = list },
		"a rerun loads only published models": func(files map[string]string) {
			files["spec.yaml"] = strings.Replace(spec, "lexicon: list.txt", "encoder: .", 1)
		},
		"inputs/extra.txt was added to the pack": func(files map[string]string) { files["inputs/extra.txt"] = "" },
	} {
		files := maps.Clone(packed)
		change(files)
		write(files, "inputs/link")
		expect(t, 1, "rerun p.zip --out again", want, "does not reproduce")
	}
}

func TestTextsStayOutUnlessAsked(t *testing.T) {
	interviews(t)
	expect(t, 0, "pack results/s --out p.zip", "--with-texts")
	files := read("p.zip")
	if files["inputs/study/list.txt"] == "" || files["inputs/study/people.csv"] != "" || files["inputs/interviews/Quimbya-0.txt"] != "" {
		t.Errorf("the pack holds %q", slices.Sorted(maps.Keys(files)))
	}
	expect(t, 1, "rerun p.zip --out again", `it lacks "../interviews"`)

	transcript := strings.TrimSpace(string(must(os.ReadFile("interviews/Quimbya-0.txt"))))
	must(0, os.WriteFile("study/list.txt", []byte(files["inputs/study/list.txt"]+"# "+transcript+"\n"), 0o666))
	expect(t, 1, "pack results/s --out p.zip", "list.txt has changed since the tree was made")
	expect(t, 0, "run study/s.yaml")
	expect(t, 0, "pack results/s --out p.zip", "holds sentences of the corpus")
	if read("p.zip")["inputs/study/list.txt"] != "" {
		t.Error("the pack holds a table with a transcript")
	}
	write(map[string]string{"text.txt": "mine"}, "")
	expect(t, 2, "pack results/s --out p.zip", "will not replace p.zip")
}

func TestUnusedColumnsStayOutWithTheTexts(t *testing.T) {
	texts, rows := "id,text\n", "id,style,phone,a\n"
	for i := range 24 {
		texts += fmt.Sprintf("t%d,w%[1]d x%[1]d y%[1]d.\n", i)
		rows += fmt.Sprintf("t%d,%s,tel555,%d\n", i, []string{"read", "free"}[i%2], i%2*5+i%3)
	}
	studytest.Folder(t, map[string]string{"texts.csv": texts, "people.csv": rows, "others.csv": strings.Replace(rows, "read", "free", 1),
		"mine.csv": rows, "s.yaml": `
corpora: {main: {path: texts.csv, language: en, id: id, metadata: {path: people.csv}, label: style}}
features: {mine: {table: mine.csv, key: id, columns: [a]}}
experiments: {scores: {kind: classify, seeds: [1], folds: 3, show: [scores], sweep: {corpora.main.metadata.path: [people.csv, others.csv]}}}`})
	expect(t, 0, "run s.yaml")
	expect(t, 0, "pack results/s --out p.zip", "a table about the texts or their speakers")
	for name, text := range read("p.zip") {
		if strings.Contains(text, "tel555") {
			t.Errorf("%s has a telephone number", name)
		}
	}
	expect(t, 0, "pack results/s --out p.zip --with-texts")
	expect(t, 0, "rerun p.zip --out again")
}

func TestAnAnonymousPackHasNoNamesAndReruns(t *testing.T) {
	interviews(t)
	for _, flags := range []string{"", " --with-texts"} {
		expect(t, 0, "pack results/s --out p.zip --anonymous"+flags)
		for name, text := range read("p.zip") {
			if strings.Contains(name+text, "Quimby") || strings.Contains(text, "tel555") {
				t.Errorf("%s has a name", name)
			}
		}
	}
	t.Setenv("ISOGLOSS_CACHE", t.TempDir())
	expect(t, 0, "rerun p.zip --out again")
	studytest.Rows(t, must(results.Open("again")), "scores/predictions.csv.gz", "unit=speaker-12")
}

func TestAnonymityReachesClassesCovariatesAndTablesOfFeatures(t *testing.T) {
	texts, mine := "id,speaker,style,text\n", "id,who,phone,a\n"
	for i := range 48 {
		speaker := fmt.Sprintf("Ottilie Quimby%c", 'a'+i/4)
		texts += fmt.Sprintf("t%d,%s,%s,w%[1]d Ottilie x%[1]d y%[1]d.\n", i, speaker, []string{"read", "free"}[i%2])
		mine += fmt.Sprintf("t%d,%s,tel555,%d\n", i, speaker, i%2*5+i%3)
	}
	studytest.Folder(t, map[string]string{"texts.csv": texts, "mine.csv": mine})
	const study = `
corpora: {main: {path: texts.csv, language: en, id: id, %s}}
features: {mine: {table: mine.csv, key: id, columns: [a]}}
experiments: {scores: {kind: classify, seeds: [1], folds: 3, classes: [all], show: [scores]}}`
	for _, design := range []string{"label: style, group: speaker, covariates: [speaker]", "label: speaker, group: none"} {
		must(0, os.WriteFile("s.yaml", []byte(fmt.Sprintf(study, design)), 0o666))
		expect(t, 0, "run s.yaml")
		expect(t, 0, "pack results/s --out p.zip --anonymous --with-texts", "speakers' names (ottilie) seem to stand in inputs/corpus-main.json")
		for name, text := range read("p.zip") {
			if strings.Contains(text, "Quimby") || strings.Contains(text, "tel555") {
				t.Errorf("with %s, %s has a name", design, name)
			}
		}
	}
	expect(t, 0, "rerun p.zip --out again")
}

func TestFeaturesAsLongAsSentencesStayOut(t *testing.T) {
	interviews(t)
	expect(t, 0, "pack results/s --out p.zip --license cc-by-4.0 --with-texts", "people.csv is packed with all its names")
	if citation := read("p.zip")["CITATION.cff"]; !strings.Contains(citation, "\nlicense: CC-BY-4.0\n") {
		t.Errorf("the licence is not spelled as SPDX has it:\n%s", citation)
	}
	must(0, os.WriteFile("study/s.yaml", []byte(strings.Replace(spec, "lexicon: list.txt", "ngrams: [1, 8]", 1)), 0o666))
	expect(t, 0, "run study/s.yaml --out long")
	expect(t, 0, "pack long --out p.zip")
	for name := range read("p.zip") {
		if strings.Contains(name, "weights") {
			t.Errorf("%s is packed", name)
		}
	}
	expect(t, 0, "pack long --out p.zip --with-texts --license mine", "Only README.md states the licence")
	expect(t, 0, "rerun p.zip --out again")
}
