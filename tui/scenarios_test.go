package tui

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/warehouse/source"
)

func TestKeys(t *testing.T) {
	for _, scenario := range []struct {
		name, keys string
		want       []string
	}{
		{"opens at the best key's recommendation", "", []string{"▸✓ time_hour 70 13 weeks", "◂ 70 ▸", "3.08 GB at worst ✓ FITS", "120 GB (what-if)", "a sample can miss"}},
		{"typed loads", "40", []string{"40 batches of up to 174 values", "5.23 GB at worst ✗ OVER", "1.3× the cap", "Too few loads. 53 would just fit; 70 would leave room to grow 29%."}},
		{"backspace edits a number", "409 backspace enter", []string{"◂ 40 ▸", "![Values]"}},
		{"the minimum", "m", []string{"◂ 53 ▸", "SOON", "!✓ FITS", "next day's rows", "70 loads would last longer"}},
		{"one fewer", "m left", []string{"◂ 52 ▸", "✗ OVER"}},
		{"a held key", "+++", []string{"◂ 73 ▸"}},
		{"a big step", "shift+right", []string{"◂ 80 ▸"}},
		{"loads never reach zero", "1 left left", []string{"◂ 1 ▸"}},
		{"each column shows at its own recommendation", "down", []string{"▸✓ sched_arr_time", "sched_arr_time 176", "◂ 176 ▸", "!skewscope probe", "!hashed"}},
		{"set loads stay", "75 down", []string{"◂ 75 ▸", "✗ OVER"}},
		{"r lets go of them", "75 down r", []string{"◂ 176 ▸"}},
		{"NULLs", "jjjj", []string{"▸✗ tailnum", "✗ NULL", "2,512 rows with a NULL key would be silently lost"}},
		{"a giant value is named", "/ carr enter", []string{`The value "UA" alone is 20.9 GB.`}},
		{"an empty filter keeps the key", "/ zzz enter", []string{"No column matches.", "◂ 70 ▸"}},
		{"esc clears the filter", "/ zzz enter esc", []string{"▸✓ time_hour"}},
		{"sorting keeps the key", "s", []string{"by name", "▸✓ time_hour"}},
		{"sorting is on values", "sss g", []string{"by loads", "▸✓ time_hour"}},
		{"log scale", "z z", []string{"Size per value, log scale"}},
		{"key order", "z z z", []string{"Size per value, in key order"}},
		{"zoom", "z", []string{"Size per value, the top 262"}},
		{"the cumulative curve zooms to the cap", "c c z", []string{"Cumulative size", "4 GB ┤", "131 fit under the cap"}},
		{"the gauge says how far over it is", "/ origin enter", []string{"11× the cap"}},
		{"size", "a S 240GB enter esc", []string{"240 GB (what-if)", "time_hour 145"}},
		{"a bad size stays open", "a S lots enter", []string{`"lots" is not a size`}},
		{"one load", "a S 1GB enter esc", []string{"The whole table fits in one load. Press a"}},
		{"cap", "a C 2GB enter esc", []string{"cap 2 GB", "time_hour 145"}},
		{"growth", "a x 2 enter esc", []string{"×2", "time_hour 145"}},
		{"bad growth", "a x 0 enter", []string{"Growth must be"}},
		{"headroom", "a H 0 enter esc", []string{"◂ 53 ▸"}},
		{"reading", "a b esc", []string{"100 batches of up to 70 values", "loads as values"}},
		{"heaviest values", "enter", []string{"2013-09-13 12:00:00 94", "The heaviest 10% (694) hold 16%"}},
		{"batches", "enter tab", []string{"1 2013-01-01 10:00:00"}},
		{"against loads", "enter tab tab right", []string{"● 71 now · ◆ 70 recommended", "If loads mean values in each batch"}},
		{"over time", "enter tab tab tab", []string{"by time_hour", "▒ a forecast of 5 months more"}},
		{"the date moves with the loads", "130", []string{"Holds for about 15 months"}},
		{"a date to hold until", "a u 2015-01-01 enter esc", []string{"the minimum that holds until 2015-01-01"}},
		{"the guide's steps", "enter shift+tab", []string{"336,776 ÷ 30 = 11,225.87", "6,936 ÷ 131, rounded up = 53"}},
		{"help comes from the bindings", "?", []string{"Set the loads", "m the minimum that fits"}},
		{"remedies", "f", []string{"load_key 50 loads", "pmod(xxhash64(", "time_hour, takes 70 loads", "not been tried in Domo"}},
		{"a suggestion can be explored", "f enter", []string{"▸✓ load_key", "50 batches of up to 50 values"}},
		{"forepaas", "t enter 30", []string{"Bucket size ◂ 30_ ▸", "232 tasks"}},
		{"lakeflow", "tt enter", []string{"Cursor columns", "time_hour can be the cursor"}},
		{"informatica says what it lacks", "ttt enter space down space", []string{"Not measured yet"}},
		{"keboola", "tttt enter left", []string{"Medium is too small"}},
		{"the tools say what they are for", "t", []string{"▸ ForePaaS a segmentation", "Keboola the size of backend"}},
		{"typed loads wait for the return", "75 t enter 30 t g enter", []string{"Key time_hour # of Loads ◂ 75 ▸"}},
		{"the headline chart comes first", "40", []string{"Biggest batch against loads", "● 40 now · ◆ 70 recommended", "4 GB ┤"}},
		{"then the distribution", "c", []string{"Size per value", "worst batch", "z zoom", "!p pin"}},
		{"then the whole curve", "c c", []string{"120 GB ┤", "6,936 values", "the top 10% hold 16%", "!4 GB ┤"}},
		{"and round again", "c c c", []string{"Biggest batch against loads", "p pin", "!z zoom"}},
		{"the form shows each value", "a", []string{"Size 120 GB (what-if)", "Cap 4 GB", "Headroom 20%", "Reading batches", "Weighing equally wide rows"}},
		{"and changes it", "a down enter 2GB enter G enter", []string{"Cap 2 GB", "◂ 145 ▸", "Weighing rows taken as equally wide"}},
		{"deleting a last word", "/ a left alt+d", []string{"Filter: part of"}},
		{"and with the other key", "a S ab left alt+delete", []string{"Table size: a "}},
		{"a setting that won't last is not copied", "a u 2016-01-01 enter esc / sched_dep enter y", []string{"Not copied", "!Copied"}},
		{"and its key is marked", "a u 2016-01-01 enter esc", []string{"✗ sched_dep_time won't last"}},
		{"other loads are, and it says so", "a u 2016-01-01 enter esc 65 y", []string{"Copied time_hour at 179 loads in place of 65."}},
		{"a refused save stays open", "W notes.txt enter", []string{"notes.txt is not a capture"}},
	} {
		t.Run(scenario.name, func(t *testing.T) {
			drive(t, options{Source: "demo:flights"}, nil).press(scenario.keys).sees(scenario.want...)
		})
	}
}

