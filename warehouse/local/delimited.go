package local

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// insertParts makes "raw". DuckDB tokenizes the working copies, all that are alike in one statement.
func (e *Engine) insertParts(ctx context.Context, parts []*part, columns int) error {
	fields := []string{"file_index INTEGER"}
	for place := range columns {
		fields = append(fields, rawField(place)+" VARCHAR")
	}
	if _, err := e.Query(ctx, fmt.Sprintf("CREATE OR REPLACE TABLE raw (%s)", strings.Join(fields, ", "))); err != nil {
		return err
	}
	for rest := parts; len(rest) > 0; {
		alike := 1
		for alike < len(rest) && rest[0].isLike(rest[alike]) {
			alike++
		}
		if _, err := e.Query(ctx, "INSERT INTO raw BY NAME "+selection(rest[:alike])); err != nil {
			return e.explainLine(err, rest[:alike])
		}
		rest = rest[alike:]
	}
	counted, err := e.Query(ctx, "SELECT file_index, count(*) FROM raw GROUP BY 1")
	if err != nil {
		return err
	}
	rows := make([]int64, len(e.set.files))
	for _, row := range counted.Rows {
		rows[whole(row, 0)] = whole(row, 1)
	}
	for _, p := range parts {
		if err := e.account(ctx, p, rows[p.index]); err != nil {
			return e.inFile(p.index, err)
		}
	}
	return nil
}

func (p *part) isLike(q *part) bool {
	return p.Dialect == q.Dialect && p.EmptyIsSet == q.EmptyIsSet && slices.Equal(p.places, q.places)
}

// selection reads parts that are alike, and leaves DuckDB nothing to guess.
func selection(parts []*part) string {
	var paths, indexes, types, values []string
	lineSize := 8 << 20 // for values that span lines
	for _, p := range parts {
		paths = append(paths, p.path)
		indexes = append(indexes, strconv.Itoa(p.index))
		lineSize = max(lineSize, 2*p.Longest)
	}
	p := parts[0]
	for _, place := range p.places {
		field := rawField(place)
		types = append(types, field+": 'VARCHAR'")
		values = append(values, p.value(field)+" AS "+field)
	}
	escape := p.Escape
	if escape == 0 || p.Quote == 0 {
		escape = p.Quote
	}
	options := []string{
		"auto_detect = false, header = false, hive_partitioning = false, compression = 'none'",
		`new_line = '\n'`,
		"delim = " + character(p.Separator),
		"quote = " + character(p.Quote),
		"escape = " + character(escape),
		fmt.Sprint("allow_quoted_nulls = ", !p.EmptyIsSet),
		fmt.Sprint("max_line_size = ", lineSize),
		fmt.Sprint("buffer_size = ", 2*lineSize), // DuckDB's own choice is 16 lines, which long lines can't afford
	}
	return fmt.Sprintf("SELECT [%s][CAST(file_index AS BIGINT) + 1] AS file_index, %s FROM read_csv(%s, columns = {%s}, %s)",
		strings.Join(indexes, ", "), strings.Join(values, ", "),
		pathList(paths...), strings.Join(types, ", "), strings.Join(options, ", "))
}

func character(r rune) string {
	if r == 0 {
		return "''"
	}
	return dialect.Text(string(r))
}

// value is the SQL for a field as its writer meant it.
func (p *part) value(field string) string {
	if p.Spaced {
		field = fmt.Sprintf("nullif(ltrim(%s, ' '), '')", field)
	}
	for pair := range slices.Chunk(p.Masks(), 2) {
		field = fmt.Sprintf("replace(%s, %s, %s)", field, dialect.Text(pair[0]), dialect.Text(pair[1]))
	}
	return field
}

// account checks that a part's rows are on just its lines, and that its quotes hide no others.
func (e *Engine) account(ctx context.Context, p *part, rows int64) error {
	if rows != p.Lines {
		if err := e.accountForBreaks(ctx, p, rows); err != nil {
			return err
		}
	}
	if p.BlankAtEnd > 0 {
		if _, err := e.Query(ctx, fmt.Sprintf("INSERT INTO raw (file_index) SELECT %d FROM range(%d)", p.index, p.BlankAtEnd)); err != nil {
			return err
		}
	}
	return p.CheckRows(rows + int64(p.BlankAtEnd))
}

// accountForBreaks looks at the values that span lines. Where a bare "Deluxe pairs up with a later 27",
// the value between has a row's worth of separators for each line.
func (e *Engine) accountForBreaks(ctx context.Context, p *part, rows int64) error {
	var fields []string
	for _, place := range p.places {
		fields = append(fields, rawField(place))
	}
	lineBreak := `\n+` // blank lines are not counted
	if len(p.places) == 1 {
		lineBreak = `\n`
	}
	found, err := e.Query(ctx, fmt.Sprintf(`SELECT CAST(sum(breaks) AS BIGINT), bool_and(len(string_split(v, %s)) - 1 = breaks * %d)
FROM (SELECT v, len(regexp_extract_all(v, '%s')) AS breaks FROM (SELECT unnest([%s]) AS v FROM raw WHERE file_index = %d) WHERE contains(v, chr(10)))`,
		character(p.Separator), len(p.places)-1, lineBreak, strings.Join(fields, ", "), p.index))
	switch {
	case err != nil:
		return err
	case found.Rows[0][1].String == "true" && e.spec.Text.Quote == 0 && p.Escape == 0:
		return errors.New(`its quotes span lines that look like rows; pass --quote none if quotes are plain text in this file, or else --quote '"'`)
	}
	lines := rows + whole(found.Rows[0], 0)
	if lines != p.Lines {
		return fmt.Errorf("its rows account for %d of its %d lines; look for a stray quote or carriage return, or export it as Parquet", lines, p.Lines)
	}
	return nil
}

var (
	faultyLine  = regexp.MustCompile(`CSV Error on Line: (\d+)`)
	foundFields = regexp.MustCompile(`Expected Number of Columns: \d+ Found: (\d+)`)
)

// explainLine puts DuckDB's refusal of a working copy in terms of the file.
func (e *Engine) explainLine(err error, parts []*part) error {
	refusal, ok := errors.AsType[*statementError](err)
	if !ok {
		return err
	}
	at := slices.IndexFunc(parts, func(p *part) bool { return strings.Contains(refusal.whole, p.path+"\n") })
	p := parts[max(0, at)]
	line := numberIn(faultyLine, refusal.whole)
	switch fields := numberIn(foundFields, refusal.whole); {
	case fields > 0:
		err = p.Misfit(line, fields)
	case strings.Contains(refusal.whole, "unterminated quote"):
		err = p.StrayQuote(line)
	case strings.Contains(refusal.whole, "Maximum line size"):
		err = fmt.Errorf("a quote on line %d runs on for over 8 MB; close it, or pass --quote none if quotes are plain text in this file", p.Above+line)
	case strings.Contains(refusal.whole, "invalid state"):
		err = errors.New("it has a carriage return or a quote in the middle of a field; save it again with one kind of line end, or pass --quote none")
	}
	return e.inFile(p.index, err)
}

func numberIn(pattern *regexp.Regexp, text string) int {
	match := pattern.FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	n, _ := strconv.Atoi(match[1]) // the patterns admit only digits
	return n
}
