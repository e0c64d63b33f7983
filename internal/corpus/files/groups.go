package files

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/internal/text/quantity"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// groupKey names the field that is the group unless the options name another.
const groupKey = "group"

// hasGroupField reports whether the texts have a field named group that is not their label.
func (r *reading) hasGroupField() bool {
	return r.any(groupKey) && !slices.Equal(r.values(groupKey), r.values(r.Label))
}

func (r *reading) assignGroups() error {
	if r.Group == "" || r.Group == noField {
		return nil
	}
	groups, err := r.identifiers(r.Group)
	for i, group := range groups {
		// Its group may well be among the others, and would then leak across a split.
		if r.records[i].group = group; strings.TrimSpace(group) == "" {
			r.records[i].lack("group")
		}
	}
	return err
}

// booksOfChapters finds the books whose chapters are files: Austen/Emma/1.txt and
// Austen_Emma_1.txt. One word in all the names, as in Austen_letter_1.txt, is no title.
func (r *reading) booksOfChapters() string {
	if r.Label == folderField && r.any(subfolderField) {
		for i := range r.records {
			if f := r.records[i].file; len(f.folders) == 1 {
				f.folders = []string{f.folders[0], f.Stem()} // a book in one file
			}
		}
		return subfolderField
	}
	if r.Label != "1" {
		return ""
	}
	titles, stemOf, shared := map[string]bool{}, map[string]string{}, false
	stems := r.values(fileField)
	for i, work := range r.values(workField) {
		shared = shared || stemOf[work] != "" && stemOf[work] != stems[i]
		_, title, _ := strings.Cut(work, "_")
		titles[title], stemOf[work] = true, stems[i]
	}
	if shared && len(titles) > 1 {
		return workField
	}
	return ""
}

// findGroup makes a field the group if it behaves as authors do. Left out, it would let a model
// score by knowing the author. A group that the user named gives way only to a field of people.
func (r *reading) findGroup(factors []factor, labels, groups factor, parts []corpus.Part) {
	if r.Group == noField || r.OnlyGroup || len(r.records) == 0 {
		return
	}
	if r.Pair != "" && r.Group == "" {
		groups = r.factor("", r.collect(func(rec *record) string { return rec.pair }))
	}
	var best, shared *factor
	for i, f := range factors {
		holdsGroups := r.Group == "" && r.Pair == "" || groups.liesIn(f) && len(f.levels) < len(groups.levels)
		switch {
		case !holdsGroups || !r.couldGroup(f, labels):
		case f.spans(parts, labels):
			shared = &factors[i]
		case best == nil || f.outranks(*best):
			best = &factors[i]
		}
	}
	if shared != nil {
		r.notes = append(r.notes, fmt.Sprintf("The given parts share the values of %s, which repeats as authors do, so a model may score "+
			"by knowing those; to hold them out, cross-validate all the texts with `group: %s`", r.describeField(shared.name), shared.name))
	}
	switch {
	case best == nil:
		return
	case r.groupGiven && !best.namesPeople():
		r.notes = append(r.notes, fmt.Sprintf("The field %s holds whole groups and goes with the classes. If it stands for authors or "+
			"sources, write `group: %[1]s`; if not, `group: {only: %s}`", best.name, r.Group))
		return
	case r.groupGiven:
		r.notes = append(r.notes, fmt.Sprintf("Texts are grouped by %s and not just by %s, since one person's texts are not independent; "+
			"`group: {only: %[2]s}` overrules that", best.name, r.Group))
	default:
		r.notes = append(r.notes, fmt.Sprintf("Texts are grouped by %s, which repeats as authors do (%d groups), so that none is on both "+
			"sides of a split; the key `group` confirms or overrules that", r.describeField(best.name), best.distinct()))
	}
	r.Group = best.name
	for i := range r.records {
		r.records[i].group = cmp.Or(best.level(i), r.records[i].group)
	}
}

