package chart

import (
	"image/color"
	"math"
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func paper() color.NRGBA { return rgb(0xffffff) }
func ink() color.NRGBA   { return rgb(0x222222) }
func muted() color.NRGBA { return rgb(0x666666) }
func faint() color.NRGBA { return rgb(0xdddddd) }

// seriesColor returns the colours of Okabe and Ito, which colour-blind readers
// can tell apart, and then darker and lighter rounds of them. The yellow is darkened to show on white.
func seriesColor(series int) color.NRGBA {
	palette := [...]uint32{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x777777, 0xc4bd00}
	base := rgb(palette[series%len(palette)])
	switch series / len(palette) % 3 {
	case 1:
		return blend(base, ink(), 0.55)
	case 2:
		return blend(base, paper(), 0.55)
	}
	return base
}

// blend returns the colour that lies the given share of the way from a to b.
func blend(a, b color.NRGBA, share float64) color.NRGBA {
	mix := func(x, y uint8) uint8 { return uint8(math.Round(float64(x) + share*(float64(y)-float64(x)))) }
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: 255}
}

func translucent(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

// shade maps -1 to vermilion, 0 to near white and 1 to blue, in steps few
// enough for the PNG's palette.
func shade(level float64) color.NRGBA {
	const steps = 32
	end := rgb(0x08519c)
	if level < 0 {
		end = rgb(0xb84a00)
	}
	return blend(rgb(0xf7f9fb), end, math.Round(math.Abs(level)*steps)/steps)
}
