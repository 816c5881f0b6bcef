package model

import (
	"cmp"
	"errors"
	"math"

	"skewscope/model/doubt"
	"skewscope/model/say"
)

// Share is how much of its source a query selects.
type Share struct {
	SourceBytes int64   `json:"source_bytes,omitempty"` // the source's own size, if it has one
	ByRows      float64 `json:"by_rows"`
	ByWidth     float64 `json:"by_width,omitempty"` // 0 until it is measured
	Rough       bool    `json:"rough,omitempty"`    // it drops columns whose stored bytes are not known
}

// Fraction is the best estimate of the share.
func (s *Share) Fraction() float64 { return cmp.Or(s.ByWidth, s.ByRows) }

// Size is the query's size if its source has so many bytes.
func (s *Share) Size(sourceBytes int64) Size {
	if sourceBytes == 0 {
		return Size{}
	}
	return Size{Bytes: sourceBytes, Origin: SizeFromQuery}.times(s.Fraction())
}

func (s Size) times(factor float64) Size {
	scale := func(bytes int64) int64 { return int64(min(math.Ceil(float64(bytes)*factor), float64(MaxRows))) }
	return Size{Bytes: scale(s.Bytes), Origin: s.Origin, Own: scale(s.Own)}
}

// WithSourceSize returns p at a size that the user gave for its source, of which
// a query takes its share. Zero changes nothing, and nor does an unknown share.
func (p *Profile) WithSourceSize(bytes int64) *Profile {
	if p.Source.Query == "" && p.Share == nil {
		return p.WithSize(bytes)
	}
	if bytes == 0 || p.Share == nil {
		return p
	}
	q := *p
	q.Size = p.Share.Size(bytes)
	q.Size.Own = p.Share.Size(p.Share.SourceBytes).Bytes
	return &q
}

// WithBoundedShare sizes a query that drops columns of unknown stored bytes. Those may have taken no room, so it
// errs high: by its share of the rows, unless it decodes to less. The source's size serves if the share has none.
func (p *Profile) WithBoundedShare(sourceBytes int64) *Profile {
	if p.Share == nil || !p.Share.Rough || p.Share.ByWidth == 0 {
		return p
	}
	share := *p.Share
	bound := share.ByRows
	if own := cmp.Or(share.SourceBytes, sourceBytes); own > 0 && p.Widths.Known() {
		bound = min(bound, float64(p.Widths.Total)/float64(own))
	}
	share.ByWidth = max(share.ByWidth, bound)
	factor := share.ByWidth / p.Share.ByWidth
	q := *p
	q.Share = &share
	if p.Size.Origin == SizeFromQuery {
		q.Size = p.Size.times(factor)
	}
	if p.Widths.Known() {
		q.Widths = new(*p.Widths)
		q.Widths.Decodes /= factor
	}
	return &q
}

// warning says how a query's size was come by. The share is nil in a capture of format 1.
func (s *Share) warning() doubt.Warning {
	switch {
	case s == nil || s.ByWidth == 0:
		return doubt.Warn(doubt.EstimatedSize, "The size is an estimate: the query's rows at the source's bytes per row.")
	case s.Rough:
		return doubt.Warn(doubt.EstimatedSize, "The size errs high, since the stored bytes of the columns that the query drops are not known; --size overrides it.")
	}
	return doubt.Warn(doubt.EstimatedSize, "The size is an estimate: the query selects %s of the source's bytes.", doubt.Words(say.Percent(s.ByWidth)))
}

func (s *Share) validate() error {
	if s.SourceBytes < 0 || s.ByRows <= 0 || s.ByWidth < 0 {
		return errors.New("the query's share is out of range")
	}
	return nil
}
