package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"skewscope/fixtures"
	"skewscope/fixtures/sheet"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/model/sqltext"
	"skewscope/warehouse/editor"
	"skewscope/warehouse/local"
)

// SizesAtOnce is how many tables to size at a time. Each has one statement in flight.
const SizesAtOnce = 4

// SearchesAtOnce is how many tables like a spec's to search at a time. A scan of files already uses every core.
func SearchesAtOnce(spec answer.Spec) int {
	if namesTable(spec) {
		return 2
	}
	return 1
}

// Schema is the tables of a schema, or of a folder, by name.
type Schema struct {
	Name   string
	Tables []Entry
	Notes  []string // on what was taken for a table, and what was not
}

// ErrFolderOfTables is why a folder that [Opener.List] would take can't be opened.
var ErrFolderOfTables = errors.New("a folder of different tables")

// holdsTables reports whether a path failed to open because it is such a folder.
func holdsTables(path string, failure error) bool {
	if !errors.As(failure, new(local.NotOneTable)) {
		return false
	}
	contents, err := local.List(path)
	return err == nil && contents.OneTable == "" && len(contents.Tables) > 1
}

// List names the tables of the schema or the folder that a spec names.
func (o *Opener) List(ctx context.Context, spec answer.Spec, r answer.Request) (schema Schema, err error) {
	name := say.Safe(spec.Source)
	path := expandHome(spec.Source)
	info, statErr := os.Stat(path)
	parts, parseErr := sqltext.ParseTable(spec.Source)
	switch {
	case statErr == nil && info.IsDir():
		schema, err = listFolder(ctx, spec, path, r)
	case statErr == nil || local.Exists(path) || parseErr == nil && len(parts) > 2:
		return schema, fmt.Errorf("%s is one table, and survey takes a folder or a catalog.schema; use skewscope plan for it", name)
	case parseErr != nil || len(parts) < 2 || local.LooksLikePath(spec.Source):
		return schema, fmt.Errorf("can't open the folder %s (%w); name a folder, or a schema as catalog.schema", name, fixtures.Cause(statErr))
	default:
		schema.Tables, err = o.Browse(ctx, spec, parts)
	}
	schema.Name = spec.Source
	if err == nil && len(schema.Tables) == 0 {
		err = fmt.Errorf("%s holds no tables; check the name", name)
	}
	return schema, err
}

func listFolder(ctx context.Context, spec answer.Spec, folder string, r answer.Request) (schema Schema, err error) {
	contents, err := local.List(folder)
	if err != nil {
		return schema, fmt.Errorf("can't list %s: %w", say.Safe(folder), fixtures.Cause(err))
	}
	if contents.OneTable != "" {
		schema.Tables = []Entry{entryOf(spec, asPath(folder), filepath.Base(absolute(folder)), "")}
		schema.Notes = []string{"The folder is taken as one table, since " + contents.OneTable + "."}
		return schema, nil
	}
	var names []string
	strays := contents.Strays
	for _, name := range contents.Tables {
		if isOurs(filepath.Join(folder, name), spec) {
			strays = append(strays, name)
			continue
		}
		names = append(names, name)
	}
	doubts := doubtsOf(local.FindParts(ctx, folder, names, spec, r))
	for _, name := range names {
		entry := entryOf(spec, asPath(filepath.Join(folder, name)), name, "")
		entry.Doubt = doubts[name]
		schema.Tables = append(schema.Tables, entry)
	}
	if len(strays) > 0 {
		schema.Notes = append(schema.Notes, "Not taken as tables: "+say.List(strays)+".")
	}
	return schema, ctx.Err()
}

// doubtsOf gives the doubt about each part, by its name.
func doubtsOf(all []local.Parts) map[string]error {
	doubts := make(map[string]error)
	for _, parts := range all {
		doubt := fmt.Errorf("it may be one of %s of a %s table; move them to a subfolder, or judge it alone with skewscope plan",
			say.N(len(parts.Names), "part"), say.Bytes(float64(parts.Bytes)))
		for _, name := range parts.Names {
			doubts[name] = doubt
		}
	}
	return doubts
}

// isOurs reports whether a file is a capture or a downloaded result. Finding a sheet's
// header is too slow for thousands of files, so it is done only where the first bytes leave that open.
func isOurs(path string, spec answer.Spec) bool {
	const enough = 1024
	if !isFile(path) {
		return false
	}
	text, err := sheet.Text(path, spec.Text)
	if err != nil { // sizing it will say why
		return false
	}
	defer text.Close()
	head, _ := io.ReadAll(io.LimitReader(text, enough)) // whatever could be read decides
	mayBe := bytes.Contains(bytes.ToLower(head), []byte("skewscope")) || strings.EqualFold(filepath.Ext(path), ".xlsx")
	return mayBe && (fixtures.IsCapture(path) || editor.IsResult(path, spec.Text))
}

// Size finds the size that a scan would judge a table by, as [answer.Request.BySize] takes it.
// Files that the request would pass by that alone are first seen to be whole.
func (o *Opener) Size(ctx context.Context, spec answer.Spec, r answer.Request) (model.Size, error) {
	path := pathOf(spec, spec.Source)
	parts, err := sqltext.ParseTable(spec.Source)
	if _, noFile := os.Lstat(path); noFile == nil || err != nil || local.LooksLikePath(spec.Source) {
		size, err := local.Size(ctx, path, spec)
		if err == nil && r.BySize(size).Cause == answer.OneLoad {
			err = local.CheckWhole(ctx, path, spec)
		}
		return size, err
	}
	client, err := o.connect(spec)
	if err != nil {
		return model.Size{}, err
	}
	return client.Size(ctx, parts)
}

// Resize is [Opener.Size] for a table that had some size a while ago. It asks no warehouse, and unpacks only what has changed.
func (o *Opener) Resize(ctx context.Context, spec answer.Spec, r answer.Request, was model.Size) (model.Size, error) {
	if namesTable(spec) {
		return was, nil
	}
	size, err := local.Size(ctx, pathOf(spec, spec.Source), spec)
	if err != nil || size == was {
		return size, err
	}
	return o.Size(ctx, spec, r)
}

// Search opens a whole table, gives it a [Source.Search], and closes it.
func (o *Opener) Search(ctx context.Context, spec answer.Spec, r answer.Request) (*answer.Answer, error) {
	spec.Folder = cmp.Or(spec.Folder, ".") // as a flow's, since it too shares its flags, and reads too little to offer
	spec.Query = ""
	spec.Derive = nil
	spec.Columns = nil
	src, err := o.Open(ctx, spec)
	if err != nil {
		return nil, err
	}
	defer src.Close()
	return src.Search(ctx, r)
}
