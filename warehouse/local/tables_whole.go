package local

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"skewscope/fixtures/sheet"
	"skewscope/model/answer"
)

// CheckWhole refuses a table with a file that was cut short, and so is bigger than it looks.
// It unpacks what is compressed, so it is for a table that will not be scanned.
func CheckWhole(ctx context.Context, path string, spec answer.Spec) error {
	set, err := findFiles(path)
	if err != nil || set.format == formatParquet { // whose last bytes were checked with its size
		return err
	}
	for _, f := range set.files {
		start, end, err := endsOf(f.path)
		switch {
		case err != nil:
		case isCompressed(start):
			err = readToEnd(ctx, f.path, spec.Text)
		case set.format == formatJSON && isUnclosed(start, end):
			err = errors.New("its JSON is cut short; export it again")
		}
		if err != nil {
			return fmt.Errorf("can't read %s: %w", f.name, err)
		}
	}
	return nil
}

func isUnclosed(start, end []byte) bool {
	lacks := func(opening, closing string) bool {
		return bytes.HasPrefix(start, []byte(opening)) && !bytes.HasSuffix(end, []byte(closing))
	}
	isUTF16 := bytes.IndexByte(end, 0) >= 0
	return !isUTF16 && (lacks("[", "]") || lacks("{", "}"))
}

// readToEnd reaches the checksum, which is all that shows a compressed file to be whole.
func readToEnd(ctx context.Context, path string, format answer.TextFormat) error {
	const step = 1 << 20
	text, err := sheet.Text(path, format)
	if err != nil {
		return err
	}
	defer text.Close()
	for err == nil {
		_, err = io.CopyN(io.Discard, text, step)
		err = cmp.Or(ctx.Err(), err)
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
