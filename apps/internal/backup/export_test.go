package backup

// Shrink makes a small site fill several dump parts, index pages and shares of a sweep.
func (a *Archive) Shrink() *Archive {
	a.dumpPart, a.pageLength, a.sweepShare = 40_000, 2, 2
	return a
}
