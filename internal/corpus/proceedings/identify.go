package proceedings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
)

// leaveOut is the correction that keeps a speaker out of the corpus.
const leaveOut = "none"

const (
	openSpeaker = "a speaker who awaits review"
	openPlace   = "a birthplace that awaits review"
	byReview    = "the correction " + leaveOut
)

// identify finds a speech's speaker, or else asks who it is.
func (b *builder) identify(speech *Speech) (*Speaker, error) {
	// An office belongs to the question: a commissioner may share a member's name.
	asked := speech.Name
	if speech.office != "" && !office.MatchString(asked) {
		asked += " (" + speech.office + ")"
	}
	if fix := cmp.Or(b.review.correction(speakerKind, speech.ID), b.review.correction(speakerKind, asked)); fix != nil {
		return b.corrected(speech, asked, fix)
	}
	fitting, near := b.members.match(speech.Name)
	question := Question{Kind: speakerKind, Name: asked, Problem: "no member has this name", Candidates: titlesOf(near)}
	switch {
	case speech.office != "":
		question.Problem = "speaks for the Commission or the Council"
	case len(fitting) == 1:
		return b.locate(speech, fitting[0])
	case len(fitting) > 1:
		question.Problem, question.Candidates = "several members have this name", titlesOf(fitting)
	}
	b.ask(question, speech)
	return &Speaker{Basis: question.Problem, missing: openSpeaker}, nil
}

// corrected applies a correction that gives a member, or the region of someone who is none.
func (b *builder) corrected(speech *Speech, asked string, fix *correction) (*Speaker, error) {
	if strings.EqualFold(fix.value, leaveOut) {
		return &Speaker{Basis: "corrected", missing: byReview}, nil
	}
	m := b.members.named(fix.value)
	region, err := b.region(fix.value)
	switch {
	case m != nil && err == nil:
		return nil, fix.errorf("%q is both a member and a region; write %s or %s", fix.value, m.title, region)
	case m != nil:
		return b.locate(speech, m)
	case err != nil:
		return nil, fix.errorf("%q is no single member, region or country; write a member's identifier, a region's name or code, or %s", fix.value, leaveOut)
	}
	return b.bornIn(&Speaker{Person: asked, Basis: "corrected"}, region), nil
}

// locate finds a member's variety, or else asks where the birthplace lies.
func (b *builder) locate(speech *Speech, m *member) (*Speaker, error) {
	speaker := &Speaker{Person: m.title, Birthplace: m.birthplace, Basis: "corrected"}
	if fix := b.review.correction(birthplaceKind, m.title); fix != nil {
		if strings.EqualFold(fix.value, leaveOut) {
			speaker.missing = byReview
			return speaker, nil
		}
		region, err := b.region(fix.value)
		if err != nil {
			return nil, fix.errorf("%w, or write %s", err, leaveOut)
		}
		return b.bornIn(speaker, region), nil
	}
	citizenship := b.places.Find(m.citizenship)
	if len(citizenship) > 0 && !slices.Contains(b.home, citizenship[0].Country()) {
		speaker.Basis, speaker.missing = "the table's citizenship is "+m.citizenship, "a citizenship outside the varieties' countries"
		return speaker, nil
	}
	answer := b.places.Resolve(m.birthplace, b.home)
	if speaker.Basis = answer.Why; answer.Region != "" && b.tooWide(answer.Region) {
		speaker.Basis = "only the country is known"
	} else if answer.Region != "" {
		return b.bornIn(speaker, answer.Region), nil
	}
	b.ask(Question{Kind: birthplaceKind, Name: m.title, Birthplace: m.birthplace, Problem: speaker.Basis, Candidates: b.regionTitles(answer.Candidates)}, speech)
	speaker.missing = openPlace
	return speaker, nil
}

// tooWide reports whether the region is a country whose varieties are those of its parts.
func (b *builder) tooWide(region Region) bool {
	for part := range b.varieties {
		if part != region && part.Country() == region {
			return true
		}
	}
	return false
}

func (b *builder) bornIn(speaker *Speaker, region Region) *Speaker {
	speaker.Region, speaker.Variety = b.places.Name(region), cmp.Or(b.varieties[region], b.varieties[region.Country()])
	if speaker.Variety == "" {
		speaker.missing = "a birthplace outside the varieties"
	}
	return speaker
}

// region returns the one region or country of a name or code.
func (b *builder) region(name string) (Region, error) {
	if open := strings.LastIndex(name, "("); open >= 0 {
		name = strings.TrimSuffix(name[open+1:], ")") // a candidate, copied whole
	}
	switch found := b.places.Find(name); len(found) {
	case 0:
		return "", fmt.Errorf("%q is no region or country; give its English name or its GeoNames code, such as Wales or GB.WLS", name)
	case 1:
		return found[0], nil
	default:
		return "", fmt.Errorf("%q may be any of %s; give the code", name, strings.Join(b.regionTitles(found), ", "))
	}
}

func (b *builder) regionTitles(regions []Region) []string {
	return lists.Map(regions, func(region Region) string { return fmt.Sprintf("%s (%s)", b.places.Name(region), region) })
}

func (b *builder) ask(question Question, speech *Speech) {
	about := subjectOf(question.Kind, question.Name)
	if b.questions[about] == nil {
		question.FirstSpeech = speech.ID
		b.questions[about] = &question
	}
	b.questions[about].Speeches++
}
