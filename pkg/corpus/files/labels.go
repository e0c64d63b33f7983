package files

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// unify gives values that differ only in spacing, Unicode form, letter case or a last
// full stop their most frequent spelling. Otherwise one slip of the hand would make a
// class of its own, or put one speaker on both sides of a split.
func (r *reading) unify(what string, value func(*record) *string) {
	counts := map[string]int{}
	for i := range r.records {
		v := value(&r.records[i])
		*v = strings.Join(strings.Fields(norm.NFC.String(*v)), " ")
		counts[*v]++
	}
	if r.MatchCase {
		return
	}
	spellings := slices.Sorted(maps.Keys(counts))
	usual := map[string]string{}
	for _, spelling := range spellings {
		if best, seen := usual[foldValue(spelling)]; !seen || counts[spelling] > counts[best] {
			usual[foldValue(spelling)] = spelling
		}
	}
	replacement := map[string]string{}
	for _, spelling := range spellings {
		if replacement[spelling] = usual[foldValue(spelling)]; replacement[spelling] != spelling {
			r.losses.add(what+" read as another spelling of theirs (`match-case: true` keeps them apart)", fmt.Sprintf("%q as %q", spelling, replacement[spelling]))
		}
	}
	for i := range r.records {
		v := value(&r.records[i])
		*v = replacement[*v]
	}
}

func foldValue(value string) string {
	return strings.ReplaceAll(strings.ToLower(norm.NFKC.String(strings.TrimSuffix(value, "."))), "’", "'")
}

// combinedLabels maps each label that lists several to one spelling of that list.
// Every item must be a label of its own, so "Austen, Jane" is not taken for two.
func (r *reading) combinedLabels() map[string]string {
	labels := map[string]bool{}
	for _, rec := range r.records {
		labels[rec.label] = true
	}
	combined := map[string]string{}
	for label := range labels {
		items := strings.FieldsFunc(label, func(r rune) bool { return strings.ContainsRune(",;|", r) })
		for i := range items {
			items[i] = strings.TrimSpace(items[i])
		}
		if len(items) > 1 && !slices.ContainsFunc(items, func(item string) bool { return !labels[item] }) {
			slices.Sort(items)
			combined[label] = strings.Join(items, ",")
		}
	}
	return combined
}
