package proceedings

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The people of these tests are made up.
const members = `mep_identifier,mep_given_name,mep_family_name,mep_citizenship,mep_place_of_birth
1,Ann Mary,Doe,United Kingdom,Glasgow
2,Bob,DOE,United Kingdom,Newport
3,Seán,Ó Roe,Ireland,Belfast
4,Cat,McPoe,United Kingdom,Gzira (Malta)
5,Dirk,Van Loe,Belgium,Glasgow
`

func write(t testing.TB, dir, name, content string) string {
	path := filepath.Join(dir, name)
	if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(content), 0o600) != nil {
		t.Fatal("cannot write ", path)
	}
	return path
}

// sitting gives each name one speech in English, which only the French side says.
func sitting(t testing.TB, names ...string) Settings {
	dir, en, fr, towns := t.TempDir(), "", "", ""
	for i, name := range names {
		name, opening, _ := strings.Cut(name, ": ")
		en += fmt.Sprintf("<SPEAKER ID=%d NAME=%q>\n%s Speech %[1]d.\n", i+1, name, opening)
		fr += fmt.Sprintf("<SPEAKER ID=%d LANGUAGE=\"EN\" NAME=%q>\nDiscours %[1]d.\n", i+1, name)
	}
	write(t, dir, "en/day.txt", en)
	write(t, dir, "fr/day.txt", fr)
	for _, town := range [][2]string{{"Glasgow", "SCT"}, {"Newport", "WLS"}, {"Newport", "ENG"}, {"Belfast", "NIR"}} {
		towns += fmt.Sprintf("1\t%s\t%[1]s\t\t0\t0\tP\tPPL\tGB\t\t%s\n", town[0], town[1])
	}
	regions := "GB.ENG\tEngland\tEngland\nGB.SCT\tScotland\tScotland\nGB.WLS\tWales\tWales\nGB.NIR\tNorthern Ireland\tNorthern Ireland\n"
	return Settings{Sittings: dir, Original: "en", Translation: "fr", Varieties: DefaultVarieties(),
		Members: write(t, dir, "members.csv", members), Towns: write(t, dir, "towns.txt", towns), Regions: write(t, dir, "regions.txt", regions)}
}

func build(t testing.TB, settings Settings, reviewCSV string) (*Result, *Review, error) {
	path := filepath.Join(t.TempDir(), "review.csv")
	if reviewCSV != "" {
		write(t, filepath.Dir(path), "review.csv", reviewCSV)
	}
	review, err := ReadReview(path)
	if err != nil {
		return nil, nil, err
	}
	result, err := Build(settings, review)
	return result, review, err
}

func varieties(r *Result) []string {
	var all []string
	for _, speech := range r.Speeches {
		all = append(all, speech.Variety)
	}
	return all
}

func TestNamesInTheirManyForms(t *testing.T) {
	roster, err := readMembers(write(t, t.TempDir(), "members.csv", members), "")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"Doe, Ann": "1", "Doe, A. J.": "1", "Mrs Mary Doe (PSE)": "1", "M. Bob Doe": "2", "Doe Bob": "2", "Doe, M": "1", "Doe": "12",
		"O Roe": "3", "MacPoe": "4", "van Loe": "5", "Loe": "", "Doe, Carl": "", "Ann Zoe Doe": "", "Doe of Roe": "", "": "",
	} {
		got := ""
		fitting, _ := roster.match(text)
		for _, m := range fitting {
			got += m.id
		}
		if got != want {
			t.Errorf("%q fits members %q, want %q", text, got, want)
		}
	}
}

