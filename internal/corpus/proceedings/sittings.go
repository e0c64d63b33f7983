package proceedings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/lists"
)

var (
	chair  = regexp.MustCompile(`^(the |le |la |el |der |die |de |il |o |a |madam |mr )?(president[ae]?|prasident(in)?|voorzitter|chair(man|woman)?)$`)
	office = regexp.MustCompile(`(?i)\b(commission(er)?|council)\b`)
)

// readSittings returns the speeches that named speakers first made in the original language.
func (b *builder) readSittings() ([]Speech, error) {
	sides, err := lists.TryMap([]string{filepath.Join(b.Sittings, b.Original), filepath.Join(b.Sittings, b.Translation)}, listSittings)
	if err != nil {
		return nil, err
	}
	var speeches []Speech
	paired := 0
	for _, sitting := range slices.Sorted(maps.Keys(sides[0])) {
		if sides[1][sitting] == "" {
			continue
		}
		paired++
		turns, err := lists.TryMap([]string{sides[0][sitting], sides[1][sitting]}, readSitting)
		if err != nil {
			return nil, err
		}
		for _, speech := range merge(turns[0], turns[1]) {
			if kept, ok := b.keep(sitting, &speech); ok {
				speeches = append(speeches, kept)
			}
		}
	}
	if lone := len(sides[0]) + len(sides[1]) - 2*paired; lone > 0 {
		b.counts["Sittings left out for being in one language only"] = lone
	}
	if speeches == nil {
		return nil, fmt.Errorf("%s: of %d sittings in both %s and %s, none has a speech tagged LANGUAGE=%q; these must be Europarl's source files, with their <SPEAKER> tags",
			b.Sittings, paired, b.Original, b.Translation, strings.ToUpper(b.Original))
	}
	return speeches, nil
}

// listSittings maps the names of a language's sittings to their files.
func listSittings(dir string) (map[string]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("the sittings need a folder for each language: %w", err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		if name := entry.Name(); textfile.Ext(name) == ".txt" && !strings.HasPrefix(name, ".") {
			files[name[:strings.LastIndex(strings.ToLower(name), ".txt")]] = filepath.Join(dir, name)
		}
	}
	return files, nil
}

func readSitting(path string) ([]turn, error) {
	text, err := textfile.Open(path, "")
	if err != nil {
		return nil, err
	}
	defer text.Close()
	speeches, err := readTurns(text)
	return speeches, mustBeUTF8(err, "save the sitting as UTF-8")
}

// mustBeUTF8 rewords the error for a file that the `encoding` key does not apply to.
func mustBeUTF8(err error, remedy string) error {
	if located, ok := errors.AsType[*textfile.Error](err); ok && errors.Is(err, textfile.ErrEncoding) {
		return textfile.Errorf(located.Name, located.Line, "this line is not UTF-8; %s (the `encoding` key is for the table of members)", remedy)
	}
	return err
}

func (b *builder) keep(sitting string, speech *pairedTurn) (Speech, bool) {
	language, agreed := speech.Language()
	original, translation := speech.Sides[0], speech.Sides[1]
	first, second := parseName(original.Name), parseName(translation.Name)
	var reason string
	switch {
	case chair.MatchString(first.String()) || chair.MatchString(second.String()):
		reason = "being the chair's"
	case !agreed:
		reason = "having two original languages in the tags"
	case language == "":
		reason = "having no original language in the tags"
	case language != b.Original:
		reason = "being first made in another language"
	case !speech.Whole || original.Paragraphs == nil || translation.Paragraphs == nil:
		reason = "lacking text in one language"
	case !first.isPerson() && !second.isPerson():
		reason = "having no person's name in the tags"
	case first.isPerson() && second.isPerson() && !first.sharesWordWith(second):
		reason = "having different speakers in the two languages"
	}
	if reason != "" {
		b.counts["Speeches left out for "+reason]++
		return Speech{}, false
	}
	if original.Remarks > 0 {
		b.counts["Lines such as (Applause) left out of speeches"] += original.Remarks
	}
	name := original.Name
	if !first.isPerson() || second.isPerson() && len(second.words) > len(first.words) {
		name = translation.Name
	}
	return Speech{ID: sitting + " " + speech.ID, Sitting: sitting, Name: name, Pairs: speech.Align(),
		office: office.FindString(cmp.Or(original.Capacity, translation.Capacity) + " " + name)}, true
}
