package local

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"skewscope/fixtures/sheet"
	"skewscope/model"
	"skewscope/warehouse"
)

const (
	jsonType      = "JSON"
	sampleObjects = 2048
)

var errNotRecords = errors.New("its JSON is not a list of objects; write one object for each row, a line each or in one array")

// jsonFiles is the files as DuckDB reads them: plain UTF-8, in place or copied.
type jsonFiles struct {
	paths       []string
	format      string
	objectBytes int // the most; DuckDB sets aside several times that
}

func (j jsonFiles) arguments() string {
	return fmt.Sprintf("%s, format = '%s', compression = 'uncompressed', hive_partitioning = false, maximum_object_size = %d",
		pathList(j.paths...), j.format, j.objectBytes)
}

func (e *Engine) loadJSON(ctx context.Context, t *warehouse.Table) error {
	defer e.removeCopies()
	files := jsonFiles{format: "auto", objectBytes: sheet.MaxRowBytes}
	for i, f := range e.set.files {
		path, err := e.plainJSON(ctx, f.path)
		if err != nil {
			return e.inFile(i, err)
		}
		files.paths = append(files.paths, path)
	}
	if e.loadPlainObjects(ctx, t, files) {
		return nil
	}
	names, err := e.loadObjects(ctx, files)
	if err != nil && strings.Contains(err.Error(), "unexpected content") { // DuckDB took it for one object to a line
		files.format = "unstructured"
		names, err = e.loadObjects(ctx, files)
	}
	if err != nil {
		return e.explainJSON(err, files)
	}
	columns, err := e.jsonColumns(ctx, t, files, names)
	if err != nil {
		return err
	}
	return e.typeRaw(ctx, t, columns)
}

// plainJSON gives the path of a file's text, which is the file itself unless it must be unpacked or decoded.
func (e *Engine) plainJSON(ctx context.Context, path string) (string, error) {
	e.textUse.Encoding = true
	start, end, err := endsOf(path)
	isPlain := len(start) > 1 && strings.ContainsRune("[{", rune(start[0])) && start[1] != 0
	if err == nil && (!isPlain || e.spec.Text.Encoding != "" || isAwkward(path)) {
		path, err = e.decoded(ctx, path)
		if err == nil {
			start, end, err = endsOf(path)
		}
	}
	if bytes.HasPrefix(start, []byte("[")) && !bytes.HasSuffix(end, []byte("]")) { // DuckDB accepts that
		return "", errors.New("its JSON is cut short, or goes on after its array; export it again")
	}
	return path, err
}

func (e *Engine) decoded(ctx context.Context, path string) (string, error) {
	text, err := e.openText(path)
	if err != nil {
		return "", err
	}
	defer text.Close()
	return e.workingCopy(ctx, func(out io.Writer) error {
		_, err := io.Copy(out, &boundedObjects{Reader: text})
		return err
	})
}

var errLongObject = fmt.Errorf("a row of its JSON is over the limit of %d MB; write one object for each row, and leave out its longest values", sheet.MaxRowBytes>>20)

// boundedObjects stops an endless row before it is unpacked whole.
type boundedObjects struct {
	io.Reader
	run int // bytes since an object last ended
}

func (b *boundedObjects) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	b.run += n
	if bytes.IndexByte(p[:n], '}') >= 0 {
		b.run = 0
	}
	if b.run > sheet.MaxRowBytes {
		return n, errLongObject
	}
	return n, err
}

// endsOf gives the first and last bytes of a file, less white space.
func endsOf(path string) (start, end []byte, err error) {
	const enough = 4096
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	start, startErr := io.ReadAll(io.NewSectionReader(file, 0, enough))
	end, endErr := io.ReadAll(io.NewSectionReader(file, max(0, size-enough), enough))
	return bytes.TrimSpace(start), bytes.TrimSpace(end), cmp.Or(err, startErr, endErr)
}

// explainJSON puts DuckDB's refusal in terms of the user's file.
func (e *Engine) explainJSON(err error, files jsonFiles) error {
	refusal, ok := errors.AsType[*statementError](err)
	if !ok || !strings.Contains(refusal.message, "JSON") && !strings.Contains(refusal.message, "maximum_object_size") {
		return err
	}
	at := slices.IndexFunc(files.paths, func(path string) bool { return strings.Contains(refusal.whole, path+`"`) })
	_, cause, _ := strings.Cut(refusal.message, `", `)
	switch {
	case strings.Contains(refusal.message, "maximum_object_size"):
		err = errLongObject
	case strings.Contains(cause, "UTF-8"):
		err = sheet.ErrEncoding
	case strings.Contains(cause, "surrogate"):
		err = errors.New("a string of its JSON holds an escape for half of a character; export it again")
	case strings.Contains(cause, "has duplicate key"):
		err = fmt.Errorf("an object names %s twice; give each column its own name", cause[strings.LastIndex(cause, "key ")+len("key "):])
	default:
		err = fmt.Errorf("its JSON is malformed or cut short (%s); export it again", model.Cut(strings.Trim(cmp.Or(cause, refusal.message), ". "), 200))
	}
	return e.inFile(max(0, at), err)
}
