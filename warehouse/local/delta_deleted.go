package local

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"skewscope/warehouse/local/delta"
)

// keepUndeleted follows the reader. The table has a bit for each row, 64 to a word,
// so it stays small however many rows are deleted.
const keepUndeleted = ` LEFT JOIN skewscope_deleted AS deleted
  ON deleted.file = CAST(stored.file_index AS BIGINT) AND deleted.word = stored.file_row_number >> 6
WHERE (coalesce(deleted.bits, 0) >> CAST(stored.file_row_number & 63 AS UBIGINT)) & 1 = 0`

// loadDeleted puts the files' deletion vectors in a table. It returns the SQL that applies them, if there are any.
func (e *Engine) loadDeleted(ctx context.Context, files []delta.File, paths []string) (string, error) {
	var marked []string
	for i, f := range files {
		if f.Deleted != nil {
			marked = append(marked, paths[i])
		}
	}
	if len(marked) == 0 {
		return "", nil
	}
	rows, err := e.rowsByPath(ctx, marked)
	if err != nil {
		return "", err
	}
	words, err := os.Create(filepath.Join(e.scratch, "deleted"))
	if err != nil {
		return "", err
	}
	defer os.Remove(words.Name())
	defer words.Close()
	out := bufio.NewWriter(words)
	fmt.Fprintln(out, "file,word,bits")
	for i, f := range files {
		if f.Deleted == nil {
			continue
		}
		if err := writeWords(out, i, f.Deleted, rows[filepath.ToSlash(paths[i])]); err != nil {
			return "", fmt.Errorf("the deletion vector of %q: %w", f.Name, err)
		}
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
	}
	if err := out.Flush(); err != nil {
		return "", fmt.Errorf("the temporary folder has no room for the deletion vectors; set TMPDIR to another: %w", err)
	}
	_, err = e.Query(ctx, fmt.Sprintf(`CREATE TABLE skewscope_deleted AS FROM read_csv(%s, auto_detect = false, header = true,
  hive_partitioning = false, columns = {'file': 'BIGINT', 'word': 'BIGINT', 'bits': 'UBIGINT'})`, pathList(words.Name())))
	return keepUndeleted, err
}

// writeWords writes a line for each word that has a deleted row. A failed write is left for Flush to report.
func writeWords(out io.Writer, fileIndex int, vector *delta.Vector, rows uint64) error {
	var word, bits uint64
	finishWord := func() {
		if bits != 0 {
			fmt.Fprintf(out, "%d,%d,%d\n", fileIndex, word, bits)
		}
		bits = 0
	}
	err := vector.Each(rows, func(row uint64) {
		if row/64 != word {
			finishWord()
			word = row / 64
		}
		bits |= 1 << (row % 64)
	})
	finishWord()
	return err
}

func (e *Engine) rowsByPath(ctx context.Context, paths []string) (map[string]uint64, error) {
	result, err := e.Query(ctx, fmt.Sprintf("SELECT file_name, num_rows FROM parquet_file_metadata(%s)", pathList(paths...)))
	if err != nil {
		return nil, err
	}
	rows := make(map[string]uint64)
	for _, row := range result.Rows {
		rows[filepath.ToSlash(row[0].String)], _ = strconv.ParseUint(row[1].String, 10, 64) // with 0, any vector is refused
	}
	return rows, nil
}
