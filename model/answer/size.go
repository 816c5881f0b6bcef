package answer

import (
	"math"
	"strconv"

	"skewscope/model"
	"skewscope/model/doubt"
	"skewscope/model/say"
)

// sized returns a profile at the size that a request means.
func sized(r Request, p *model.Profile) *model.Profile {
	if r.NoWeigh {
		p = p.AsEven()
	}
	p = p.WithBoundedShare(r.TableSize)
	switch {
	case r.Size > 0:
		return p.WithSize(scaled(r.Size, r.SizeRows, p.Rows))
	case r.TableSize > 0:
		return p.WithSourceSize(scaled(r.TableSize, r.SizeRows, sourceRows(p)))
	case inheritsSize(p, r.Earlier):
		return p.WithSize(inheritedSize(r, p))
	}
	return p
}

// sizeWarnings says so where the size took working out, or a flag for it was of no use.
func sizeWarnings(r Request, p *model.Profile) doubt.List {
	given := r.Size + r.TableSize
	shareUnknown := p.Source.Query != "" && p.Share == nil && p.Rows > 0
	switch {
	case r.Deployed && given > 0 && given < leastBareSize:
		return doubt.List{model.TinySize(given)}
	case r.Deployed && given > 0 && r.SizeRows == 0:
		rows := p.Rows
		if r.TableSize > 0 {
			rows = sourceRows(p)
		}
		return doubt.List{doubt.Warn(doubt.FixedSize, "Its size is fixed, which hides growth. If that is today's size, add the line size_rows: %s",
			doubt.Words(strconv.FormatInt(rows, 10)))}
	case r.Size > 0:
	case r.TableSize > 0 && shareUnknown:
		return doubt.List{doubt.Warn(doubt.TableSizeUnused, "--table-size can't be used, since the query's share of its table was not measured; pass --size.")}
	case r.TableSize == 0 && inheritsSize(p, r.Earlier):
		return doubt.List{doubt.Warn(doubt.DriftSize, "The size is the earlier capture's %s, scaled by the rows to %s; --size overrides it.",
			doubt.Words(say.Bytes(float64(r.Earlier.Size.Bytes))), doubt.Words(say.Bytes(float64(inheritedSize(r, p)))))}
	case r.Earlier != nil && isWhatIf(r.Earlier.Size) && p.Size.Known() && p.Size.Origin != model.SizeFromUser:
		return doubt.List{doubt.Warn(doubt.DriftSize,
			"The earlier capture was judged at a what-if %s, and today's table at its own size; pass --size to compare like with like.",
			doubt.Words(say.Bytes(float64(r.Earlier.Size.Bytes))))}
	}
	return nil
}

func isWhatIf(s model.Size) bool { return s.Origin == model.SizeFromUser && s.Own > 0 }

func inheritedSize(r Request, now *model.Profile) int64 {
	then := r.Earlier
	if r.NoWeigh { // which changes a query's size
		then = then.AsEven()
	}
	return scaled(then.Size.Bytes, then.Rows, now.Rows)
}

// inheritsSize reports whether the earlier capture was given a size that today's source has no like of.
func inheritsSize(now, then *model.Profile) bool {
	if then == nil || !then.Size.Given() || then.Rows == 0 || now.Rows == 0 {
		return false
	}
	wasWhatIf := then.Size.Own > 0
	return !now.Size.Given() && (wasWhatIf || !now.Size.Known())
}

// sourceRows is the rows of the table under any query.
func sourceRows(p *model.Profile) int64 {
	if p.Share == nil {
		return p.Rows
	}
	return int64(math.Round(float64(p.Rows) / p.Share.ByRows))
}

// scaled is the size of some rows, if others took so many bytes. It is left as it is unless both counts are known.
func scaled(bytes, of, rows int64) int64 {
	if rows == of || rows == 0 || of == 0 {
		return bytes
	}
	size := math.Ceil(float64(bytes) * float64(rows) / float64(of))
	return int64(min(size, float64(model.MaxRows)))
}
