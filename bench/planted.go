package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/vectors/embedding"
	"github.com/isogloss/isogloss/internal/vectors/shift"
	"github.com/isogloss/isogloss/internal/vectors/vectorfile"
	"github.com/isogloss/isogloss/internal/vectors/word2vec"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// plantedShifts swaps ten pairs of frequent words in one half of England, and has internal/vectors/shift
// look for them in our vectors and in gensim's.
func plantedShifts(b *bench) error {
	const work = "Planted shifts, gensim"
	if _, err := b.step("sentences", b.data, b.path("sentences.txt")); err != nil {
		return err
	}
	ours, err := b.step("planted", b.path("sentences.txt"))
	var peer usage
	if b.peers && err == nil {
		peer, err = b.step("planted", b.path("sentences.txt"), b.python, "bench/peers/train.py")
	}
	for _, measure := range []string{rightPartners, foundEarly} {
		b.ratios.Add(work, measure, ours.Values[measure], b.ifPeers(peer.Values[measure]), nil, nil, b.ifPeers(b.verdict(ours.Values[measure] >= peer.Values[measure])))
	}
	b.ratios.Add(work, falseAlarms, ours.Values[falseAlarms], b.ifPeers(peer.Values[falseAlarms]), nil, nil, nil)
	return err
}

func (b *bench) ifPeers(value any) any {
	if b.peers {
		return value
	}
	return nil
}

const rightPartners, foundEarly, falseAlarms = "right partners of 20", "significant in the top 30", "other words significant"

// findPlanted takes the file of sentences and, for the peer, the command that trains.
func findPlanted(args []string) error {
	text, err := readSentences(args[0])
	if err != nil {
		return err
	}
	sides, partners := plant(text)
	var comparisons []shift.Comparison
	for i, pair := range append([][2][]shift.Unit{sides, sides}, permutations(sides, 4)...) {
		first, firstErr := trainSide(shift.Join(text.Words, pair[0]), 2*i, args[0], args[1:])
		second, err := trainSide(shift.Join(text.Words, pair[1]), 2*i+1, args[0], args[1:])
		if err := cmp.Or(firstErr, err); err != nil {
			return err
		}
		comparison, err := shift.Aligned(first, second)
		if err != nil {
			return err
		}
		comparisons = append(comparisons, comparison)
	}
	null := lists.Map(comparisons[2:], func(dealt shift.Comparison) shift.Profile { return dealt.Profile() })
	counts := map[string]float64{}
	for rank, f := range shift.Find(text.Words, sides, comparisons[:2], null) {
		partner, planted := partners[f.Word]
		for measure, holds := range map[string]bool{rightPartners: planted && f.Neighbour == partner,
			foundEarly: planted && rank < 30 && f.Q <= 0.05, falseAlarms: !planted && f.Q <= 0.05} {
			if holds {
				counts[measure]++
			}
		}
	}
	return answer{Values: counts}.print()
}

func permutations(sides [2][]shift.Unit, count int) (permuted [][2][]shift.Unit) {
	units := slices.Concat(sides[:]...)
	members, sizes := make([]design.Member, len(units)), make([]int, len(units))
	for i, unit := range units {
		members[i].Label, sizes[i] = fmt.Sprint(i < len(sides[0])), unit.Size()
	}
	for _, way := range design.NewNull(members).Matched("true", sizes, count, seed.Stream(1)) {
		permuted = append(permuted, design.Pick(way, units))
	}
	return permuted
}

func wordCounts(text word2vec.Text) map[string]int {
	counts := map[string]int{}
	for _, word := range slices.Concat(text.Sentences...) {
		counts[text.Words[word]]++
	}
	return counts
}

func plant(text word2vec.Text) (sides [2][]shift.Unit, partners map[string]string) {
	const sentencesInDocument = 66
	var units []shift.Unit
	for document := range slices.Chunk(text.Sentences, sentencesInDocument) {
		units = append(units, document)
	}
	units = seed.Shuffled(seed.Stream(1, "halves"), units)
	sides = [2][]shift.Unit{units[:len(units)/2], units[len(units)/2:]}
	counts, frequent := wordCounts(text), slices.Sorted(slices.Values(text.Words))
	slices.SortStableFunc(frequent, func(a, b string) int { return counts[b] - counts[a] })
	chosen, swapped, partners := seed.Shuffled(seed.Stream(1, "planted"), frequent[:500])[:20], map[string]int32{}, map[string]string{}
	for i, word := range chosen {
		partners[word], swapped[word] = chosen[i^1], int32(slices.Index(text.Words, chosen[i^1]))
	}
	for _, sentence := range slices.Concat(sides[1]...) {
		for i, word := range sentence {
			if partner, planted := swapped[text.Words[word]]; planted {
				sentence[i] = partner
			}
		}
	}
	return sides, partners
}

// trainSide uses the usage kind's settings. The peer's files lie beside stem.
func trainSide(text word2vec.Text, number int, stem string, peer []string) (*embedding.Space, error) {
	if len(peer) == 0 {
		options := word2vec.Standard()
		options.Model, options.Window, options.MinCount = word2vec.SkipGram, 2, 10
		return word2vec.Train(context.Background(), text, options, nil, seed.Stream(int64(number)))
	}
	var lines bytes.Buffer
	for _, sentence := range text.Sentences {
		for _, word := range sentence {
			lines.WriteString(text.Words[word] + " ")
		}
		lines.WriteByte('\n')
	}
	train := exec.Command(peer[0], peer[1], stem+".side", stem+".bin", strconv.Itoa(number))
	train.Stderr = os.Stderr
	if err := cmp.Or(os.WriteFile(stem+".side", lines.Bytes(), 0o666), train.Run()); err != nil {
		return nil, err
	}
	space, err := vectorfile.Load(stem+".bin", "", nil)
	if err != nil {
		return nil, err
	}
	counts := wordCounts(text)
	for _, word := range space.Words {
		space.Counts = append(space.Counts, counts[word])
	}
	return space, nil
}

func readSentences(path string) (text word2vec.Text, err error) {
	data, err := os.ReadFile(path)
	index := &token.Index{}
	for line := range strings.Lines(string(data)) {
		text.Add(index, strings.Fields(line))
	}
	return text, err
}
