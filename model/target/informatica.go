package target

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/discreet"
	"skewscope/model/say"
)

const (
	nameChars    = 74
	pathChars    = 1024
	manyFolders  = 10_000 // our own mark for a flood of small files; the vendor sets none
	worthSaying  = 0.05   // how far weighing must move a folder's size to be remarked on
	typeSetting  = "spark.sql.sources.partitionColumnTypeInference.enabled=false"
	reservedName = "FileName"
)

// informatica writes an ordered choice of columns as nested name=value folders.
type informatica struct{}

func (informatica) About(answer.Request) answer.About {
	return answer.About{
		Name: "informatica", Tool: "Informatica", Purpose: "the columns to write as partition folders",
		Title: "Informatica", List: "Partition columns", Figure: "folders", KeyName: "Partition columns", Ordered: true, Needs: discreet.AllValues,
		Terms: informaticaTerms,
	}
}

var informaticaTerms = []answer.Term{
	{Name: "Partition columns", Meaning: "The columns, in order, whose values Informatica writes as nested name=value folders."},
	{Name: "Folder", Meaning: "The rows that share a value of each partition column. NULL and empty text are counted as one folder."},
}

func (informatica) rate(_ input, a *model.Candidate) rating {
	long := func(v model.Value) bool { return utf8.RuneCountInString(v.Label) > model.FolderValueChars }
	folders := a.Distinct
	if a.NullRows > 0 && a.EmptyRows == 0 {
		folders++
	}
	switch {
	case strings.EqualFold(a.Name, reservedName):
		return rating{Outcome: answer.Fails, Figure: "reserved"}
	case utf8.RuneCountInString(a.Name) > nameChars:
		return rating{Outcome: answer.Fails, Figure: "long name"}
	case slices.ContainsFunc(a.Heaviest, long) || slices.ContainsFunc(a.Labels, func(l string) bool { return long(model.Value{Label: l}) }):
		return rating{Outcome: answer.Fails, Figure: "long values"}
	case folders == 0:
		return rating{Outcome: answer.Fails, Figure: "no values"}
	}
	flag := func(bad bool) float64 {
		if bad {
			return 1
		}
		return 0
	}
	// The best has a sane number of folders, none for NULL, and the biggest nearest the mean.
	unevenness := float64(max(a.Histogram.Top(1), a.NullRows)) * float64(folders) / float64(a.Rows)
	outcome := answer.Fits
	if folders > manyFolders || a.NullRows > 0 {
		outcome = answer.Wary
	}
	return rating{Outcome: outcome, Figure: say.Count(folders), cost: []float64{
		flag(folders == 1 || folders > manyFolders), flag(a.NullRows > 0), flag(a.Role != model.RolePartition), flag(a.Kind != model.KindDate), unevenness,
	}}
}

type partitionConfig struct {
	Columns         []partitionColumn `json:"partitionColumns"`
	SparkProperties []string          `json:"sparkProperties,omitempty"`
}

type partitionColumn struct {
	Name  string `json:"name"`
	Order int    `json:"partitionOrder"`
}

func (t informatica) advise(in input) (a advice) {
	p := in.Plan.Profile
	names := in.Keys
	if len(names) == 0 {
		names = p.Partitions()
	}
	if len(names) == 0 {
		names = []string{key(t, in).Name}
	}
	checkLayout(p.Layout, &a)

	var config partitionConfig
	measured := true
	for i, name := range names {
		k := in.Plan.Find(name)
		a.Keys, config.Columns = append(a.Keys, k.Name), append(config.Columns, partitionColumn{k.Name, i + 1})
		measured = a.measured(k) && measured
		if strings.EqualFold(k.Name, reservedName) {
			a.add(answer.Problem, "No partition column may be called %s, in any letter case; rename it.", reservedName)
		}
		if n := utf8.RuneCountInString(k.Name); n > nameChars {
			a.add(answer.Problem, "A column name of %d characters is cut at %d; rename %s.", n, nameChars, k.Name)
		}
		if !k.Kind.Numeric() && !k.Kind.Temporal() && k.Kind != model.KindText && k.Kind != model.KindNested {
			config.SparkProperties = []string{typeSetting}
			a.add(answer.Caution, "%s is %s, which needs %s.", k.Name, k.Type, typeSetting)
		}
		if blank := k.NullRows + k.EmptyRows; blank > 0 {
			a.add(answer.Caution, "%s is NULL or empty in %s, counted here as one folder, as Spark writes them.", k.Name, say.N(blank, "row"))
		}
	}
	for _, c := range p.Columns {
		if c.Kind == model.KindNested && !slices.Contains(a.Keys, c.Name) {
			a.add(answer.Caution, "%s is a nested type, which can't be written; leave it out of the mapping.", c.Name)
		}
	}
	if !measured {
		return a
	}
	a.Snippet = toJSON(config)
	if f := a.find(in, model.Topic{Kind: model.ByFolder, Columns: a.Keys}, "the folders of "+say.List(a.Keys)); f != nil {
		checkPaths(&a, f.Folders)
		sizeFolders(in, &a, f)
	}
	return a
}

