package parallel

import (
	"regexp"
	"slices"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

// keyedFormats hold strings under keys, which would pass for words. The extensions .ts and .arb
// are languages' codes too, so those files are known by how they start.
var (
	keyedFormats = []string{".json", ".jsonl", ".json5", ".yaml", ".yml", ".toml", ".ini", ".properties", ".ftl",
		".strings", ".stringsdict", ".xcstrings", ".xml", ".resx", ".resw"}
	keyedStart = regexp.MustCompile(`^\s*(?:<\?xml|<!DOCTYPE TS|<resources\b|(?:\[\s*)?\{\s*(?:"|$)|\[\s*$|msgid ")`)
)

// CheckLines refuses a file that has keys or markup where it should have a segment on each line.
func CheckLines(name, firstLine string) error {
	if slices.Contains(keyedFormats, textfile.Ext(name)) || keyedStart.MatchString(firstLine) {
		return textfile.Errorf(name, 0, "this is JSON, YAML, XML or the like, which is not a format that isogloss reads translations from; "+
			"give a segment on each line, or a file that ends in .po, .xlf, .tmx, .tsv or .csv")
	}
	return nil
}