func TestCopy(t *testing.T) {
	for keys, want := range map[string]string{
		"y":      "Query partition key: time_hour\n# of Loads: 70\n",
		"80 y":   "Query partition key: time_hour\n# of Loads: 80\n",
		"40 y":   "Query partition key: time_hour\n# of Loads: 70\n",
		"jjjj y": "",
		"f y":    demo(t, "flights").Suggestions[0].TileSelect,
	} {
		if got := drive(t, options{Source: "demo:flights"}, nil).press(keys).clipboard(); got != want {
			t.Errorf("%s copied %q, want %q", keys, got, want)
		}
	}
	if got := drive(t, options{Source: "demo:flights", Target: "lakeflow"}, nil).press("y").clipboard(); !strings.Contains(got, "- time_hour") {
		t.Errorf("copied %q, want the bundle", got)
	}
}

func TestPartingWords(t *testing.T) {
	for keys, want := range map[string]string{"": "Query partition key: time_hour\n# of Loads: 70", "40": "Doesn't fit: time_hour at 40 loads", "jjjj": "silently lost"} {
		if got := drive(t, options{Source: "demo:flights"}, nil).press(keys).app.parting(); !strings.Contains(got, want) {
			t.Errorf("after %q, printed %q, want %q", keys, got, want)
		}
	}
}

