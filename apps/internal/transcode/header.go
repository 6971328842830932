package transcode

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	exifPrefix   = "Exif\x00\x00"
	iccPrefix    = "ICC_PROFILE\x00"

	// The largest profiles for print are about half of this.
	maxProfileBytes = 8 << 20
)

// header is what a picture says about its pixels. The imaging library can read this too, but it
// allocates whatever length a file claims and fails a sound photo over a broken tag. Here nothing
// outgrows the file or maxProfileBytes, and what cannot be read is absent.
type header struct {
	orientation int    // as in EXIF: 1 to 8
	profile     []byte // ICC
	progressive bool   // JPEG
	animated    bool   // WebP
}

func readHeader(data []byte, f format) header {
	switch f {
	case formatJPEG:
		return jpegHeader(data)
	case formatPNG:
		return pngHeader(data)
	case formatWebP:
		return webpHeader(data)
	default:
		return header{}
	}
}

func jpegHeader(data []byte) (h header) {
	const progressiveFrame, firstRestart, lastRestart, scan, app1, app2 = 0xc2, 0xd0, 0xd7, 0xda, 0xe1, 0xe2
	var profileParts [256][]byte
	for rest := data[2:]; len(rest) >= 4; {
		marker := rest[1]
		if rest[0] != 0xff || marker == 0 || marker == 0xff || firstRestart <= marker && marker <= lastRestart {
			rest = rest[1:] // padding, which the decoder skips too
			continue
		}
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if marker == scan || end < 4 || end > len(rest) {
			break
		}
		switch body := rest[4:end]; {
		case marker == progressiveFrame:
			h.progressive = true
		case marker == app1 && hasAt(body, 0, exifPrefix) && h.orientation == 0:
			h.orientation = exifOrientation(body)
		case marker == app2 && hasAt(body, 0, iccPrefix) && len(body) > len(iccPrefix)+2:
			profileParts[body[len(iccPrefix)]] = body[len(iccPrefix)+2:]
		}
		rest = rest[end:]
	}
	h.profile = bytes.Join(profileParts[:], nil)
	return h
}

func pngHeader(data []byte) (h header) {
	var packedProfile []byte
	for rest := data[len(pngSignature):]; len(rest) >= 12; {
		size := int(binary.BigEndian.Uint32(rest))
		if size > len(rest)-12 {
			break
		}
		switch body := rest[8 : 8+size]; string(rest[4:8]) {
		case "eXIf":
			h.orientation = exifOrientation(body)
		case "iCCP":
			_, packedProfile, _ = bytes.Cut(body, []byte{0, 0})
		}
		rest = rest[12+size:]
	}
	if r, err := zlib.NewReader(bytes.NewReader(packedProfile)); err == nil {
		h.profile, _ = io.ReadAll(io.LimitReader(r, maxProfileBytes))
	}
	return h
}

func webpHeader(data []byte) (h header) {
	for rest := data[12:]; len(rest) >= 8; {
		size := int(binary.LittleEndian.Uint32(rest[4:]))
		if size > len(rest)-8 {
			break
		}
		switch body := rest[8 : 8+size]; string(rest[:4]) {
		case "EXIF":
			h.orientation = exifOrientation(body)
		case "ICCP":
			h.profile = body
		case "ANIM":
			h.animated = true
		}
		rest = rest[min(8+size+size%2, len(rest)):]
	}
	return h
}

// exifOrientation finds the tag in the first directory, or gives 0.
func exifOrientation(exif []byte) int {
	const orientationTag, entryBytes = 0x0112, 12
	tiff := bytes.TrimPrefix(exif, []byte(exifPrefix))
	if len(tiff) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if hasAt(tiff, 0, "II") {
		order = binary.LittleEndian
	}
	directory := int(order.Uint32(tiff[4:]))
	if directory+2 > len(tiff) {
		return 0
	}
	entries := tiff[directory+2:]
	for range min(int(order.Uint16(tiff[directory:])), len(entries)/entryBytes) {
		if order.Uint16(entries) == orientationTag {
			return int(order.Uint16(entries[8:]))
		}
		entries = entries[entryBytes:]
	}
	return 0
}
