package lang

import "testing"

// The two-letter codes are those of ISO 639-1.
func TestBase(t *testing.T) {
	for tag, want := range map[string]string{"en-GB": "en", " pt_BR ": "pt", "deu-CH": "de", "FRA": "fr", "zh-Hant-TW": "zh",
		"gsw": "gsw", "coastal": "coastal", "": ""} {
		if got := Base(tag); got != want {
			t.Errorf("Base(%q) = %q, want %q", tag, got, want)
		}
	}
}
