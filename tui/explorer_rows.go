package tui

import (
	"context"
	"errors"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/answer"
	"skewscope/model/sqltext"
	"skewscope/warehouse/source"
)

// changeRows is the task that the help lists these keys under.
const changeRows = "Change the rows"

// rowBindings judge the table again with, or without, the rows of one value.
func (e *explorer) rowBindings(rows model.Match) []binding {
	return group(changeRows,
		bindKey("x", "leave these rows out"+e.work.costs(), func() { e.narrow(rows, false) }).Hint("leave these out").When(!rows.IsBatch()),
		bindKey("o", "keep only these rows"+e.work.costs(), func() { e.narrow(rows, true) }).Hint("only these").When(!rows.IsBatch()),
	)
}

func (e *explorer) narrow(value model.Match, keep bool) {
	with, rows, err := e.work.source.Divide(value)
	if err != nil {
		e.shell.fail(err)
		return
	}
	r := e.session.request.WithKey(e.session.current().Name)
	if keep {
		rows = with
	}
	if keep && value.Column == r.Key() { // it has one value left
		r.Keys = nil
	}
	var next requeried
	e.shell.await("Opening the rows", next.opener(e.work.source, rows, r), func() { next.explore(e.shell) })
}

// requeried is other rows of an explorer's table, once a job has opened them.
type requeried struct {
	source  *source.Source
	request answer.Request
}

func (q *requeried) opener(from *source.Source, rows source.Rows, r answer.Request) func(context.Context) error {
	return func(ctx context.Context) (err error) {
		q.source, q.request, err = from.Requery(ctx, rows, r)
		return err
	}
}

func (q *requeried) explore(shell *shell) { shell.explore(q.source, q.request) }

// editSelect judges the rows of another SELECT of this table.
func (e *explorer) editSelect() {
	if err := e.work.source.CanChangeRows(); err != nil {
		e.shell.fail(err)
		return
	}
	p := e.session.plan().Profile
	text := p.Source.Query
	if text == "" {
		text = "SELECT *\nFROM " + p.Source.From + "\n"
	}
	request := e.session.request
	e.shell.push(newSelectEditor(e.shell, text, func(query string) (func(context.Context) error, func()) {
		var next requeried
		return next.opener(e.work.source, source.Rows{Select: query, Crumb: "your SELECT"}, request), func() { next.explore(e.shell) }
	}))
}

// tickPart makes a key of two columns, once the second is ticked.
func (e *explorer) tickPart() {
	key := e.session.current()
	switch {
	case !e.work.live():
		e.shell.fail(errors.New("a key of two columns needs the data, and this is a replay of statistics"))
	case key.Kind == model.KindNested || key.Suggestion != nil:
		e.shell.fail(errors.New("tick a column of plain values"))
	case e.part == key.Name:
		e.part = ""
	case e.part == "":
		e.part = key.Name
		e.shell.tell("Tick one more column, to make a key of both.")
	default:
		first := e.session.shown.Find(e.part)
		e.part = ""
		e.join(first.Column, key.Column)
	}
}

func (e *explorer) join(columns ...*model.Column) {
	p := e.session.plan().Profile
	expr := sqltext.DialectOf(p.Source.Engine).Joined(columns)
	if made := slices.IndexFunc(p.Columns, func(c model.Column) bool { return c.Expr == "("+expr+")" }); made >= 0 {
		e.point(p.Columns[made].Name)
		return
	}
	var names []string
	for _, c := range columns {
		names = append(names, c.Name)
	}
	e.derive(p.FreeName(strings.Join(names, "_")) + "=" + expr)
}
