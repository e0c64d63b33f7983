package parallel

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/text/lang"
)

// segments returns the <mrk mtype="seg"> elements inside.
func (n *node) segments() (found []*node) {
	for _, child := range n.children {
		if child.attribute("mtype") == "seg" {
			found = append(found, child)
		} else {
			found = append(found, child.segments()...)
		}
	}
	return found
}

func (n *node) blank() bool {
	return !slices.ContainsFunc(n.children, func(child *node) bool { return child.Name.Local != "" || strings.TrimSpace(child.text) != "" })
}

func (c *Catalogue) inner(n *node) string { return c.text[n.opened:n.closing] }

var tagName = regexp.MustCompile(`^<([^\s/>]+)`)

// element returns an element with other content.
func element(startTag, content string) string {
	return strings.TrimSuffix(strings.TrimSuffix(startTag, ">"), "/") + ">" + content + "</" + tagName.FindStringSubmatch(startTag)[1] + ">"
}

var tagAttribute = regexp.MustCompile(`\s([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')`)

func withAttribute(startTag, name, value string) string {
	attribute := fmt.Sprintf(` %s="%s"`, name, strings.ReplaceAll(xmlEscapes.Replace(value), `"`, "&quot;"))
	end := len(tagName.FindString(startTag))
	for _, at := range tagAttribute.FindAllStringSubmatchIndex(startTag, -1) {
		if end = at[1]; startTag[at[2]:at[3]] == name {
			return startTag[:at[0]] + attribute + startTag[end:]
		}
	}
	return startTag[:end] + attribute + startTag[end:]
}

func (c *Catalogue) findInXLIFF(text *textfile.Reader) error {
	return readXML(text, "xliff", []string{"xliff"}, func(root *node) error {
		c.findUnits(root)
		return nil
	})
}

func (c *Catalogue) findUnits(n *node) {
	before := len(c.Gaps)
	if n.Name.Local == "unit" {
		keepSpans(n, nil)
	}
	if name := n.Name.Local; name == "trans-unit" || name == "segment" {
		keepLockedSegments(n)
		if n.translatable() && !n.locked() && n.child("source") != nil {
			c.findGaps(n)
		}
		return
	}
	for _, child := range n.children {
		if slices.Contains([]string{"xliff", "file", "body", "group", "unit", "trans-unit", "segment"}, child.Name.Local) {
			c.findUnits(child)
		}
	}
	for stated, missing := range map[string]string{"srcLang": "trgLang", "source-language": "target-language"} {
		if n.attribute(stated) != "" && n.targetLanguage() == "" {
			c.replace(n.start, n.opened, c.Gaps[before:], func() string {
				return withAttribute(c.text[n.start:n.opened], missing, lang.Tag(c.language))
			})
		}
	}
}

// findGaps takes a target that is missing or blank, or a copy of the source whose state says
// that it awaits translation. Of a segmented unit it takes each blank segment.
func (c *Catalogue) findGaps(unit *node) {
	source, target, state := cmp.Or(unit.child("seg-source"), unit.child("source")), unit.child("target"), unit.state()
	if unit.attribute("approved") == "yes" || slices.Contains([]string{"reviewed", "signed-off", "final"}, state) {
		return
	}
	awaits := state == "new" || state == "needs-translation" || state == "initial" && unit.attribute("subState") != forReview
	before := len(c.Gaps)
	if target == nil || target.blank() || awaits && c.inner(target) == c.inner(source) {
		c.fillTarget(unit, source, target)
	} else {
		c.fillSegments(source, target)
	}
	if unit.Name.Local == "segment" {
		c.replace(unit.start, unit.opened, c.Gaps[before:], func() string {
			return withAttribute(withAttribute(c.text[unit.start:unit.opened], "state", "initial"), "subState", forReview)
		})
	}
}

// forReview marks a segment of XLIFF 2, whose own states have no word for it.
const forReview = "isogloss:needs-review"

func needingReview(startTag string) string {
	return withAttribute(withAttribute(startTag, "state", "needs-review-translation"), "state-qualifier", "mt-suggestion")
}

