package files

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
)

// LinePairs as Options.Pair says that documents are aligned line by line. It also starts the name of each such pair.
const LinePairs = "line"

func (r *reading) assignPairs() error {
	if r.Pair == "" {
		return nil
	}
	if r.byLine {
		return r.pairLines()
	}
	values, err := r.identifiers(r.Pair)
	if err != nil {
		return err
	}
	pairs := r.factor("Pairs", values)
	for i := range r.records {
		if r.records[i].pair = pairs.level(i); pairs.level(i) == "" {
			r.records[i].lack("pair")
		}
	}
	if !slices.Contains(pairs.levels, "") && len(pairs.levels) == len(r.records) {
		return fmt.Errorf("no two texts have the same %s, so `pair` joins none; name the field that the versions of one item share", r.Pair)
	}
	return nil
}

// version is a file whose lines are texts.
type version struct {
	lines []record
	// lengths has the logarithm of each line's length, up to the last line that is not empty.
	lengths []float64
	// set names the files that it is aligned with.
	set string
}

func (v version) file() *file { return v.lines[0].file }

func (r *reading) versions() []version {
	var versions []version
	for start, end := 0, 1; start < len(r.records); end++ {
		if end < len(r.records) && r.records[end].file == r.records[start].file {
			continue
		}
		v := version{lines: r.records[start:end]}
		for _, line := range v.lines {
			v.lengths = append(v.lengths, math.Log1p(float64(len(strings.TrimSpace(line.Running)))))
		}
		for len(v.lengths) > 0 && v.lengths[len(v.lengths)-1] == 0 {
			v.lengths = v.lengths[:len(v.lengths)-1]
		}
		versions, start = append(versions, v), end
	}
	return versions
}

// fits reports whether two files have as many lines, of which empty ones at the end may or may not count.
func (v version) fits(other version) bool {
	return len(v.lengths) <= len(other.lines) && len(other.lengths) <= len(v.lines)
}

// fewestLines is the number from which the lengths of lines show whether files are aligned.
const fewestLines = 20

// follows reports whether two files have their long and short lines in the same places (Gale and Church 1993).
func (v version) follows(other version) bool {
	if !v.fits(other) {
		return false
	}
	var ours, theirs []float64
	for i := range min(len(v.lengths), len(other.lengths)) {
		if v.lengths[i] > 0 && other.lengths[i] > 0 {
			ours, theirs = append(ours, v.lengths[i]), append(theirs, other.lengths[i])
		}
	}
	return len(ours) >= fewestLines && stat.Correlation(ours, theirs, nil) > 0.7
}

func (r *reading) pairLines() error {
	versions := r.versions()
	if slices.ContainsFunc(versions, func(v version) bool { return v.lines[0].Document != nil }) {
		return errors.New("`pair: line` is for plain text and Word files; for CoNLL-U or TEI, name the field that versions share, " +
			"such as sent_id")
	}
	if len(versions) < 2 {
		return errors.New("`pair: line` needs two or more files that are aligned line by line; name their folder")
	}
	nameSets(versions)
	first := map[string]version{}
	for _, v := range versions {
		other, met := first[v.set]
		switch {
		case !met:
			first[v.set] = v
		case !v.fits(other):
			return fmt.Errorf("%s has %d lines and %s has %d, so they are not aligned line by line; leave an empty line where one lacks a segment, "+
				"and give the versions of each text the same name in their classes' folders", other.file().Path, len(other.lengths),
				v.file().Path, len(v.lengths))
		case len(v.lengths) >= 5*fewestLines && !v.follows(other):
			r.losses.Add("Files whose lines do not look aligned, by their lengths", v.file().Name+" with "+other.file().Name)
		}
		for i := range v.lines {
			v.lines[i].pair = strings.TrimSpace(fmt.Sprintf("%s %d %s", LinePairs, v.lines[i].Line, v.set))
		}
	}
	return nil
}

// nameSets says which files are versions of one text: those of one name, but for their labels, where several
// names recur, and otherwise all of a part. Sets that turn out to be aligned are one.
func nameSets(versions []version) {
	names, counts, recurring := make([]string, len(versions)), map[string]int{}, 0
	spelled := map[string]string{}
	for i, v := range versions {
		name := strings.Trim(strings.Replace(v.file().Stem(), v.lines[0].label, "", 1), "_-. ")
		names[i] = cmp.Or(spelled[withoutZeros(name)], name)
		spelled[withoutZeros(name)] = names[i]
		if counts[names[i]]++; counts[names[i]] == 2 {
			recurring++
		}
	}
	var firsts []version
	for i := range versions {
		v := &versions[i]
		if v.set = string(v.file().part); recurring < 2 {
			continue
		}
		v.set = strings.TrimSpace(v.set + " of " + names[i])
		at := slices.IndexFunc(firsts, func(other version) bool { return other.set == v.set })
		if at < 0 {
			at = slices.IndexFunc(firsts, v.follows)
		}
		if at >= 0 {
			v.set = firsts[at].set
		} else {
			firsts = append(firsts, *v)
		}
	}
}
