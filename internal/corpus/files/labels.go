package files

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/isogloss/isogloss/pkg/text/token"
)

// unify gives values that differ only in spacing, Unicode form, letter case or a last
// full stop their most frequent spelling. Otherwise one slip of the hand would make a
// class of its own, or put one speaker on both sides of a split.
func (r *reading) unify(what string, value func(*record) *string) {
	var written token.Index
	var cleaned []string
	ids, counts := make([]int32, len(r.records)), map[string]int{}
	for i := range r.records {
		v := *value(&r.records[i])
		if ids[i] = written.ID(v); int(ids[i]) == len(cleaned) {
			if v = strings.Join(strings.Fields(norm.NFC.String(written.Strings[ids[i]])), " "); !r.MatchCase {
				v = plainNumber(v)
			}
			cleaned = append(cleaned, v)
		}
		counts[cleaned[ids[i]]]++
	}
	if !r.MatchCase {
		replacement := r.usualSpellings(what, counts)
		for id, spelling := range cleaned {
			cleaned[id] = replacement[spelling]
		}
	}
	for i, id := range ids {
		*value(&r.records[i]) = cleaned[id]
	}
}

func (r *reading) usualSpellings(what string, counts map[string]int) map[string]string {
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
			r.losses.Add(what+" read as another spelling of theirs (`match-case: true` keeps them apart)", fmt.Sprintf("%q as %q", spelling, replacement[spelling]))
		}
	}
	return replacement
}

// usualMissing is how R, pandas, databases and spreadsheets write that a cell has no value.
var usualMissing = strings.Fields("NA N/A n/a #N/A #NA <NA> NaN NULL null #NULL! #VALUE! #REF! #NAME? #NV #N/D")

// value returns a cell, or "" if it stands for no value.
func (o *Options) value(cell string) string {
	if slices.Contains(o.Missing, cell) || o.Missing == nil && slices.Contains(usualMissing, cell) {
		return ""
	}
	return cell
}

// plainNumber drops the ".0" that a whole number gets in a column with an empty cell.
func plainNumber(value string) string {
	whole, zeros, _ := strings.Cut(value, ".")
	if digits := strings.TrimPrefix(whole, "-"); digits != "" && (zeros == "0" || zeros == "00") && strings.Trim(digits, "0123456789") == "" {
		return whole
	}
	return value
}

func foldValue(value string) string {
	return strings.ReplaceAll(strings.ToLower(norm.NFKC.String(strings.TrimSuffix(value, "."))), "’", "'")
}

// combinedLabels gives the sorted items of each label that lists several. Unless the user asks
// to keep such lists, every item must be a label of its own, so "Austen, Jane" is not taken for two.
func (r *reading) combinedLabels() map[string][]string {
	labels, usual := map[string]bool{}, map[string]string{}
	for _, rec := range r.records {
		labels[rec.label] = true
	}
	for label := range labels {
		if !r.MatchCase {
			usual[foldValue(label)] = label // unify has left one spelling
		}
	}
	combined := map[string][]string{}
	for label := range labels {
		items := strings.FieldsFunc(label, func(r rune) bool { return strings.ContainsRune(",;|", r) })
		for i, item := range items {
			item = strings.TrimSpace(item)
			items[i] = cmp.Or(usual[foldValue(item)], item)
		}
		items = slices.DeleteFunc(items, func(item string) bool { return item == "" })
		if len(items) > 1 && (r.MultiLabel == "keep" || !slices.ContainsFunc(items, func(item string) bool { return !labels[item] })) {
			slices.Sort(items)
			combined[label] = slices.Compact(items)
		}
	}
	return combined
}