func (c *Catalogue) fillTarget(unit, source, target *node) {
	before := len(c.Gaps)
	content := c.translated(source, target != nil && !target.blank())
	start, end, lead := source.end, source.end, c.text[len(strings.TrimRight(c.text[:source.start], " \t\r\n")):source.start]
	tag := "<" + strings.TrimSuffix(tagName.FindStringSubmatch(c.text[source.start:source.opened])[1], source.Name.Local) + "target>"
	if space := source.attribute("space"); space != "" {
		tag = withAttribute(tag, "xml:space", space)
	}
	if target != nil {
		start, end, lead, tag = target.start, target.end, "", c.text[target.start:target.opened]
	}
	if unit.Name.Local == "trans-unit" {
		tag = needingReview(tag)
	}
	c.replace(start, end, c.Gaps[before:], func() string { return lead + element(tag, content()) })
}

func (c *Catalogue) fillSegments(source, target *node) {
	before, sources := len(c.Gaps), map[string]*node{}
	for _, segment := range source.segments() {
		sources[segment.attribute("mid")] = segment
	}
	for _, segment := range target.segments() {
		if from := sources[segment.attribute("mid")]; from != nil && !from.kept && segment.blank() {
			first := len(c.Gaps)
			content := c.translated(from, false)
			c.replace(segment.start, segment.end, c.Gaps[first:], func() string { return element(c.text[segment.start:segment.opened], content()) })
		}
	}
	c.replace(target.start, target.opened, c.Gaps[before:], func() string { return needingReview(c.text[target.start:target.opened]) })
}

var xmlEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;")

// translated adds the gaps of an element's content, and returns what writes it in translation.
// Copied means that the target which is being filled in is a copy of the source.
func (c *Catalogue) translated(source *node, copied bool) func() string {
	if segments := source.segments(); len(segments) > 0 {
		contents := lists.Map(segments, func(segment *node) func() string { return c.translated(segment, copied) })
		return func() string {
			text, at := "", source.opened
			for i, segment := range segments {
				text, at = text+c.text[at:segment.start]+element(c.text[segment.start:segment.opened], contents[i]()), segment.end
			}
			return text + c.text[at:source.closing]
		}
	}
	if source.kept && copied {
		return func() string { return c.inner(source) }
	} else if source.kept {
		return func() string { return "" }
	}
	codes := &inlineCodes{file: c.text}
	gap := &Gap{Line: source.line, Source: codes.flatten(source),
		SourceLanguage: source.sourceLanguage(), TargetLanguage: source.targetLanguage()}
	if !source.blank() {
		c.Gaps = append(c.Gaps, gap)
	}
	return func() string { return strings.NewReplacer(codes.pairs...).Replace(xmlEscapes.Replace(gap.Translation)) }
}

// inlineCodes turns inline elements into placeholders, and remembers the markup of each.
type inlineCodes struct {
	file  string
	pairs []string
}

func (c *inlineCodes) add(form string, start, end int) string {
	return c.standIn(form, c.file[start:end])
}

func (c *inlineCodes) standIn(form, markup string) string {
	placeholder := fmt.Sprintf(form, len(c.pairs)/2)
	c.pairs = append(c.pairs, xmlEscapes.Replace(placeholder), markup)
	return placeholder
}

func (c *inlineCodes) flatten(n *node) string {
	var text strings.Builder
	for _, child := range n.children {
		protected := child.attribute("translate") == "no" || child.attribute("mtype") == "protected"
		switch name := child.Name.Local; {
		case name == "" && child.kept:
			text.WriteString(c.standIn("{xliff%d}", xmlEscapes.Replace(child.text)))
		case name == "":
			text.WriteString(child.text)
		case protected || name == "x" || name == "ph" || name == "cp":
			text.WriteString(c.add("{xliff%d}", child.start, child.end))
		case (name == "g" || name == "pc" || name == "mrk") && len(child.children) > 0:
			text.WriteString(c.add("<xliff%d>", child.start, child.opened) + c.flatten(child) + c.add("</xliff%d>", child.closing, child.end))
		default:
			text.WriteString(c.add("<xliff%d/>", child.start, child.end))
		}
	}
	return text.String()
}
