package transcode

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"slices"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// toSRGB applies an ICC profile, in place, to what shrink gave. Like a browser, it ignores a
// profile that is broken or made for another kind of picture, and clips colours that sRGB lacks:
// imaging.ConvertToSRGB searches for a near one instead, which is many times slower on a vivid
// photo. It leaves off when ctx ends.
func toSRGB(ctx context.Context, img image.Image, profile []byte) image.Image {
	if !claimsFit(profile) {
		return img
	}
	parsed, err := icc.NewProfileReader(bytes.NewReader(profile)).ReadProfile()
	if err != nil || !describes(parsed.Header.DataColorSpace, img) || parsed.IsSRGB() {
		return img
	}
	const keepBlack, clip, mapGamut, optimize = true, true, false, true
	channels := map[icc.ColorSpace]int{icc.ColorSpaceGray: 1, icc.ColorSpaceRGB: 3, icc.ColorSpaceCMYK: 4}[parsed.Header.DataColorSpace]
	pipeline, err := parsed.CreateTransformerToSRGB(icc.RelativeColorimetricRenderingIntent, keepBlack, channels, clip, mapGamut, optimize)
	if err != nil {
		return img
	}

	canvas, ok := img.(*image.NRGBA)
	if !ok {
		canvas = (*image.NRGBA)(img.(*image.CMYK))
	}
	in, out := make([]float64, 4), make([]float64, 4)
	for row := range slices.Chunk(canvas.Pix, canvas.Stride) {
		if ctx.Err() != nil {
			break
		}
		for pixel := range slices.Chunk(row, 4) {
			for i := range channels {
				in[i] = float64(pixel[i]) / 255
			}
			if channels == 4 {
				pipeline.TransformGeneral(out, in)
				pixel[3] = 0xff
			} else {
				out[0], out[1], out[2] = pipeline.Transform(in[0], in[1], in[2])
			}
			for i := range 3 {
				pixel[i] = uint8(out[i]*255 + 0.5)
			}
		}
	}
	return canvas
}

func describes(space icc.ColorSpace, img image.Image) bool {
	light, ok := img.(*image.NRGBA)
	if !ok {
		return space == icc.ColorSpaceCMYK
	}
	for p := light.Pix; len(p) > 0; p = p[4:] {
		if p[0] != p[1] || p[1] != p[2] {
			return space == icc.ColorSpaceRGB
		}
	}
	return space != icc.ColorSpaceCMYK
}

// claimsFit checks the sizes that the ICC parser allocates unchecked. One wrong byte there asks
// for gigabytes, and running out of memory is no panic that could be recovered.
func claimsFit(profile []byte) bool {
	const countAt, firstTag, tagBytes, maxTags = 128, 132, 12, 100
	count := numberAt(profile, countAt)
	if count > maxTags {
		return false
	}
	for i := range count {
		start, size := numberAt(profile, firstTag+i*tagBytes+4), numberAt(profile, firstTag+i*tagBytes+8)
		if start+size > len(profile) || !tagFits(profile[start:start+size]) {
			return false
		}
	}
	return true
}

func tagFits(tag []byte) bool {
	switch {
	case hasAt(tag, 0, "curv"):
		return numberAt(tag, 8) < len(tag)
	case hasAt(tag, 0, "mAB ", "mBA "):
		// These nest curves, and a table whose entries must take one or two bytes.
		for at := range tag {
			if hasAt(tag, at, "curv") && !tagFits(tag[at:]) {
				return false
			}
		}
		table := numberAt(tag, 24)
		return table == 0 || hasAt(tag, table+16, "\x01", "\x02")
	}
	return true
}

// numberAt is 0 past the end, where the parser fails by itself.
func numberAt(data []byte, at int) int {
	if at+4 > len(data) {
		return 0
	}
	return int(binary.BigEndian.Uint32(data[at:]))
}
