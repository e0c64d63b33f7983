package chart

import (
	"bytes"
	"io"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
)

// fonts finds a face for each character: the built-in one, or else one of the system's.
// Its faces and buffers are for one user at a time.
type fonts struct {
	sync.Mutex
	builtin   *font.Face
	system    func() *fontscan.FontMap
	script    language.Script
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	lines     map[string]setLine
}

var (
	regularFonts = sync.OnceValue(func() *fonts { return newFonts(liberationsansregular.TTF, font.WeightNormal) })
	boldFonts    = sync.OnceValue(func() *fonts { return newFonts(liberationsansbold.TTF, font.WeightBold) })
)

func (s style) fonts() *fonts {
	if s.bold {
		return boldFonts()
	}
	return regularFonts()
}

// newFonts scans nothing until a text needs more than the built-in font.
func newFonts(builtin []byte, weight font.Weight) *fonts {
	face, err := font.ParseTTF(bytes.NewReader(builtin))
	if err != nil {
		panic(err) // the font is part of the program
	}
	scan := func() *fontscan.FontMap {
		system := fontscan.NewFontMap(log.New(io.Discard, "", 0))
		_ = system.UseSystemFonts(indexFolder()) // without any, FontAdvice says what to install
		system.SetQuery(fontscan.Query{Families: []string{"Noto Sans", fontscan.SansSerif}, Aspect: font.Aspect{Weight: weight}})
		return system
	}
	return &fonts{builtin: face, system: sync.OnceValue(scan), lines: map[string]setLine{}}
}

// indexFolder is where the list of the system's fonts is kept between runs.
func indexFolder() string {
	cache, err := os.UserCacheDir()
	if folder := filepath.Join(cache, "isogloss-fonts"); err == nil && os.MkdirAll(folder, 0o777) == nil {
		return folder
	}
	return os.TempDir()
}

// SetScript implements shaping.FontmapScript.
func (f *fonts) SetScript(script language.Script) { f.script = script }

// ResolveFace implements shaping.Fontmap. For a character that no font has, the built-in one draws a box.
func (f *fonts) ResolveFace(r rune) *font.Face {
	if _, found := f.builtin.NominalGlyph(r); found {
		return f.builtin
	}
	// A symbol takes the script of its neighbours, whose fonts may lack it.
	for _, script := range []language.Script{f.script, language.LookupScript(r)} {
		f.system().SetScript(script)
		if face := f.system().ResolveFace(r); face != nil && draws(face, r) {
			return face
		}
	}
	return f.builtin
}

// draws is false for the pictures of a colour font, which have no outline.
func draws(face *font.Face, r rune) bool {
	glyph, found := face.NominalGlyph(r)
	if found {
		_, found = face.GlyphData(glyph).(font.GlyphOutline)
	}
	return found
}

// FontAdvice says which fonts to install so that a PNG can show a text. It returns ""
// if every character has a font.
func FontAdvice(text string) string {
	wanted := map[string]bool{}
	for _, r := range text {
		if r > unicode.MaxLatin1 && !isInvisible(r) && !regularFonts().have(r) {
			wanted[fontFor(r)] = true
		}
	}
	if len(wanted) == 0 {
		return ""
	}
	const most = 5
	names := slices.Sorted(maps.Keys(wanted))
	return "Some characters show as boxes, since no font here has them. Install " + strings.Join(names[:min(len(names), most)], ", ") +
		" (fonts.google.com/noto; on Debian, fonts-noto-core, fonts-noto-cjk and fonts-symbola)."
}

func (f *fonts) have(r rune) bool {
	f.Lock()
	defer f.Unlock()
	f.SetScript(language.LookupScript(r))
	return draws(f.ResolveFace(r), r)
}

func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Z)
}

// fontFor names the free font that has a character.
func fontFor(r rune) string {
	const firstEmoji, lastEmoji = 0x1F300, 0x1FAFF
	switch {
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo), 0x3000 <= r && r <= 0x30FF, 0xFF00 <= r && r <= 0xFFEF:
		return "Noto Sans CJK"
	case firstEmoji <= r && r <= lastEmoji:
		return "Noto Emoji (not the colour one)"
	case unicode.Is(unicode.Common, r):
		return "Noto Sans Symbols 2"
	case unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Inherited):
		return "Noto Sans"
	}
	for name, script := range unicode.Scripts {
		if unicode.Is(script, r) {
			return "the Noto font for " + strings.ReplaceAll(name, "_", " ")
		}
	}
	return "the font that your text's private characters belong to"
}