func TestColumnsArriveAndFailAndAreRetried(t *testing.T) {
	source := scanOf(demo(t, "flights").Keep(func(c *model.Column) bool { return c.Name == "month" || c.Name == "flight" || c.Name == "time_hour" }))
	d := explore(t, source, options{}).sees("Scanning 0/3", "Not counted yet")
	d.host.status = "The warehouse is starting"
	d.sees("The warehouse is starting · 0s")
	d.host.status = ""
	d.finishColumn(source, nil).finishColumn(source, nil).sees("Scanning 2/3", "▸? flight")
	d.press("down")
	if source.preferred != "time_hour" {
		t.Errorf("preferred %q, want the selected column", source.preferred)
	}
	d.finishColumn(source, errors.New("the connection dropped")).sees("Its scan failed: the connection dropped", "✓ flight", "R scan the rest")
	source.update(func(p *model.Profile) { p.Column("time_hour").State = model.StateWaiting })
	d.press("R").finishColumn(source, nil).sees("▸✓ time_hour", "!Scanning")
	d.press("e k=month enter").sees("k ƒ")
}

func TestEscStopsAScanAndKeepsWhatFinished(t *testing.T) {
	source := scanOf(demo(t, "flights"))
	d := explore(t, source, options{Keys: []string{"YEAR"}}).finishColumn(source, nil).press("esc").sees("▸✗ year", "!Scanning", "R scan the rest")
	if got := d.app.parting(); !strings.Contains(got, "stopped with 18 columns to go") {
		t.Errorf("printed %q", got)
	}
}

func TestUnknownSizeIsAskedFor(t *testing.T) {
	p := demo(t, "guide")
	p.Size = model.Size{}
	explore(t, replayOf(p), options{}).sees("Table size:", "no size").press("7GB enter").sees("7 GB (as given)", "The minimum is 4")
}

func TestWideTablesArePickedFrom(t *testing.T) {
	p := demo(t, "guide")
	for i := range 40 {
		c := p.Columns[0]
		c.Name, c.Kind = fmt.Sprint("extra_", i), model.KindText
		p.Columns = append(p.Columns, c)
	}
	explore(t, scanOf(p), options{}).sees("There are 41 columns", "1 of 41 ticked").press("_17 space enter").sees("Scanning 0/2", "extra_17")
}

func TestStartScreen(t *testing.T) {
	d := drive(t, options{}, nil).press("down enter").sees("demo:guide", "350 rows")
	d.press("esc").sees("Take the tour").press("quux.csv enter").sees("No such file: quux.csv")
	d.press("esc end enter").sees("Choose a catalog", "samples").press("mai").sees("!samples").press("enter enter").sees("main.sales").press("enter").sees("350 rows")
}

func TestATypedFolderOfTablesOpensTheBoard(t *testing.T) {
	tables := map[string]*fakeSource{"sales.csv": replayOf(demo(t, "guide"))}
	drive(t, options{}, tables).press("tables enter").sees("sales.csv", "!folder of different").press("esc").sees("tab complete")
}

func TestASavedScanIsOffered(t *testing.T) {
	d := drive(t, options{}, nil)
	d.host.saved = map[string]source.Entry{"a.b.c": {Spec: answer.Spec{Source: "demo:guide"}, About: "scanned 3 hours ago"}}
	d.press("a.b.c enter").sees("scanned 3 hours ago", "Scan it again").press("enter").sees("350 rows")
}

func TestAFailureToOpenEndsTheProgram(t *testing.T) {
	if d := drive(t, options{Source: "gone.csv"}, nil); d.app.fatal == nil {
		t.Error("want the error kept for the shell")
	}
}

func TestSaving(t *testing.T) {
	d := drive(t, options{Source: "demo:guide"}, nil).press("W a.json enter").sees("Saved a.json").press("ctrl+w b.json enter")
	if redacted, ok := d.host.written["a.json"]; !ok || redacted || !d.host.written["b.json"] {
		t.Errorf("wrote %v", d.host.written)
	}
}

func TestDrift(t *testing.T) {
	drive(t, options{Source: "demo:flights", Size: 240 * model.GB, Loads: 70, Earlier: demo(t, "flights")}, nil).
		sees("no longer fits").press("d").sees("120 GB → 240 GB, up 100%", "time_hour 53 111")
}

