package local

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
)

var errNotRecords = errors.New("its JSON is not a list of objects; write one object for each row, a line each or in one array")

// readRecords passes on each object of a JSON array, or of objects written one after another.
func readRecords(r io.Reader, each func(object []byte) error) error {
	in := bufio.NewReader(r)
	head, _ := in.Peek(in.Size()) // the decoder meets any error again
	d := json.NewDecoder(in)
	inArray := bytes.HasPrefix(bytes.TrimSpace(head), []byte("["))
	if inArray {
		if _, err := d.Token(); err != nil {
			return err
		}
	}
	var object json.RawMessage
	row := 1
	for ; d.More(); row++ {
		if err := d.Decode(&object); err != nil {
			return explainJSON(err, row)
		} else if object[0] != '{' {
			return errNotRecords
		} else if err := each(object); err != nil {
			return err
		}
	}
	if inArray {
		if _, err := d.Token(); err != nil {
			return explainJSON(err, row)
		}
	}
	switch _, err := d.Token(); {
	case err == nil:
		return errNotRecords
	case !errors.Is(err, io.EOF):
		return explainJSON(err, row)
	}
	return nil
}

func explainJSON(err error, row int) error {
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("its JSON is malformed at row %d (%w); export it again", row, err)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("its JSON is cut short at row %d; export it again", row)
	}
	return err
}

// members splits a valid object into its quoted names and their values, in
// order. Decoding them through encoding/json takes several times as long.
func members(object []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(name, value []byte) bool) {
		var name []byte
		start, depth := 1, 0
		for i := 1; i < len(object); i++ {
			switch c := object[i]; {
			case c == '"':
				for i++; object[i] != '"'; i++ {
					if object[i] == '\\' {
						i++
					}
				}
			case c == '{' || c == '[':
				depth++
			case depth > 0:
				if c == '}' || c == ']' {
					depth--
				}
			case c == ':':
				name, start = bytes.TrimSpace(object[start:i]), i+1
			case c == ',' || c == '}':
				if name != nil && !yield(name, bytes.TrimSpace(object[start:i])) {
					return
				}
				start = i + 1
			}
		}
	}
}

// unquote reads a valid JSON string.
func unquote(quoted []byte) string {
	if !bytes.ContainsRune(quoted, '\\') {
		return string(quoted[1 : len(quoted)-1])
	}
	var s string
	_ = json.Unmarshal(quoted, &s) // the decoder has checked it
	return s
}
