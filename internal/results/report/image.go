package report

import (
	"fmt"
	"html/template"
	"regexp"
	"strings"

	"github.com/isogloss/isogloss/pkg/results"
)

type image struct {
	Caption caption
	// Source and Narrow are the attributes that hold the figure, and its drawing for a phone.
	Source, Narrow template.HTMLAttr
	// Points and NarrowPoints are the widths that they were drawn for.
	Points, NarrowPoints string
}

var drawnWidth = regexp.MustCompile(`width="([0-9.]+)pt"`)

// newImage embeds a figure. As an img, an SVG can run and fetch nothing.
func newImage(tree *results.Tree, c caption) (image, error) {
	svg, err := tree.Read(c.Path + ".svg")
	picture := image{Caption: c, Source: embedded("src", svg), Points: widthOf(svg)}
	picture.NarrowPoints = picture.Points
	if narrow := tree.Narrow[c.Path]; narrow != nil && widthOf(narrow) != picture.Points {
		picture.Narrow, picture.NarrowPoints = embedded("srcset", narrow), widthOf(narrow)
	}
	return picture, err
}

func widthOf(svg []byte) string {
	if width := drawnWidth.FindSubmatch(svg); width != nil {
		return string(width[1])
	}
	return ""
}

// embedded returns an attribute with a data URL. Escaping the few bytes that would end the
// attribute or the URL takes less room than base64.
func embedded(attribute string, svg []byte) template.HTMLAttr {
	var url strings.Builder
	for _, b := range svg {
		if b < ' ' || strings.IndexByte(`'&%#`, b) >= 0 || b == ' ' && attribute == "srcset" {
			fmt.Fprintf(&url, "%%%02X", b)
		} else {
			url.WriteByte(b)
		}
	}
	return template.HTMLAttr(attribute + "='data:image/svg+xml," + url.String() + "'")
}
