package transcode

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"

	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// toSRGB applies an ICC profile, perhaps in place, to a picture that was stored in that model.
// Like a browser, it ignores a profile that is broken or made for another kind of picture.
func toSRGB(img image.Image, profile []byte, stored color.Model) image.Image {
	if !claimsFit(profile) {
		return img
	}
	parsed, err := icc.NewProfileReader(bytes.NewReader(profile)).ReadProfile()
	if err != nil {
		return img
	}
	space := parsed.Header.DataColorSpace
	if (space == icc.ColorSpaceCMYK) != (stored == color.CMYKModel) || space == icc.ColorSpaceGray && stored == color.YCbCrModel {
		return img
	}
	converted, err := imaging.ConvertToSRGB(parsed, imaging.Relative, true, img)
	if err != nil {
		return img
	}
	return converted
}

// claimsFit checks the sizes that the ICC parser allocates unchecked. One wrong byte there asks
// for gigabytes, and running out of memory is no panic that could be recovered.
func claimsFit(profile []byte) bool {
	const tagCount, firstTag, tagBytes = 128, 132, 12
	number := func(at int) int {
		if at+4 > len(profile) {
			return len(profile)
		}
		return int(binary.BigEndian.Uint32(profile[at:]))
	}
	tableEnd := firstTag + number(tagCount)*tagBytes
	if tableEnd > len(profile) {
		return false
	}
	for tag := firstTag; tag < tableEnd; tag += tagBytes {
		start, size := number(tag+4), number(tag+8)
		if start+size > len(profile) {
			return false
		}
		// A lookup table's length is checked, unless its entries claim to take no bytes.
		if table := number(start + 24); hasAt(profile, start, "mAB ", "mBA ") && table != 0 && !hasAt(profile, start+table+16, "\x01", "\x02") {
			return false
		}
	}
	// Curves also nest in other tags, so they are found by their mark. "curve" is a description's.
	for at := range profile {
		if hasAt(profile, at, "curv") && !hasAt(profile, at+4, "e") && number(at+8) > len(profile) {
			return false
		}
	}
	return true
}
