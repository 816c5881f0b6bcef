package delta

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	dt "skewscope/warehouse/local/internal/deltatest"
)

// mutations are seeded copies of content, each with a few bytes changed, dropped or repeated.
func mutations(content []byte, n int) [][]byte {
	random := rand.New(rand.NewPCG(1, 2))
	all := make([][]byte, n)
	for i := range all {
		mutant := slices.Clone(content)
		for range 1 + random.IntN(3) {
			at := random.IntN(len(mutant))
			switch random.IntN(4) {
			case 0:
				mutant = slices.Delete(mutant, at, at+1)
			case 1:
				mutant = slices.Insert(mutant, at, mutant[random.IntN(len(mutant))])
			default:
				mutant[at] ^= 1 << random.IntN(8)
			}
		}
		all[i] = mutant
	}
	return all
}

func seedLog() []byte {
	list := `{"type":"array","elementType":` + dt.Struct(dt.Mapped("x", "decimal(9,2)", "col-3", 3)) + `}`
	schema := dt.Struct(dt.Mapped("p", "long", "col-1", 1), dt.Mapped("l", list, "col-2", 2))
	return []byte(dt.Protocol("columnMapping") + dt.Metadata(schema, "id", "p") +
		dt.Add("a", `"partitionValues":{"col-1":"7"}`, dt.Inline(1, 2)) + dt.Add("b", dt.Stored("p", "v", 1, 3)) + dt.Add("c") + dt.Remove("c"))
}

// checkLog reports whether the commit was accepted. If so, it must name real files, once each, and real columns.
func checkLog(t *testing.T, root string, commit []byte) bool {
	must(t, os.WriteFile(filepath.Join(root, dt.Commit(0)), commit, 0o600))
	s, err := Read(t.Context(), root, readLines)
	if err != nil {
		return false
	}
	if _, err := partitionFields(s.Columns, slices.Concat(s.Partitions, s.Clustering)); err != nil || len(s.Columns) == 0 {
		t.Errorf("%q gives the columns %+v", commit, s.Columns)
	}
	seen := make(map[string]bool)
	for _, f := range s.Files {
		if seen[f.Path] || !filepath.IsAbs(f.Path) || !f.Info.Mode().IsRegular() || f.Bytes < 0 {
			t.Errorf("%q gives the file %+v", commit, f)
		}
		seen[f.Path] = true
		if f.Deleted == nil {
			continue
		}
		var marked uint64
		err := f.Deleted.Each(100, func(uint64) { marked++ })
		if err == nil && marked != f.Deleted.Cardinality {
			t.Errorf("%q deletes %d rows", commit, marked)
		}
	}
	return true
}

func fuzzRoot(t testing.TB) string {
	return commitFiles(create).with("v", "\x01"+dt.Framed(3)).write(t)
}

func FuzzLog(f *testing.F) {
	root := fuzzRoot(f)
	f.Add(seedLog())
	f.Fuzz(func(t *testing.T, commit []byte) { checkLog(t, root, commit) })
}

func TestMutatedLogs(t *testing.T) {
	root := fuzzRoot(t)
	accepted := 0
	for _, commit := range mutations(seedLog(), 1500) {
		if checkLog(t, root, commit) {
			accepted++
		}
	}
	if accepted == 0 {
		t.Error("no log got past the parser")
	}
}

const rowsInBigFile = 1<<32 + 1000

// seedRows fill each kind of Roaring container: a list, runs and a bit set.
func seedRows() [][]uint64 {
	var runs, bits []uint64
	for row := range uint64(5000) {
		runs = append(runs, row+row/1000*50)
		bits = append(bits, row*3)
	}
	return [][]uint64{{0, 7, 70_000, 1<<32 + 1}, runs, bits}
}

// checkBitmap gives the rows of a bitmap that is accepted. They must rise, and lie in the file.
func checkBitmap(t *testing.T, data []byte, marked uint64) (rows []uint64) {
	if eachMarked(data, rowsInBigFile, marked, func(row uint64) { rows = append(rows, row) }) != nil {
		return nil
	}
	for i, row := range rows {
		if row >= rowsInBigFile || i > 0 && row <= rows[i-1] {
			t.Fatalf("%x gives row %d at %d", data, row, i)
		}
	}
	if uint64(len(rows)) != marked {
		t.Errorf("%x gives %d rows, want %d", data, len(rows), marked)
	}
	return rows
}

func FuzzDeletionVector(f *testing.F) {
	for _, rows := range seedRows() {
		f.Add(dt.Bitmap(rows...), uint64(len(rows)))
	}
	f.Fuzz(func(t *testing.T, data []byte, marked uint64) { checkBitmap(t, data, marked) })
}

func TestMutatedDeletionVectors(t *testing.T) {
	for _, rows := range seedRows() {
		marked := uint64(len(rows))
		if got := checkBitmap(t, dt.Bitmap(rows...), marked); !slices.Equal(got, rows) {
			t.Errorf("got %d rows back of %d", len(got), marked)
		}
		for _, data := range mutations(dt.Bitmap(rows...), 1000) {
			checkBitmap(t, data, marked)
		}
	}
}
