package chart

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"slices"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

const (
	dotsPerInch = 200
	paletteSize = 256
	greys       = 5
	maxPixels   = 16e6 // larger figures get a lower resolution
)

// pngCanvas draws the text that gonum cannot as shapes.
type pngCanvas struct{ *vgimg.Canvas }

func (c pngCanvas) FillString(face font.Face, at vg.Point, text string) {
	if s := (style{face: face}); s.needsShaping(text) {
		c.Fill(s.outlines(text, at))
	} else {
		c.Canvas.FillString(face, at, text)
	}
}

// png puts a footnote, if there is one, under the figure.
func (g page) png(footnote string) ([]byte, error) {
	notes := smallStyle().wrap(footnote, g.width-2*margin, 5)
	height := g.height + smallStyle().heightOf(notes)
	squareInches := g.width * height / (72 * 72)
	dpi := max(1, min(dotsPerInch, int(math.Sqrt(maxPixels/squareInches))))
	canvas := newCanvas(g.width, height, dpi)
	p := pen{pngCanvas{canvas}, height}
	g.draw(p) // the canvas is white already
	p.textBelow(smallStyle(), point{margin, g.height - margin/2}, alignLeft, notes...)
	var out bytes.Buffer
	if err := png.Encode(&out, paletted(canvas.Image().(*image.RGBA))); err != nil {
		return nil, err
	}
	return withResolution(out.Bytes(), dpi), nil
}

// newCanvas brings its own context, since gonum would copy the blank image pixel by pixel to make one.
func newCanvas(width, height float64, dpi int) *vgimg.Canvas {
	pixels := func(points float64) int { return int(points/72*float64(dpi) + 0.5) }
	img := image.NewRGBA(image.Rect(0, 0, pixels(width), pixels(height)))
	context := gg.NewContextForRGBA(img)
	context.SetLineCapButt()
	context.InvertY()
	return vgimg.NewWith(vgimg.UseImageWithContext(img, context), vgimg.UseDPI(dpi))
}

// withResolution adds a pHYs chunk, from which LaTeX and word processors take a picture's size.
func withResolution(picture []byte, dpi int) []byte {
	const headerEnd, inMetres = 33, 1
	perMetre := binary.BigEndian.AppendUint32(nil, uint32(math.Round(float64(dpi)/0.0254)))
	body := slices.Concat([]byte("pHYs"), perMetre, perMetre, []byte{inMetres})
	chunk := binary.BigEndian.AppendUint32(append([]byte{0, 0, 0, 9}, body...), crc32.ChecksumIEEE(body))
	return slices.Insert(picture, headerEnd, chunk...)
}

// paletted keeps the colours of areas and lines, and rounds the shades along smoothed edges to a
// few. Those shades are nearly all of a PNG's bytes, and print cannot show them.
func paletted(img *image.RGBA) *image.Paletted {
	const flatRun, markerColors = 16, 24
	counts, flat := map[uint32]int{}, map[uint32]bool{}
	for series := range markerColors { // a marker is narrower than a flat run
		c := seriesColor(series)
		flat[binary.BigEndian.Uint32([]byte{c.R, c.G, c.B, c.A})] = true
	}
	eachRun(img, func(pixel uint32, start, end int) {
		if counts[pixel] += end - start; end-start >= flatRun {
			flat[pixel] = true
		}
	})
	common := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	coarse, nearest := coarseColors(common), make(map[uint32]uint8, len(counts))
	out := image.NewPaletted(img.Rect, slices.Clone(coarse))
	for _, pixel := range common {
		c := rgb(pixel >> 8)
		if nearest[pixel] = uint8(coarse.Index(c)); c.R == c.G && c.G == c.B {
			nearest[pixel] = uint8(coarse[:greys].Index(c))
		}
		if flat[pixel] && coarse[nearest[pixel]] != c && len(out.Palette) < paletteSize {
			nearest[pixel], out.Palette = uint8(len(out.Palette)), append(out.Palette, c)
		}
	}
	eachRun(img, func(pixel uint32, start, end int) {
		if index := nearest[pixel]; index != 0 { // most is paper
			for i := start; i < end; i++ {
				out.Pix[i] = index
			}
		}
	})
	return out
}

// eachRun visits each stretch of equal pixels.
func eachRun(img *image.RGBA, visit func(pixel uint32, start, end int)) {
	const stride = 32
	at := func(i int) uint32 { return binary.BigEndian.Uint32(img.Pix[4*i:]) }
	for start, size := 0, len(img.Pix)/4; start < size; {
		pixel, end := at(start), start+1
		for end+stride <= size && at(end) == pixel && bytes.Equal(img.Pix[4*end:4*(end+stride)], img.Pix[4*(end-1):4*(end-1+stride)]) {
			end += stride
		}
		for end < size && at(end) == pixel {
			end++
		}
		visit(pixel, start, end)
		start = end
	}
}

// coarseColors returns the greys, for text and grids, and each pixel in turn that is unlike all before it.
func coarseColors(pixels []uint32) color.Palette {
	const apart = 40
	palette := color.Palette{paper(), faint(), blend(faint(), muted(), 0.5), muted(), ink()}
	gap := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	for _, pixel := range pixels {
		c := rgb(pixel >> 8)
		near := palette.Convert(c).(color.NRGBA)
		if max(gap(c.R, near.R), gap(c.G, near.G), gap(c.B, near.B)) > apart && len(palette) < paletteSize/2 {
			palette = append(palette, c)
		}
	}
	return palette
}
