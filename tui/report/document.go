package report

import (
	"io"

	"skewscope/model/answer"
	"skewscope/model/say"
)

// document is a report before it has a format. All that it holds is text, never markup.
type document struct {
	Kind     string // what sort of report it is
	Subject  string
	Facts    string
	Note     string
	Sections []section

	AnswerFirst bool    // plain text then ends with the subject and its facts
	Footer      string  // not in plain text
	Terms       []field // only on a page, whose reader may not know them
}

// section has any of these parts, which are written in this order.
type section struct {
	Title    string
	Anchor   string // for a table's row to link to
	Minor    bool   // it belongs under the section before
	Long     bool   // plain text has it only if details are asked for
	PageOnly bool   // it repeats, at length, what the other formats have in a table

	Lines   []string
	Note    *note
	Summary *summary
	Items   []string
	Table   *table
	SQL     string
	SQLNote string           // what to change in it, which a page puts beside it
	Trials  []*answer.Answer // a page has a slider for each; Markdown has the charts of the first
}

// summary is a verdict, with its reasons.
type summary struct {
	Badge    badge
	Subject  string
	Headline string
	Lines    []string
	Snippet  string
	Leads    bool // the snippet is short, and comes straight after the verdict

	// A page has these in place of the snippet.
	Fields     []field
	Recipe     string // the tile's SELECT
	RecipeNote string
	Config     string // another tool's snippet

	Notices []notice // only on a page
}

// badge is a verdict in a word or two, after its mark.
type badge struct {
	Outcome answer.Outcome `json:"outcome"`
	Text    string         `json:"text"`
}

func badgeOf(v answer.Verdict, words string) badge {
	return badge{Outcome: v.Outcome, Text: say.Sentences(Mark(v), words)}
}

type field struct{ Name, Value string }

// table has a name, some figures and a remark in each row.
type table struct {
	Name    string
	Figures []string
	Worded  int // how many of the figures, from the first, are names and not numbers
	Remark  string
	Rows    []row
}

type row struct {
	Badge   badge // may be empty
	Name    string
	Anchor  string // of the section that the name links to, if any
	Chosen  bool
	Figures []string
	Remark  string
}

func (d *document) add(s section) { d.Sections = append(d.Sections, s) }

// addList adds a section unless it would be empty.
func (d *document) addList(title string, items []string) {
	if len(items) > 0 {
		d.add(section{Title: title, Items: items})
	}
}

// addTable adds a section unless it would be empty.
func (d *document) addTable(title string, t *table) {
	if len(t.Rows) > 0 {
		d.add(section{Title: title, Table: t})
	}
}

func (d *document) write(out io.Writer, f Format) (err error) {
	switch f {
	case HTML:
		return d.writeHTML(out)
	case Markdown:
		_, err = io.WriteString(out, d.markdown())
	default:
		_, err = io.WriteString(out, d.text(f == DetailedText))
	}
	return err
}
