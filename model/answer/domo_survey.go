package answer

import "skewscope/model"

// BySize is the verdict on a table of which only the size is known: that it fits in one load,
// that it has no size, or that the answer is pending. A size with an origin and no bytes is an empty table's.
func (r Request) BySize(size model.Size) Verdict {
	settings := r.Settings()
	if !r.Until.IsZero() { // only a scan can say how fast it grows, so it must be too small for that to matter
		settings.Headroom = model.MaxHeadroom
	}
	fitsWhole := !size.Known() || model.NewScale(1, size.Bytes, settings).RoomyLimit > 0
	mayBeStale := size.Origin == model.SizeFromStatistics
	switch {
	case size.Origin == "":
		return unknown(SizeUnknown)
	case fitsWhole && !mayBeStale:
		return fits(OneLoad)
	}
	return unknown(Pending)
}

// ForAnyTable is the part of a request that holds for every table of a schema.
func (r Request) ForAnyTable() Request {
	return Request{
		NoWeigh: r.NoWeigh, SameAccess: r.SameAccess, Cap: r.Cap, Growth: r.Growth, Headroom: r.Headroom,
		Reading: r.Reading, Probed: r.Probed, Clock: r.Clock, Keep: r.Keep, Until: r.Until,
	}
}