// spans reports whether holding out the tested levels would cost some class most of its training texts.
// Then the parts were not made to keep the levels apart.
func (f factor) spans(parts []corpus.Part, labels factor) bool {
	tested := make([]bool, len(f.levels))
	for i, part := range parts {
		if (part == corpus.Test || part == corpus.Dev) && f.level(i) != "" {
			tested[f.of[i]] = true
		}
	}
	keptOverLost := make([]int, len(labels.levels))
	for i, part := range parts {
		if part == corpus.Train && tested[f.of[i]] {
			keptOverLost[labels.of[i]]--
		} else if part == corpus.Train {
			keptOverLost[labels.of[i]]++
		}
	}
	return slices.Min(keptOverLost) < 0
}

var ratingName = regexp.MustCompile(`(?i)(^|[^\pL])(stars?|ratings?|scores?|overall|grade|points|polarity|sentiment|valence|` +
	`note|étoiles|estrellas|puntuación|sterne|bewertung)($|[^\pL])|(?-i:\p{Ll}(Rating|Score)$)`)

// isRating reports whether a field is a scale, such as the stars that the classes were cut from. Only its name
// tells it from authors who are numbered class by class.
func (f factor) isRating() bool {
	return ratingName.MatchString(f.name) && !slices.ContainsFunc(f.levels, func(level string) bool {
		return strings.Trim(level, "0123456789.,+-") != ""
	})
}

func (r *reading) describeField(name string) string {
	if formats.ColumnNumber(name) == 0 {
		return name
	} else if r.isTable() {
		return "column " + name
	}
	return "piece " + name + " of the file names"
}

func (f factor) namesPeople() bool { return formats.RoleOf(f.name) == formats.PersonRole }

// outranks prefers people, and then the larger groups.
func (f factor) outranks(other factor) bool {
	if f.namesPeople() != other.namesPeople() {
		return f.namesPeople()
	}
	return f.distinct() < other.distinct()
}

func (r *reading) couldGroup(f, labels factor) bool {
	taken := []string{r.Label, r.Number, r.Pair, r.Part}
	for _, covariate := range r.Covariates {
		taken = append(taken, covariate.Field)
	}
	filled := len(f.of) - f.count("")
	repeats := filled - f.distinct()
	if r.isOneOf(f.name, taken...) || repeats == 0 || 2*filled < len(f.of) || f.distinct() < 2 || f.isRating() {
		return false
	}
	if r.Pair != "" || r.Label == noField {
		return r.groupsWithoutClasses(f)
	}
	// A few repeats may fall within the classes by chance.
	agreement := labels.agreement()
	telling := f.namesPeople() || formats.RoleOf(f.name) == formats.GroupRole || 2*repeats >= filled ||
		math.Pow(agreement, float64(repeats)) < 0.01
	return telling && f.disagreement(labels) <= (1-agreement)/5 && f.subdivides(labels)
}

// groupsWithoutClasses judges a field where there are no classes to lie within. It must name people, be the author's
// place in a file's path, or stand for books or speakers that each have one number or place.
func (r *reading) groupsWithoutClasses(f factor) bool {
	const fewestGroups, fewestUnnamed = 5, 10
	if f.distinct() < fewestGroups || !r.measured() && r.Pair == "" {
		return false
	}
	if f.namesPeople() || formats.RoleOf(f.name) == formats.GroupRole && r.Place == nil {
		return true
	}
	_, notNumber := quantity.Bound(cmp.Or(f.levels[0], f.levels[1]))
	if r.Pair != "" || f.distinct() < fewestUnnamed {
		return false
	}
	if r.isOfPath(f.name) && (f.name == folderField || f.name == "1") && notNumber != nil && r.Place == nil {
		return true
	}
	targets := r.factor("", r.collect(func(rec *record) string { return fmt.Sprint(rec.value) }))
	// A town's name stands for its place, and is no group.
	return f.liesIn(targets) && (f.distinct() > 2*len(targets.levels) || r.Place == nil && notNumber != nil)
}

// groupPieces keeps the pieces of one document together where nothing else does.
func (r *reading) groupPieces() {
	isPiece := func(rec record) bool { return rec.Document != nil && rec.Source != "" && rec.Source != rec.ID }
	if r.Group != "" || len(r.records) == 0 || r.isTable() || !slices.ContainsFunc(r.records, isPiece) {
		return
	}
	for i, rec := range r.records {
		if r.records[i].group = rec.ID; isPiece(rec) {
			r.records[i].group = rec.Source
		}
	}
}
