// Package enginetest is a toy translation engine for tests that have no Python.
//
// Its base model turns "you" into "vous" and copies every other word. Fine-tuning teaches
// it the word that most often stands at the same place in a translation. It runs as a
// subprocess, the test binary itself, and is also the shortest example of the protocol.
package enginetest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/isogloss/isogloss/internal/lists"
)

const logVariable = "ISOGLOSS_TOY_ENGINE_LOG"

// Request is a request as the engine got it.
type Request struct {
	Op, Out string
	Model   struct{ Name, Revision, Adapted string }
	Texts   []string
	Pairs   [][2]string
	Epochs  int
	// Process is the id of the process that got it.
	Process int
}

// Main serves as the engine if the test binary was started as one. Call it first in TestMain.
func Main() {
	if os.Getenv(logVariable) == "" {
		return
	}
	for in := json.NewDecoder(os.Stdin); ; {
		request := Request{Process: os.Getpid()}
		if in.Decode(&request) != nil {
			os.Exit(0)
		}
		log := must(os.OpenFile(os.Getenv(logVariable), os.O_APPEND|os.O_WRONLY, 0))
		must(0, cmp.Or(json.NewEncoder(log).Encode(request), log.Close(), json.NewEncoder(os.Stdout).Encode(answer(request))))
	}
}

// Use sets ISOGLOSS_ENGINE to the toy engine. The function lists its requests of one operation.
func Use(t *testing.T) (requests func(op string) []Request) {
	log := filepath.Join(t.TempDir(), "requests")
	must(0, os.WriteFile(log, nil, 0o666))
	t.Setenv(logVariable, log)
	t.Setenv("ISOGLOSS_ENGINE", must(os.Executable()))
	return func(op string) (found []Request) {
		for line := range strings.Lines(string(must(os.ReadFile(log)))) {
			var request Request
			if json.Unmarshal([]byte(line), &request) == nil && request.Op == op {
				found = append(found, request)
			}
		}
		return found
	}
}

func answer(request Request) map[string]any {
	words := map[string]string{"you": "vous"}
	if request.Model.Adapted != "" {
		must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(request.Model.Adapted, "words.json"))), &words))
	}
	switch {
	case request.Model.Name == "missing":
		return map[string]any{"error": "there is no model called missing"}
	case request.Op == "describe":
		return map[string]any{"protocol": 1, "engine": "toy", "revision": cmp.Or(request.Model.Revision, "first")}
	case request.Op == "fine-tune":
		learn(words, request.Pairs)
		must(0, os.WriteFile(filepath.Join(request.Out, "words.json"), must(json.Marshal(words)), 0o666))
		return map[string]any{"loss": 1 / float64(len(words))}
	}
	translations := lists.Map(request.Texts, func(text string) map[string]any { return map[string]any{"text": translate(words, text)} })
	return map[string]any{"translations": translations}
}

func learn(words map[string]string, pairs [][2]string) {
	counts := map[[2]string]int{}
	for _, pair := range pairs {
		source, target := strings.Fields(pair[0]), strings.Fields(pair[1])
		for i, word := range source[:min(len(source), len(target))] {
			if counts[[2]string{word, target[i]}]++; counts[[2]string{word, target[i]}] > counts[[2]string{word, words[word]}] {
				words[word] = target[i]
			}
		}
	}
}

// translate also misbehaves on demand: the words in capitals say how.
func translate(words map[string]string, text string) string {
	var translated []string
	for word := range strings.FieldsSeq(text) {
		switch word {
		case "CRASH":
			fmt.Fprintln(os.Stderr, "the toy engine broke")
			os.Exit(3)
		case "HANG":
			time.Sleep(time.Hour)
		case "CHATTER":
			fmt.Println("loading weights")
		case "NEWLINE":
			word = "a\r\nb"
		case "NOTHING":
			return ""
		}
		translated = append(translated, cmp.Or(words[word], word))
	}
	return strings.Join(translated, " ")
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
