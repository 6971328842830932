package transcode

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"io"

	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/jpeg"
	"golang.org/x/image/webp"
)

// decoder reads one format. These are called directly because imaging.Decode works on the
// full-size picture, and hands what it cannot read to ImageMagick.
type decoder struct {
	config func(io.Reader) (image.Config, error)
	pixels func(io.Reader) (image.Image, error)
}

func decoderOf(f format) decoder {
	switch f {
	case formatJPEG:
		return decoder{jpeg.DecodeConfig, jpeg.Decode}
	case formatPNG:
		return decoder{png.DecodeConfig, png.Decode} // of an APNG, the still that it shows by default
	case formatWebP:
		return decoder{webp.DecodeConfig, decodeWebP}
	default:
		return decoder{gif.DecodeConfig, gif.Decode}
	}
}

// decodeWebP stretches the video levels of a lossy WebP to the full range that image.YCbCr
// stands for. Left alone, black and white both come out grey.
func decodeWebP(r io.Reader) (image.Image, error) {
	img, err := webp.Decode(r)
	switch img := img.(type) {
	case *image.YCbCr:
		stretchLevels(img)
	case *image.NYCbCrA:
		stretchLevels(&img.YCbCr)
		return withOpacity(img), err
	}
	return img, err
}

// withOpacity converts by hand, because imaging gives each row of this type the opacity of its
// first pixel.
func withOpacity(img *image.NYCbCrA) *image.NRGBA {
	converted := imaging.Clone(&img.YCbCr)
	for y := range img.Rect.Dy() {
		for x, opacity := range img.A[y*img.AStride:][:img.Rect.Dx()] {
			converted.Pix[y*converted.Stride+4*x+3] = opacity
		}
	}
	return converted
}

func stretchLevels(img *image.YCbCr) {
	stretch := func(plane []byte, from, to, span float64) {
		var levels [256]byte
		for level := range levels {
			levels[level] = byte(min(max((float64(level)-from)*255/span+to+0.5, 0), 255))
		}
		for i, level := range plane {
			plane[i] = levels[level]
		}
	}
	stretch(img.Y, 16, 0, 219)
	stretch(img.Cb, 128, 128, 224)
	stretch(img.Cr, 128, 128, 224)
}

// onCanvas puts a GIF's frame, which may cover only a part of the picture, in its place.
func onCanvas(frame image.Image, config image.Config) image.Image {
	bounds := image.Rect(0, 0, config.Width, config.Height)
	if frame.Bounds() == bounds {
		return frame
	}
	canvas := image.NewRGBA(bounds)
	draw.Draw(canvas, frame.Bounds(), frame, frame.Bounds().Min, draw.Src)
	return canvas
}

// interruptible stops a decoder when ctx ends. It gives out little at a time, because a few
// bytes can stand for a whole pass over the picture.
type interruptible struct {
	ctx  context.Context
	data *bytes.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.data.Read(p[:min(len(p), 256)])
}