func folderPrefix(column string) string {
	return model.EncodeFolder(model.Cut(column, nameChars)) + "="
}

func checkPaths(a *advice, f *model.Folders) {
	length := f.PathChars - 1
	for i, name := range a.Keys {
		length += int64(utf8.RuneCountInString(folderPrefix(name) + "/"))
		if f.ValueChars[i] > model.FolderValueChars {
			a.add(answer.Problem, "%s has values over %d characters, which are cut; %s would merge with another.", name, model.FolderValueChars, say.N(f.Merged, "folder"))
		}
	}
	a.Gauge = &answer.Gauge{Label: "Longest path", Value: float64(length), Limit: math.Nextafter(pathChars, math.MaxInt), Text: say.N(length, "character")}
	if length > pathChars {
		a.add(answer.Problem, "The longest path has %s characters, and one over %s fails the mapping.", say.Count(length), say.Count(pathChars))
	} else {
		a.add(answer.Note, "The longest path has %s of the %s characters allowed, before your own directory.", say.Count(length), say.Count(pathChars))
	}
}

// sizeFolders says how big the folders are, by weight where they have one.
func sizeFolders(in input, a *advice, finding *model.Finding) {
	p := in.Plan.Profile
	f := finding.Folders
	running := f.Histogram.Running()
	rowsAt := func(rank int64) int64 { return running(rank+1) - running(rank) }
	bytesAt := func(rank int64) float64 { return in.Plan.Scale.Bytes(rowsAt(rank)) }
	biggest := f.Biggest
	switch {
	case !p.Size.Known() || !uneven(p):
	case finding.Weighed() && p.Widths.Known():
		byRows := bytesAt(0)
		scale := model.NewScale(p.Widths.Total, p.Size.Bytes, in.Plan.Settings)
		bytesAt = func(rank int64) float64 { return scale.Bytes(f.Weights.At(rank)) }
		biggest = f.Weightiest
		if math.Abs(bytesAt(0)-byRows) > byRows*worthSaying {
			a.add(answer.Note, "By rows alone the biggest would be %s, but its rows are %s the average width.", say.Bytes(byRows), say.Times(f.Weights.Widest(1)/p.Widths.Mean()))
		}
	default:
		a.needs = weighingOf(p, finding.Topic)
		a.add(answer.Caution, "The folders have not been weighed, so their sizes are by rows alone, and some may be far bigger.")
	}
	size := func(rank int64) string {
		if !p.Size.Known() {
			return say.N(rowsAt(rank), "row")
		}
		return say.Bytes(bytesAt(rank))
	}
	folders := f.Histogram.Distinct()
	a.Bars = bars("Each folder, biggest first", 0, answer.Thinned(folders, bytesAt))
	a.sumUp("%s: the biggest %s, the median %s, the smallest %s.", say.N(folders, "folder"), size(0), size(folders/2), size(folders-1))
	if len(biggest) == len(a.Keys) {
		a.Facts = slices.Insert(a.Facts, 0, answer.Fact{Level: answer.Note, Text: "The biggest is " + folderPath(a.Keys, biggest)})
	}
	if folders > manyFolders {
		a.add(answer.Caution, "So many folders mean many small files; choose fewer or coarser columns.")
	}
}

func folderPath(columns, values []string) string {
	parts := make([]string, len(columns))
	for i, name := range columns {
		parts[i] = folderPrefix(name) + model.EncodeFolder(values[i])
	}
	return strings.Join(parts, "/")
}

// checkLayout judges a partitioned folder as something for Informatica to read.
func checkLayout(l *model.Layout, a *advice) {
	if l == nil || len(l.Partitions) == 0 {
		return
	}
	a.add(answer.Note, "The source's partition order is %s. On reading, those come last, as strings.", strings.Join(l.Partitions, ", "))
	if len(l.Empty) > 0 {
		a.add(answer.Problem, "Reading the source fails validation on partition folders with no files: %s.", say.List(l.Empty))
	}
	if len(l.Strays) > 0 {
		a.add(answer.Problem, "Reading the source fails validation on what its root holds beside partition folders: %s.", say.List(l.Strays))
	}
}