func TestTour(t *testing.T) {
	d := drive(t, options{Tour: true}, nil).sees("1/9 Even data", "synthetic", "✓ FITS", "!No date").press("left").sees("SOON").press("left").sees("✗ OVER")
	d.press("n").sees("the top 10% hold 50% of rows", "Size per value", "!spare").press("n").sees("✗ OVER").press("m").sees("SOON")
	d.press("n").sees("✗ NULL").press("n").sees("they never arrived.", "arr_time is NULL these rows 100%", "rows out.").press("n").sees("impossible")
	d.press("n").sees("7/9 Wide rows", "10×", "✗ OVER", "Minimum loads 200").press("m").sees("SOON")
	d.press("n").sees("✓ FITS").press("b").sees("✗ OVER")
	d.press("n").sees("load_key", "✓ FITS").press("b").sees("✓ FITS")
	d.press("n").sees("The skew lab", "Minimum loads 167").press("right").sees("Minimum loads 334").press("right right right").sees("impossible")
	d.press("down down down down right right right right f").sees("10×", "load_key", "✓ FITS")
}

func TestAPasteIsNeverKeys(t *testing.T) {
	drive(t, options{Source: "demo:flights"}, nil).send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("t"), Paste: true}).sees("# of Loads ◂ 70 ▸")
}
func TestACaptureRecordsOnlyASettingThatTheUserChose(t *testing.T) {
	for keys, want := range map[string]*model.Choice{
		"s z":                                   nil,
		"75":                                    {Target: "domo", Key: "time_hour", Loads: 75, Reading: model.ReadBatches, Cap: 4 * model.GB},
		"down":                                  {Target: "domo", Key: "sched_arr_time", Loads: 176, Reading: model.ReadBatches, Cap: 4 * model.GB},
		"a b C 8GB enter esc 90 / time_h enter": {Target: "domo", Key: "time_hour", Loads: 90, Reading: model.ReadValues, Cap: 8 * model.GB},
	} {
		d := drive(t, options{Source: "demo:flights"}, nil).press(keys + " W a.json enter")
		if got := d.host.last.Chosen; !reflect.DeepEqual(got, want) {
			t.Errorf("after %q, recorded %+v, want %+v", keys, got, want)
		}
	}
}

// scanAll lets every column's scan end.
func (d *driver) scanAll(s *fakeSource) *driver {
	for range s.whole.Columns {
		d.finishColumn(s, nil)
	}
	return d
}

func TestWeighingGoesOnByItselfOnlyWhereItIsFree(t *testing.T) {
	events := demo(t, "events")
	paid := scanOf(events)
	d := explore(t, paid, options{Size: 30 * model.GB}).finishColumn(paid, nil).sees("? event_id", "? MAYBE", "has not been weighed", "!FITS")
	if d.press("y").clipboard() != "" {
		t.Error("copied a key that was not weighed")
	}
	for range events.Columns[1:] {
		d.finishColumn(paid, nil)
	}
	d.sees("▸✓ tenant_id", "✓ FITS")
	paid.update(func(p *model.Profile) { p.Column("event_id").Weights = nil })
	d.send(tick{}).press("/ event_id enter").sees("Press M to weigh it").press("M").sees("✓ FITS")

	free := scanOf(events)
	free.free = true
	explore(t, free, options{Size: 30 * model.GB}).scanAll(free)
	for _, c := range free.Profile().Columns {
		if weighed := c.Weights != nil; weighed == (c.Name == "kind") { // which is over the cap by rows
			t.Errorf("%s: weighed = %v", c.Name, weighed)
		}
	}
}

func TestOneAnswerOnScreen(t *testing.T) {
	drive(t, options{Source: "demo:orders"}, nil).sees("✓ FITS", "Holds for about", "!skewscope probe", "!over the cap")
	drive(t, options{Source: "demo:orders", Settled: true}, nil).sees("!probe").press("w").sees("!If Domo makes").press("esc enter tab tab").sees("If loads mean")
}

func TestABigTableShowsItsCostFirst(t *testing.T) {
	source := scanOf(demo(t, "events"))
	source.bytes = 300 * model.GB
	d := explore(t, source, options{}).sees("This reads about 300 GB", "Weighing the rows")
	if len(d.app.jobs) > 0 {
		t.Fatal("the scan began unasked")
	}
	d.press("space ctrl+t").sees("about 240 GB", "Rows will not be").press("enter").sees("Scanning 0/4", "!event_id")
}

