package report

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"skewscope/fixtures/flows"
	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/say"
)

const dayInWords = "2 January 2006"

func weekInWords(week *model.Week) string { return "the week of " + week.Monday().Format(dayInWords) }

// culprit has the words for a flow's.
type culprit struct {
	*answer.Culprit
	result flows.Result
}

// CulpritOf says who breaks a flow, and when their rows came. It is empty if the flow has no culprit.
func CulpritOf(r flows.Result) string {
	c := culprit{r.Culprit(), r}
	switch {
	case c.Culprit == nil:
		return ""
	case c.Blame == answer.OnNulls:
		return say.Sentences(c.loss(), c.unknown(), c.commit())
	case c.Grown():
		return c.who()
	}
	return say.Sentences(c.who(), c.days(), c.commit())
}

// loss is "1,029 rows lost since 15 December 2026, all from store 999."
func (c culprit) loss() string {
	text := say.N(c.Rows, "row") + " lost"
	if e := c.Explained; e != nil && e.FirstDay != "" && e.Undated() == 0 {
		if onset := e.Onset(); onset != nil {
			text += ", nearly all since " + weekInWords(onset)
		} else {
			text += " since " + dateOf(e.FirstDay).Format(dayInWords)
		}
	}
	if c.Suspect != nil {
		text += ", " + c.origin()
	}
	return text + "."
}

// origin is the suspect's part of the rows, and of the rest if that is worth knowing.
func (c culprit) origin() string {
	const slight = 0.01
	here, elsewhere := c.Explained.Shares(*c.Suspect)
	part, link := say.Percent(here), " from "
	if here == 1 {
		part = "all"
	}
	if c.Suspect.Null {
		link = " with "
	}
	text := part + link + model.Named(c.Suspect.Match)
	if elsewhere >= slight {
		text += ", against " + say.Percent(elsewhere) + " of the rest"
	}
	return text
}

// who names what stands out.
func (c culprit) who() string {
	switch {
	case c.Grown() && c.Blame == answer.OnValue:
		return say.Sentences(c.value(), "Its share has not changed: the table has grown.")
	case c.Grown():
		return "Nothing stands out: the table has simply grown."
	case c.Blame == answer.OnGrowth:
		return "No value stands out: the batches are all about as big."
	case c.Blame == answer.OnBatch:
		return say.Sentences(c.inBatch(), c.width(), c.unknown())
	case c.Blame == answer.OnNulls && c.Suspect == nil:
		return cmp.Or(c.unknown(), "No value of another column stands out in them.")
	case c.Blame == answer.OnNulls:
		return "They are " + c.origin() + "."
	case c.Suspect != nil:
		return say.Sentences(c.value(), "Its rows are "+c.origin()+".", c.width())
	}
	return say.Sentences(c.value(), c.width())
}

func (c culprit) inBatch() string {
	if c.Suspect != nil {
		here, elsewhere := c.Explained.Shares(*c.Suspect)
		return fmt.Sprintf("%s has %s of the biggest batch, and %s of the rest.", say.Capital(model.Named(c.Suspect.Match)), say.Percent(here), say.Percent(elsewhere))
	}
	size := "the biggest batch is " + say.Times(c.Times) + " a usual one."
	if c.Unexamined() || c.Partial() || c.Wide() { // traits go by rows, and a few wide ones could be anyone's
		return say.Capital(size)
	}
	return "No one value stands out, but " + size
}

func (c culprit) value() string {
	name := "One " + c.Of.Column
	if c.Value != nil {
		name = say.Capital(model.Named(*c.Value))
	}
	switch {
	case c.Blame == answer.OnRiser:
		return fmt.Sprintf("%s brings %s of new rows.", name, say.Percent(c.Share))
	case c.Share < 1:
		return fmt.Sprintf("%s has %s of the biggest batch.", name, say.Percent(c.Share))
	}
	return fmt.Sprintf("%s is %s the size of a usual %s.", name, say.Times(c.Times), c.Of.Column)
}

func (c culprit) width() string {
	if !c.Wide() {
		return ""
	}
	return "Its rows are " + say.Times(c.Width) + " the average width."
}

// unknown says why nobody is named, unless that is because nobody stands out.
func (c culprit) unknown() string {
	switch err := c.result.Unexplained; {
	case err != nil:
		return "Who is behind it is not known: " + strings.TrimSuffix(strings.Join(strings.Fields(err.Error()), " "), ".") + "."
	case c.Unexamined():
		return "Who is behind it is not in these statistics; check the data itself."
	case c.Suspect == nil && c.Explained.Withheld > 0:
		return "What marks the rows out is too rare to be named here."
	case c.Suspect == nil && c.Partial():
		return TraitsNote(c.Explained)
	case c.Suspect == nil && c.Wide():
		return "Whose the wide rows are is not known."
	}
	return ""
}

// days is empty unless the rows have dates.
func (c culprit) days() string {
	e := c.Explained
	if e == nil || e.FirstDay == "" {
		return ""
	}
	whose := "The rows"
	if c.Blame == answer.OnBatch {
		whose = "The batch's rows"
	}
	first, last := dateOf(e.FirstDay).Format(dayInWords), dateOf(e.LastDay).Format(dayInWords)
	if onset := e.Onset(); onset != nil {
		return fmt.Sprintf("%s are nearly all dated from %s to %s.", whose, weekInWords(onset), last)
	}
	if first == last {
		return fmt.Sprintf("%s are dated %s.", whose, first)
	}
	return fmt.Sprintf("%s are dated from %s to %s.", whose, first, last)
}

func (c culprit) commit() string {
	if c.Commit == nil {
		return ""
	}
	return fmt.Sprintf("Version %d of the table added %s on %s, far more than usual.", c.Commit.Version, say.N(c.Commit.Rows, "row"), c.Commit.Date.Format(dayInWords))
}

type jsonCulprit struct {
	Rows     int64       `json:"rows"`
	FirstDay *string     `json:"first_day"`
	LastDay  *string     `json:"last_day"`
	Traits   []jsonTrait `json:"traits"`
	Commit   *jsonCommit `json:"commit"`
	Message  string      `json:"message"`
}

type jsonCommit struct {
	Version int64  `json:"version"`
	Day     string `json:"day"`
	Rows    int64  `json:"rows"`
}

func jsonCulpritOf(r flows.Result) *jsonCulprit {
	c := r.Culprit()
	if c == nil {
		return nil
	}
	out := &jsonCulprit{Rows: c.Rows, Message: CulpritOf(r)}
	if c.Blame == answer.OnGrowth {
		out.Traits = []jsonTrait{}
	}
	if e := c.Explained; e != nil {
		out.FirstDay = nonZero(e.FirstDay)
		out.LastDay = nonZero(e.LastDay)
		out.Traits = jsonTraitsOf(e)
	}
	if c.Commit != nil {
		out.Commit = &jsonCommit{Version: c.Commit.Version, Day: c.Commit.Date.Format(time.DateOnly), Rows: c.Commit.Rows}
	}
	return out
}
