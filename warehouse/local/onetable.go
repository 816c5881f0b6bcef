package local

import (
	"fmt"
	"slices"
	"strings"
)

// NotOneTable is a refusal to read some files as one table.
type NotOneTable struct{ error }

// header is the names of one file's columns.
type header struct {
	file  string
	names []string
}

// sharesAll suits CSV: a file that both adds and lacks a column has renamed it, or is another table.
func sharesAll(shared, fewer int) bool { return shared == fewer }

// sharesMost suits the formats in which a table drops some columns and gains others as it ages.
func sharesMost(shared, fewer int) bool { return 3*shared > 2*fewer }

// checkOneTable compares each file with the widest. It refuses those that share too few of the narrower one's columns.
func checkOneTable(headers []header, enough func(shared, fewer int) bool) error {
	if len(headers) < 2 {
		return nil
	}
	widest := slices.MaxFunc(headers, func(a, b header) int { return len(a.names) - len(b.names) })
	known := make(map[string]bool)
	for _, name := range widest.names {
		known[strings.ToLower(name)] = true
	}
	for _, h := range headers {
		added := slices.DeleteFunc(slices.Clone(h.names), func(name string) bool { return known[strings.ToLower(name)] })
		if len(added) == 0 || enough(len(h.names)-len(added), len(h.names)) {
			continue
		}
		lacked := slices.IndexFunc(widest.names, func(name string) bool { return indexFold(h.names, name) < 0 })
		return NotOneTable{fmt.Errorf("the columns of %s differ from those of %s: it has %q, and lacks %q; open files of one table at a time",
			h.file, widest.file, added[0], widest.names[max(0, lacked)])}
	}
	return nil
}

// checkNoLookup refuses a sheet with so few of the others' columns that it is likelier a list of codes than a part.
func checkNoLookup(headers []header) error {
	if len(headers) < 2 {
		return nil
	}
	byWidth := func(a, b header) int { return len(a.names) - len(b.names) }
	narrowest, widest := slices.MinFunc(headers, byWidth), slices.MaxFunc(headers, byWidth)
	if 2*len(narrowest.names) < len(widest.names) {
		return NotOneTable{fmt.Errorf("%s has under half of the columns of %s; open files of one table at a time", narrowest.file, widest.file)}
	}
	return nil
}
