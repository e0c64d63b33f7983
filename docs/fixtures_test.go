package docs_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/internal/corpus/synthetic"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

// fixtures returns a synthetic stand-in for each file that the manual's examples name.
func fixtures(t *testing.T) map[string]string {
	files := map[string]string{
		"replies.fr":            "Ramez plus vite.\nIl pleut.\nTu as votre rame.\n",
		"locale/fr/messages.po": "msgid \"Your oar\"\nmsgstr \"Votre rame\"\n",
		"locale/fr.po":          "msgid \"\"\nmsgstr \"Language: fr\\n\"\n\nmsgid \"Can you row?\"\nmsgstr \"\"\n",
		"key.csv":               "item,segment,system\na,1,generic\nb,2,generic\n",
		"filled/kim.csv":        "item,adequacy\na,all\nb,2\n",
		"wiki.en.vec":           "2 2\nthe 0.1 0.2\nnear 0.3 0.1\n",
		"memory.tmx":            `<tmx><header srclang="en"/><body><tu><tuv xml:lang="en"><seg>Row.</seg></tuv><tuv xml:lang="fr"><seg>Ramez.</seg></tuv></tu></body></tmx>`,
		"approved.xlf": `<xliff version="1.2"><file source-language="en" target-language="de"><body>` +
			`<trans-unit id="1"><source>Row.</source><target>Rudern Sie.</target></trans-unit></body></file></xliff>`,
	}
	letters, _ := filepath.Glob("tutorial/synthetic-letters/*/*.txt")
	for _, name := range append(letters, "tutorial/synthetic-disputed.txt") {
		name = filepath.ToSlash(name)
		files["docs/"+name] = read(t, name)
		if within, cut := strings.CutPrefix(name, "tutorial/synthetic-letters/"); cut {
			files["my-texts/"+within], files["essays/"+within] = files["docs/"+name], files["docs/"+name]
		}
	}
	give := func(text string, names ...string) {
		for _, name := range names {
			files[name] = text
		}
	}
	give(files["docs/tutorial/synthetic-disputed.txt"], "unsigned/a.txt", "disputed/a.txt", "test.txt", "speech.txt", "rede.txt", "letters.txt")
	give(read(t, "../configs/synthetic/test.en"), "test.en", "support.en")
	give(read(t, "../configs/synthetic/polite.fr"), "output.fr", "adapted.fr", "formal.fr", "support.de")
	give(read(t, "../configs/synthetic/wavering.fr"), "generic.fr", "second.fr")
	give(read(t, "../configs/synthetic/formal.fr"), "reference.fr", "first.fr")
	give(baseSpec, "novels.yaml", "task.yaml", "study.yaml")
	const treebank = "1\tWir\t_\tPRON\t_\t_\t_\t_\t_\t_\n2\trudern\t_\tVERB\t_\t_\t_\t_\t_\t_\n\n"
	give(treebank, "de_gsd-ud-train.conllu", "de_gsd-ud-dev.conllu", "fr_sequoia-ud-train.conllu")
	give(zipped(treebank), "en.train.conllu.gz", "en.dev.conllu.gz", "en_ewt-train-joined.conllu.gz",
		"fr.train.conllu.gz", "fr.dev.conllu.gz", "mt_fr.train.conllu.gz", "mt_fr.dev.conllu.gz")
	files["internal/corpus/tagger/weights/README.md"] = ""
	addNovels(files)
	files["reden.csv"] = germanSpeeches()
	files["bilingual.csv"], files["posts.csv"] = speechesAndPosts()
	return files
}

// addNovels adds the same books as a table, as a folder, and as the two parts of a shared task.
func addNovels(files map[string]string) {
	novels := table.New("text", "author", "book", "label")
	english, _ := synthetic.Generate(synthetic.Settings{Seed: 1, Speakers: 4, Texts: 1, Sentences: 80, Strength: 0.3})
	files["utterances.csv"], files["speakers.csv"], files["towns.csv"] = "speaker,text\n", "speaker,born,town\n", "town,lat,lon\n"
	for i, text := range english.Texts {
		words := strings.Join(text.Sentences, " ")
		novels.Add(words, text.Label, fmt.Sprint("book", i), text.Label)
		files[fmt.Sprintf("novels/%s_Book%d.txt", text.Label, i)] = words
		files["utterances.csv"] += fmt.Sprintf("s%d,%s\n", i, strings.NewReplacer(",", "", `"`, "").Replace(words))
		files["speakers.csv"] += fmt.Sprintf("s%d,%d,%s\n", i, 1940+i, text.Label)
		if !strings.Contains(files["towns.csv"], text.Label) {
			files["towns.csv"] += fmt.Sprintf("%s,%d,-3\n", text.Label, 40+i)
		}
		files[[]string{"EN_train.tsv", "EN_dev.tsv"}[i%2]] += text.Label + "\t" + words + "\n"
	}
	files["novels.csv"], files["speeches.csv"] = string(novels.CSV()), string(novels.CSV())
}

// speechesAndPosts returns one corpus twice: with its French translation, and with its speakers' places.
func speechesAndPosts() (string, string) {
	speeches, posts := table.New("english", "french", "variety", "speaker"), table.New("text", "speaker", "lat", "lon")
	english, french := synthetic.Generate(synthetic.Settings{Seed: 1, Speakers: 18, Texts: 1, Sentences: 30, Strength: 0.5})
	for i, text := range english.Texts {
		words := strings.Join(text.Sentences, " ")
		speeches.Add(words, strings.Join(french.Texts[i].Sentences, " "), text.Label, text.Group)
		posts.Add(words, text.Group, text.Place.Latitude, text.Place.Longitude)
	}
	return string(speeches.CSV()), string(posts.CSV())
}

// germanSpeeches makes up speeches, of which the translated ones favour the simple past.
func germanSpeeches() string {
	speeches, random := table.New("text", "origin", "speaker"), seed.Stream(1, "speeches")
	pick := func(words string) string {
		choices := strings.Split(words, ",")
		return choices[random.IntN(len(choices))]
	}
	for i := range 24 {
		text, origin := "", []string{"original", "translated"}[i%2]
		for range 8 {
			verb := [][2]string{{"hat", " geprüft"}, {"prüfte", ""}}[min(1, random.IntN(2+3*(i%2)))]
			text += fmt.Sprintf("%s %s %s %s%s. ", pick("Der Rat,Die Kommission,Das Parlament,Sie"), verb[0],
				pick("gestern,im Mai,mit großer Sorge,nach der Wahl"), pick("den Bericht,die Frage,einen neuen Antrag,das Gesetz"), verb[1])
		}
		speeches.Add(text, origin, fmt.Sprint("synthetic speaker ", i))
	}
	return string(speeches.CSV())
}

func zipped(text string) string {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write([]byte(text))
	_ = packer.Close()
	return packed.String()
}
