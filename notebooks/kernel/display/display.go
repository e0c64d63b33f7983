// Package display makes values that a notebook shows as pictures or formatted
// text. Every cell has it without an import. It offers the calls that gophernotes
// documents, so that notebooks written for that kernel find them here:
//
//	Display(display.Markdown("# Results"))
//	display.Math(`e^{i\pi} + 1 = 0`)
package display

import (
	"fmt"
	"image"
	"os"
	"strings"
)

// MIMEMap holds one value for each MIME type: text as a string, an image as bytes.
type MIMEMap = map[string]any

// Data is a value in each of its formats.
type Data struct {
	Data      MIMEMap
	Metadata  MIMEMap
	Transient MIMEMap
}

// The formats that Jupyter shows.
const (
	MIMETypeHTML       = "text/html"
	MIMETypeJavaScript = "application/javascript"
	MIMETypeJPEG       = "image/jpeg"
	MIMETypeJSON       = "application/json"
	MIMETypeLatex      = "text/latex"
	MIMETypeMarkdown   = "text/markdown"
	MIMETypePDF        = "application/pdf"
	MIMETypePNG        = "image/png"
	MIMETypeSVG        = "image/svg+xml"
	MIMETypeText       = "text/plain"
)

// MIME returns data that is given in several formats.
func MIME(data, metadata MIMEMap) Data { return Data{Data: data, Metadata: metadata} }

// MakeData3 returns data in one format, with the text for a front end that lacks it.
func MakeData3(mimeType, plainText string, data any) Data {
	formats := MIMEMap{MIMETypeText: plainText}
	formats[mimeType] = data
	return Data{Data: formats}
}

// MakeData returns data in one format.
func MakeData(mimeType string, data any) Data {
	content, isBytes := data.([]byte)
	switch {
	case !isBytes:
		return MakeData3(mimeType, fmt.Sprint(data), data)
	case strings.HasPrefix(mimeType, "text/") || mimeType == MIMETypeSVG || mimeType == MIMETypeJavaScript:
		return MakeData(mimeType, string(content))
	}
	return MakeData3(mimeType, richText, data)
}

// File returns the content of a file. An empty MIME type is guessed.
func File(mimeType, path string) Data {
	content, err := os.ReadFile(path)
	if err != nil {
		panic(err) // shown as the cell's error
	}
	return Any(mimeType, content)
}

// HTML shows a fragment of a web page.
func HTML(html string) Data { return MakeData(MIMETypeHTML, html) }

// Markdown shows formatted text.
func Markdown(markdown string) Data { return MakeData(MIMETypeMarkdown, markdown) }

// Latex shows a formula within a line.
func Latex(latex string) Data {
	return MakeData3(MIMETypeLatex, latex, "$"+strings.Trim(latex, "$")+"$")
}

// Math shows a formula on a line of its own.
func Math(latex string) Data {
	return MakeData3(MIMETypeLatex, latex, "$$"+strings.Trim(latex, "$")+"$$")
}

// JavaScript runs a script in the browser.
func JavaScript(script string) Data { return MakeData(MIMETypeJavaScript, script) }

// JSON shows a tree that can be folded.
func JSON(tree map[string]any) Data { return MakeData(MIMETypeJSON, tree) }

// SVG shows a drawing.
func SVG(svg string) Data { return MakeData(MIMETypeSVG, svg) }

// PNG shows an encoded picture.
func PNG(png []byte) Data { return MakeData(MIMETypePNG, png) }

// JPEG shows an encoded picture.
func JPEG(jpeg []byte) Data { return MakeData(MIMETypeJPEG, jpeg) }

// PDF shows a document.
func PDF(pdf []byte) Data { return MakeData(MIMETypePDF, pdf) }

// Image shows a picture.
func Image(img image.Image) Data { return PNG(encodePNG(img)) }
