package local

import (
	"context"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/warehouse"
)

const (
	nestedType = "nested"
	nullType   = `"NULL"` // of a column that its writer saw no value in

	maxDecimalDigits = 38
	maxIntegerDigits = 20
)

// doubtsOf says what reading a column's fields as one type may do to its values, or returns nil.
func doubtsOf(fields []parquetField) *model.Doubts {
	fields = slices.DeleteFunc(slices.Clone(fields), func(f parquetField) bool { return f.typeName == nullType })
	var types []model.StoredType
	for _, f := range fields {
		if !slices.ContainsFunc(types, func(t model.StoredType) bool { return t.Type == f.typeName }) {
			types = append(types, model.StoredType{Type: f.typeName, File: f.file})
		}
	}
	if len(types) == 1 || fitOneDecimal(fields) || differByUnit(fields) {
		types = nil
	}
	longDecimal := slices.ContainsFunc(fields, func(f parquetField) bool { return f.digits > maxDecimalDigits })
	if types == nil && !longDecimal {
		return nil
	}
	return &model.Doubts{Types: types, LongDecimal: longDecimal}
}

// fitOneDecimal reports whether all are integers or decimals that widen to one type without rounding.
func fitOneDecimal(fields []parquetField) bool {
	whole := 0
	scale := 0
	for _, f := range fields {
		switch model.KindOf(f.typeName) {
		case model.KindInteger:
			whole = max(whole, maxIntegerDigits)
		case model.KindDecimal:
			whole = max(whole, f.digits-f.scale)
			scale = max(scale, f.scale)
		default:
			return false
		}
	}
	return whole+scale <= maxDecimalDigits
}

// differByUnit reports whether all are timestamps with no zone.
func differByUnit(fields []parquetField) bool {
	return !slices.ContainsFunc(fields, func(f parquetField) bool { return f.typeName != "TIMESTAMP" && f.typeName != "TIMESTAMP_NS" })
}

// noteNanoseconds reads the columns that can hold nanoseconds, since most that can, such as all from pandas, hold none.
func (e *Engine) noteNanoseconds(ctx context.Context, t *warehouse.Table) error {
	described, err := e.Query(ctx, "DESCRIBE source")
	if err != nil {
		return err
	}
	for _, row := range described.Rows {
		name := row[0].String
		if test := nanosecondTest(row[1].String, t.Hints[name].ReadAs); test != "" {
			e.doubtNanoseconds(ctx, t, "source", name, test)
		}
	}
	return ctx.Err()
}

// nanosecondTest is the condition, around a column's name, for a time finer than a microsecond. It is empty for other types.
func nanosecondTest(stored, readAs string) string {
	switch {
	case model.KindOf(stored) == model.KindTimestamp && strings.HasSuffix(stored, "_NS"):
		return "epoch_ns(%s) %% 1000 <> 0"
	case model.KindOf(readAs) == model.KindTimestamp:
		return `regexp_matches(%s, '\.\d{6}0*[1-9]')`
	}
	return ""
}