func TestAKeyThatReadsALotAsksFirst(t *testing.T) {
	source := scanOf(demo(t, "flights"))
	source.profile = source.whole.Clone()
	source.profile.Sought = model.Sought{Ranges: model.AllRanges, Clocks: true}
	d := explore(t, source, options{})
	source.bytes = 2048 * model.GB
	d.press("e k=1 enter").sees("This reads about 2 TB").press("down enter").sees("Candidate keys")
	if source.Profile().Column("k") != nil {
		t.Fatal("it was measured without a yes")
	}
	d.press("e enter enter")
	if source.Profile().Column("k") == nil {
		t.Errorf("it was not measured:\n%s", d.screen())
	}
}

func TestTabCompletesAPath(t *testing.T) {
	d := drive(t, options{}, nil).press("ex tab").sees("› exports/202", "exports/2024.csv", "exports/2025.csv")
	d.press("5 tab enter").sees("No such file: exports/2025.csv")
}

func TestASettingIsWatchedWithAllThatItWasJudgedBy(t *testing.T) {
	p := demo(t, "flights")
	p.Source = model.Source{Name: "flights.parquet", Path: "data/flights.parquet", Engine: model.DuckDB, Query: "SELECT * FROM source"}
	d := explore(t, replayOf(p), options{}).press("f enter a C 5GB enter b esc A").sees("Added flights in skewscope.yaml: load_key at 50 loads")
	want := flows.Flow{
		Name:    "flights",
		Spec:    answer.Spec{Source: "./data/flights.parquet", Query: "SELECT * FROM source", Derive: []string{"load_key=" + p.Suggestions[0].Key.Expr}},
		Request: answer.Request{Keys: []string{"load_key"}, Loads: 50, Size: 120 * model.GB, SizeRows: p.Rows, Cap: 5 * model.GB, Reading: model.ReadValues, Clock: "none"},
	}
	if !reflect.DeepEqual(d.host.watched, want) {
		t.Errorf("got %+v", d.host.watched)
	}
}

func TestAFlowIsReplacedOnlyWhenTheUserAgrees(t *testing.T) {
	p := demo(t, "flights")
	p.Size = model.Size{Bytes: 60 * model.GB, Origin: model.SizeFromFiles}
	d := explore(t, replayOf(p), options{}).press("a S 200GB enter C 3GB enter esc A").sees("Added flights")
	if r := d.host.watched.Request; r.Reading != "" {
		t.Errorf("recorded the reading %s", r.Reading)
	}
	first := d.host.watched

	again := explore(t, replayOf(p), options{})
	again.host.watchFile = d.host.watchFile
	again.press("A").sees("This changes its loads from", "It keeps size: 200GB, size_rows: 336776, cap: 3GB", "For check it is broken")
	if all, _ := flows.Load(d.host.watchFile); !reflect.DeepEqual(all, []flows.Flow{first}) {
		t.Errorf("before any answer, the flows are %+v", all)
	}
	again.press("down enter").sees("!Updated").press("A enter").sees("Updated flights")
}

func TestAVerdictThatIsNotFinishedIsNotWatched(t *testing.T) {
	scan := scanOf(demo(t, "flights"))
	explore(t, scan, options{}).press("A").sees("a scan is running")
	unweighed := demo(t, "events")
	unweighed.Column("tenant_id").Weights = nil
	explore(t, replayOf(unweighed), options{Keys: []string{"tenant_id"}}).press("A").sees("Not saved")
}

func TestABatchOverTheHeapIsSaid(t *testing.T) {
	drive(t, options{Source: "demo:flights"}, nil).sees("If it runs out of memory, try 120.").press("121 enter").sees("!memory")
}

func TestATypedSizeIsNotScaledAsAFlowsIs(t *testing.T) {
	flow := answer.Request{Size: 100 * model.GB, SizeRows: 175}
	d := begin(t, Start{Spec: answer.Spec{Source: "demo:guide"}, Request: flow}, nil).sees("200 GB")
	d.press("a enter 30GB enter esc").sees("30 GB")
}
