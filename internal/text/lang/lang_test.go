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

func TestLocalesAndTags(t *testing.T) {
	for locale, tag := range map[string]string{"sr@latin": "sr-Latn", "sr_RS@latin": "sr-Latn-RS", "ca_ES@valencia": "ca-ES-valencia",
		"pt_BR": "pt-BR", "zh_Hans": "zh-Hans", "fr": "fr"} {
		if Tag(locale) != tag || Locale(tag) != locale || Base(locale) != Base(tag) {
			t.Errorf("%s gave %s, and %s gave %s", locale, Tag(locale), tag, Locale(tag))
		}
	}
	for locale, tag := range map[string]string{"de_DE.UTF-8@euro": "de-DE", "en@boldquot": "en-x-boldquot"} {
		if Tag(locale) != tag {
			t.Errorf("%s gave %s", locale, Tag(locale))
		}
	}
}