func TestDoubtsGoToReviewAndCorrectionsApply(t *testing.T) {
	settings := sitting(t, "Doe, Ann", "Doe", "Doe, Bob", "Ó Roe", "McPoe", "Van Loe", "=Guest", "Doe, Ann: Member of the Commission. -", "Doe", "President")
	first, review, err := build(t, settings, "")
	if err != nil {
		t.Fatal(err)
	}
	csv, added := review.Extended(first.Questions)
	wantCSV := "\ufeff" + `kind,name,birthplace,problem,candidates,speeches,first_speech,correction
speaker,Doe,,several members have this name,Ann Mary Doe (1) | Bob DOE (2),2,day 2,
birthplace,Bob DOE (2),Newport,several regions have a place of that name,England (GB.ENG) | Wales (GB.WLS),1,day 3,
speaker,'=Guest,,no member has this name,,1,day 7,
speaker,"Doe, Ann (Commission)",,speaks for the Commission or the Council,Ann Mary Doe (1) | Bob DOE (2),1,day 8,
`
	wantWarnings := []string{"Speeches left out for a birthplace outside the varieties: 1", "Speeches left out for a birthplace that awaits review: 1",
		"Speeches left out for a citizenship outside the varieties' countries: 1", "Speeches left out for a speaker who awaits review: 4", "Speeches left out for being the chair's: 1"}
	if diff := cmp.Diff(wantCSV, string(csv)) + cmp.Diff(wantWarnings, first.Warnings) +
		cmp.Diff([]string{"Scotland", "", "", "Northern Ireland", "", "", "", "", ""}, varieties(first)); diff != "" || added != 4 {
		t.Fatal(added, diff)
	}

	answered := strings.NewReplacer("day 2,", "day 2,Bob DOE (2)", "day 3,", "day 3,wales", "day 7,", "day 7,Ireland", "day 8,", "day 8,None").Replace(wantCSV) +
		"speaker,day 9,,,,,,1\nspeaker,Nobody,,,,,,1\n"
	settings.Varieties["GB.NIR"] = "Ireland"
	second, review, err := build(t, settings, answered)
	if err != nil {
		t.Fatal(err)
	}
	csv, _ = review.Extended(second.Questions)
	if diff := cmp.Diff(answered, string(csv)) + cmp.Diff([]string{"Scotland", "Wales", "Wales", "Ireland", "", "", "Ireland", "", "Scotland"}, varieties(second)); diff != "" {
		t.Error(diff)
	}
	if want := `The correction for "Nobody" on line 7 of the review applies to no speech.`; !slices.Contains(second.Warnings, want) {
		t.Errorf("warnings: %q", second.Warnings)
	}
	french := second.Corpus(true)
	if err := french.CheckAligned(second.Corpus(false)); err != nil || french.Texts[1].Group != "Bob DOE (2)" || french.Texts[1].Sentences[0] != "Discours 2." {
		t.Errorf("%v, %+v", err, french.Texts[1])
	}
}

func TestAReviewKeepsTheUsersAdditions(t *testing.T) {
	result, review, err := build(t, sitting(t, "Doe"), "Checked in May\r\nName;Kind;Correction;Source\r\nDoe;Speaker;2;the minutes, page 4\r\n")
	if err != nil {
		t.Fatal(err)
	}
	csv, _ := review.Extended(result.Questions)
	if want := "\ufeffChecked in May\nName,Kind,Correction,Source\nDoe,Speaker,2,\"the minutes, page 4\"\nBob DOE (2),birthplace,,\n"; string(csv) != want {
		t.Errorf("got %q", csv)
	}
}

func TestBadCorrectionsNameTheirLine(t *testing.T) {
	for rows, want := range map[string]string{
		"speaker,Doe,Doe":                          `review.csv:2: "Doe" is no single member`,
		"speaker,Doe,2\nbirthplace,Bob Doe (2),Oz": `review.csv:3: "Oz" is no region or country`,
		"speaker,Doe,1\nspeaker,DOE,2":             "review.csv:3: line 2 has another correction",
		"place,Doe,1":                              `review.csv:2: the kind "place" is neither`,
		"speaker,\xd3 Roe,1":                       `review.csv:2: this line is not UTF-8; save the review as "CSV UTF-8"`,
	} {
		if _, _, err := build(t, sitting(t, "Doe"), "kind,name,correction\n"+rows); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzReview(f *testing.F) {
	f.Add("kind,name,correction\nspeaker,\"Doe, A\",Ann (1)\n")
	settings := sitting(f, "Doe", "Doe, Bob")
	f.Fuzz(func(t *testing.T, data string) {
		result, review, err := build(t, settings, data)
		if err != nil {
			return
		}
		csv, _ := review.Extended(result.Questions)
		_, again, err := build(t, settings, string(csv))
		if err != nil || !slices.Equal(again.Corrections(), review.Corrections()) {
			t.Fatalf("saving the review changed its corrections: %v", err)
		}
	})
}
