package report

import (
	"fmt"
	"time"

	"skewscope/model/answer"
)

// notice stands beside the verdict, for a reader who may look no further.
type notice struct {
	Text   string
	Link   string // the words of a link to Anchor, if there is one
	Anchor string
}

// answerPage adds to an answer what its reader needs, who didn't run it and may not know the table.
func answerPage(a *answer.Answer) *document {
	d := answerDocument(a, HTML.voice())
	verdict := d.Sections[0].Summary
	if a.Future.Stale() {
		verdict.Notices = append(verdict.Notices, notice{Text: oldData(a)})
	}
	if a.Split.Proven() {
		advice := splitAdvice(a.Split.Parts, a.Split.Plain())
		verdict.Notices = append(verdict.Notices, notice{Text: advice, Link: "See the split.", Anchor: splitAnchor})
	}
	if !a.About.Batches {
		d.Terms = toolTerms(a.About)
	}
	return d
}

// oldData says how old the rows are. It counts to the day of the page, since that may be read much later.
func oldData(a *answer.Answer) string {
	f := a.Future
	age := fmt.Sprintf("This data is old: the newest %s is %s, %s before this page was made.", datedBy(f), f.Newest.Format(time.DateOnly), span(f.Age()))
	if !a.About.Batches || f.Table == nil {
		return age
	}
	return age + " How long a setting holds is counted from that day, not from today."
}

// ownTerm ends the terms of every page.
var ownTerm = field{"skewscope", "The program that measured the table. Where the page names a command or a flag, whoever sent it can run that."}

func toolTerms(about answer.About) (all []field) {
	for _, term := range about.Terms {
		all = append(all, field{term.Name, term.Meaning})
	}
	return append(all, ownTerm)
}
