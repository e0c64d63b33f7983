package proceedings

import (
	"testing"

	"github.com/isogloss/isogloss/internal/testenv"
)

func realSettings(t *testing.T) Settings {
	return Settings{Sittings: testenv.Data(t, "europarl"), Original: "en", Translation: "fr", Varieties: DefaultVarieties(),
		Members: testenv.Data(t, "meps", "data_v1_meps_5_en.csv"), Encoding: "windows-1252",
		Towns: testenv.Data(t, "geonames", "cities15000.txt"), Regions: testenv.Data(t, "geonames", "admin1CodesASCII.txt")}
}

func TestSampleSittings(t *testing.T) {
	result, _, err := build(t, realSettings(t), "")
	if err != nil {
		t.Fatal(err)
	}
	matched := 0
	for _, speech := range result.Speeches {
		if speech.Person != "" {
			matched++
		}
	}
	texts := result.Corpus(false)
	t.Logf("%d of %d speeches matched to a member, %d with a variety", matched, len(result.Speeches), len(texts.Texts))
	if len(result.Speeches) < 50 || matched*10 < len(result.Speeches)*9 || len(texts.Classes()) != 5 || !texts.Grouped() {
		t.Errorf("classes %q", texts.Classes())
	}
}

func TestRealBirthplaces(t *testing.T) {
	b := &builder{Settings: realSettings(t)}
	if err := b.load(); err != nil {
		t.Fatal(err)
	}
	regions := map[string]Region{}
	all, resolved := 0, 0
	for _, m := range b.members.all {
		if m.citizenship != "United Kingdom" && m.citizenship != "Ireland" {
			continue
		}
		region := b.places.Resolve(m.birthplace, b.home).Region
		if regions[m.birthplace], all = region, all+1; region != region.Country() {
			resolved++
		}
	}
	t.Logf("%d of %d birthplaces resolved to a region", resolved, all)
	if all != 106 || resolved*10 < all*7 {
		t.Errorf("regions: %v", regions)
	}
	// Lima and Aden have no namesakes at home, and the rest are where an atlas has them.
	for birthplace, want := range map[string]Region{"Bangor, Gwynedd": "GB.WLS", "Belfast": "GB.NIR", "Dungloe (Co. Donegal)": "IE.U",
		"Hermon nr Crymych (Wales)": "GB.WLS", "St. Andrews (Fife)": "GB.SCT", "London": "GB.ENG", "Gzira (Malta)": "MT", "Lima": "", "Aden": ""} {
		if got, ok := regions[birthplace]; !ok || got.Country() != want.Country() || got != want && want != "MT" {
			t.Errorf("%s: got %q, want %q", birthplace, got, want)
		}
	}
}
