// Counting and sorting, as a linguist's notebook does.
package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"math"
	"net/url"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"
)

const text = "Aye, the wee bairn kens the road; the road is lang, and the bairn is wee."

type Entry struct {
	Word  string `json:"word"`
	Count int    `json:"n,omitempty"`
	rank  int
}

var stop = map[string]bool{"the": true, "and": true}

var first = Entry{Word: "none"}

var held any = first

func (e Entry) String() string { return fmt.Sprintf("%s×%d", e.Word, e.Count) }

type byCount []Entry

func (b byCount) Len() int           { return len(b) }
func (b byCount) Less(i, j int) bool { return b[i].Count > b[j].Count }
func (b byCount) Swap(i, j int)      { b[i], b[j] = b[j], b[i] }

func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) })
}

func size(s string) int { return max(1, len(words(s))) }

func bigrams[T any](xs []T) iter.Seq2[T, T] {
	return func(yield func(T, T) bool) {
		for i := range len(xs) - 1 {
			if !yield(xs[i], xs[i+1]) {
				return
			}
		}
	}
}

func ordered(a, b int) (low, high int) {
	if low, high = a, b; low > high {
		return high, low
	}
	return
}

func main() {
	words := words(text)
	counts := map[string]int{}
	for _, w := range words {
		if n, ok := counts[w]; ok || !stop[w] {
			counts[w] = n + 1
		}
	}
	fmt.Println(counts, slices.Sorted(maps.Keys(counts)))
	var entries []Entry
	for word, n := range counts {
		entries = append(entries, Entry{word, n, 0})
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(b.Count-a.Count, strings.Compare(b.Word, a.Word)) })
	sort.Stable(byCount(entries))
	fmt.Printf("%v %+v %#v %T\n", entries, held, entries[0], entries)
	encoded, err := json.Marshal(entries[:2])
	var decoded []Entry
	err = json.Unmarshal(encoded, &decoded)
	fmt.Println(string(encoded), decoded, err, held == any(first))
	max := slices.MaxFunc(entries, func(a, b Entry) int { return len(a.Word) - len(b.Word) })
	fmt.Println(max, size(text), map[Entry]int{max: 1})
	var entropy float64
	entropy, total := 0, 0
	for _, e := range entries {
		total += e.Count
	}
	for _, e := range entries {
		p := float64(e.Count) / float64(total)
		entropy -= p * math.Log2(p)
	}
	var half float64 = 7 / 2
	fmt.Printf("%.4f %v\n", entropy, half)
	for a, b := range bigrams(words) {
		if a == "the" {
			fmt.Print(b, " ")
		} else if a == "lang" {
			break
		}
	}
	fmt.Println(slices.Collect(strings.SplitSeq("a;b", ";")))
	lines := strings.Lines("one\ntwo\n")
	next, done := iter.Pull(lines)
	fmt.Println(next())
	done()
	url, err := url.Parse("https://example.org/scots?word=wee")
	fmt.Println(url.Query().Get("word"), regexp.MustCompile(`\bw\w+`).FindAllString(text, -1))
	var wg sync.WaitGroup
	lengths := make([]int, 4)
	for i := range lengths {
		wg.Add(1)
		go func(i int, word string) { defer wg.Done(); lengths[i] = len(word) }(i, words[i])
	}
	wg.Wait()
	fmt.Println(lengths)
	fmt.Println(ordered(9, 2))
}
