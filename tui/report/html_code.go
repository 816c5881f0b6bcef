package report

import (
	"slices"

	"skewscope/model"
	"skewscope/model/answer"
)

// block is text to paste into a tool, which a page gives a copy button.
type block struct {
	Text  string
	Note  string
	Wraps bool // YAML and JSON don't, since their indents show their shape
}

func sqlBlock(text, note string) block { return block{Text: text, Note: note, Wraps: true} }

func configBlock(text string) block { return block{Text: text} }

// setRecipe gives a summary what there is to paste, besides its fields.
func (s *summary) setRecipe(a *answer.Answer) {
	switch {
	case !a.About.Batches:
		s.Config = a.Snippet
	case a.Key != nil:
		s.Recipe = a.TileSelect(a.Key)
		s.RecipeNote = fromNote(a)
	}
}

const nameYourTable = "Put your Databricks table's name after FROM."

// fromNote says which word of an answer's SELECTs only stands for the table, if one does. The answer may be nil.
func fromNote(a *answer.Answer) string {
	const replace = "For the tile, put your Databricks table's name in place of "
	if a == nil {
		return ""
	}
	switch p := a.Plan.Profile; {
	case p.Redacted || p.Source.From == "":
		return replace + model.AnyTable + "."
	case p.Source.Engine != model.Databricks:
		return replace + "source."
	}
	return ""
}

// besides is a list without the line that a SELECT's note makes needless.
func besides(lines []string, note string) []string {
	if note == "" {
		return lines
	}
	return without(slices.Clone(lines), []string{nameYourTable})
}
