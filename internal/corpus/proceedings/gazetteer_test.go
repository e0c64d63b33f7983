package proceedings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func openSample(t testing.TB, birthplaces ...string) *gazetteer {
	regions, towns := "", ""
	for _, row := range []string{"GB.ENG England", "GB.SCT Scotland", "GB.WLS Wales", "GB.NIR Northern Ireland", "IE.L Leinster", "IE.U Ulster", "CA.08 Ontario"} {
		code, name, _ := strings.Cut(row, " ")
		regions += fmt.Sprintf("%s\t%s\t%[2]s\t1\n", code, name)
	}
	for _, row := range []string{"Bangor GB NIR", "Newport GB WLS", "Newport GB ENG", "London GB ENG", "London CA 08", "Malton CA 08", "Dublin IE L Duibhlinn", "Glasgow GB SCT"} {
		f := append(strings.Fields(row), "")
		towns += fmt.Sprintf("1\t%s\t%[1]s\t%s\t0\t0\tP\tPPL\t%s\t\t%s\n", f[0], f[3], f[1], f[2])
	}
	regionsPath, townsPath := filepath.Join(t.TempDir(), "regions.txt"), filepath.Join(t.TempDir(), "towns.txt")
	if os.WriteFile(regionsPath, []byte(regions), 0o600) != nil || os.WriteFile(townsPath, []byte(towns), 0o600) != nil {
		t.Fatal("cannot write the files")
	}
	if _, err := openGazetteer(townsPath); err == nil {
		t.Error("towns were taken for regions")
	}
	g, err := openGazetteer(regionsPath)
	if err == nil {
		err = g.loadTowns(townsPath, birthplaces)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// The gazetteer here lacks the Welsh Bangor and the English Malton, as small ones do.
func TestResolve(t *testing.T) {
	for birthplace, want := range map[string]Region{
		"LONDON": "GB.ENG", "London, Ontario": "CA.08", "London (Canada)": "CA.08", "London, UK": "GB.ENG", "Duibhlinn": "IE.L",
		"Bangor, Gwynedd": "GB.WLS", "Bangor (Co. Down)": "GB.NIR", "Newport, Fife": "GB.SCT", "Nowhere - Scotland": "GB.SCT",
		"Nowhere nr Glasgow": "GB.SCT", "Nowhere (Malta)": "MT", "Nowhere, Ireland": "IE", "Co. Donegal": "IE.U",
		"": "", "Newport": "", "Newport (UK)": "", "Malton": "", "Bangor, Arfon": "", "London, ON": "", "London, CA": "",
		"Bangor, Gwynedd, Scotland": "", "Nowhere, Ulster": "", "Bangor near Glasgow": "",
	} {
		got := openSample(t, birthplace).Resolve(birthplace, []Region{"GB", "IE"})
		if got.Region != want || got.Why == "" {
			t.Errorf("%q: got %+v, want %q", birthplace, got, want)
		}
	}
}

func FuzzResolve(f *testing.F) {
	f.Add("Newport nr London (Wales, UK)")
	g := openSample(f, "Newport, London, Bangor")
	f.Fuzz(func(t *testing.T, birthplace string) {
		if got := g.Resolve(birthplace, []Region{"GB"}); got.Why == "" || got.Region != "" && got.Candidates != nil {
			t.Fatalf("%+v", got)
		}
	})
}
