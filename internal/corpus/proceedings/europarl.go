package proceedings

import (
	"regexp"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

// turn is one speaker's turn, in one language.
type turn struct {
	// ID is the speaker tag's number, without leading zeros.
	ID   string
	Name string
	// Language is the one first spoken, in lower case, or "" where the file is silent.
	Language string
	// Capacity is a political group or an office, such as "Member of the Commission".
	Capacity   string
	Paragraphs [][]string
	// Remarks counts the lines left out for being the record's own, such as "(Applause)".
	Remarks int
}

var (
	tagLine   = regexp.MustCompile(`(?i)^</?(CHAPTER|SPEAKER|P)\b`)
	attribute = regexp.MustCompile(`(?i)\b(ID|NAME|LANGUAGE|AFFILIATION)\s*=\s*(?:"(.*?)"(?:\s+(?:[A-Z]+\s*=|$)|\s*/?>)|([^\s">/]+))`)
	// opening is what may stand before a speech's first word: "rapporteur. - (DE) ".
	opening = regexp.MustCompile(`^[\s,.]*(?:([^.()]{1,80}?)\s*(?:\. ?[-–]\s|\. (\([A-Z]{2}\))))?[\s.–-]*(\([A-Z]{2}\))?[\s.–-]*`)
	remark  = regexp.MustCompile(`^\([^()]*\)\.?$`)
)

// readTurns returns the speeches of a sitting. Text outside them, such as headings, is not read.
func readTurns(text *textfile.Reader) ([]turn, error) {
	var speeches []turn
	inSpeech, newParagraph := false, true
	for text.Scan() {
		line := strings.TrimSpace(text.Text())
		if tag := tagOf(line); tag != "" {
			if newParagraph = true; tag == "P" {
				continue
			}
			if inSpeech = tag == "SPEAKER" && line[1] != '/'; inSpeech {
				speech := speakerTag(line)
				if speech.ID == "" {
					return nil, text.Errorf("this speaker tag has no ID, by which the two languages are paired")
				}
				speeches = append(speeches, speech)
			}
		} else if inSpeech && speeches[len(speeches)-1].add(line, newParagraph) {
			newParagraph = false
		}
	}
	return speeches, text.Err()
}

func tagOf(line string) string {
	if strings.HasPrefix(line, "<") {
		if match := tagLine.FindStringSubmatch(line); match != nil {
			return strings.ToUpper(match[1])
		}
	}
	return ""
}

func speakerTag(line string) (speech turn) {
	// Names may hold bare quotes, so a value ends only where the next attribute starts.
	for at := attribute.FindStringSubmatchIndex(line); at != nil; at = attribute.FindStringSubmatchIndex(line) {
		start, end := max(at[4], at[6]), max(at[5], at[7])
		value := strings.TrimSpace(line[start:end])
		switch strings.ToUpper(line[at[2]:at[3]]) {
		case "ID":
			if speech.ID = strings.TrimLeft(value, "0"); speech.ID == "" && value != "" {
				speech.ID = "0"
			}
		case "NAME":
			speech.Name = value
		case "LANGUAGE":
			speech.Language = strings.ToLower(value)
		case "AFFILIATION":
			speech.Capacity = value
		}
		line = line[end:]
	}
	return speech
}

// add appends a line of the speech, and reports whether it held any of the speaker's words.
func (s *turn) add(line string, newParagraph bool) bool {
	if len(s.Paragraphs) == 0 {
		line = s.stripOpening(line)
	}
	if line == "" {
		return false
	}
	if remark.MatchString(line) {
		s.Remarks++
		return false
	}
	if newParagraph {
		s.Paragraphs = append(s.Paragraphs, nil)
	}
	last := &s.Paragraphs[len(s.Paragraphs)-1]
	*last = append(*last, line)
	return true
}

func (s *turn) stripOpening(line string) string {
	match := opening.FindStringSubmatch(line)
	if s.Capacity == "" {
		s.Capacity = match[1]
	}
	if marker := match[2] + match[3]; s.Language == "" && marker != "" {
		s.Language = strings.ToLower(marker[1:3])
	}
	return line[len(match[0]):]
}
