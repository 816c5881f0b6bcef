package tui

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"skewscope/fixtures/flows"
	"skewscope/model/say"
	"skewscope/tui/draw"
	"skewscope/tui/report"
)

// mend records the setting that a flow should change to, and copies it. It asks nothing first, so it can be undone.
func (c checking) mend(row *tableRow) {
	setting := row.Result.Change()
	if !setting.Verdict.Passes() {
		c.shell.fail(errors.New("not changed: " + headline(setting)))
		return
	}
	was, err := c.filed(row.Name)
	if err == nil && !reflect.DeepEqual(was.In(c.file, c.start.Spec, c.start.Request), row.flow()) {
		err = errEdited(row.Name)
	}
	var change flows.Change
	if err == nil {
		change, err = c.rewrite(was, was.At(setting))
	}
	c.cursor = row // so that it follows the flow as that moves down the board
	c.comeBack()
	if err != nil {
		c.shell.fail(err)
		return
	}
	cautions := slices.DeleteFunc(report.InsteadMessages(row.Result.Instead), func(caution string) bool {
		return setting.Misread != nil && strings.HasSuffix(caution, report.Misreading(setting.Misread)) // the text has it
	})
	text := withMisreading(setting.Snippet, setting.Misread)
	copyIt := func() { c.shell.copy(text, "the setting") }
	c.shell.push(newPager(c.shell, row.Name, mendedLines(c.file, change, text, cautions),
		bindKey("u", "put the flow back as it was", func() { c.undo(was) }).Hint("undo"),
		bindKey("y", "copy it again", copyIt).Hint("copy"),
	))
	copyIt()
}

func mendedLines(file string, change flows.Change, setting string, cautions []string) func(width int) []string {
	return func(width int) []string {
		lines := slices.Concat(
			draw.Wrap("Changed "+report.Alteration(change)+", in "+file+".", width, ""), []string{""},
			draw.Wrap("Now set the same in Domo's tile. Until then the load is as it was, whatever the board says. It is copied. Until you leave this screen, u undoes the change.", width, ""), []string{""},
			draw.WrapLines(setting, width, draw.Ink.Accent),
		)
		for _, caution := range cautions {
			lines = append(lines, draw.Bullet(draw.Ink.Warn.Paint("!"), caution, width, draw.Ink.Faint)...)
		}
		return lines
	}
}

func (c checking) undo(was flows.Flow) {
	now, err := c.filed(was.Name)
	if err == nil {
		_, err = c.rewrite(now, was)
	}
	c.comeBack()
	if err != nil {
		c.shell.fail(err)
		return
	}
	c.shell.tell("Put " + was.Name + " back as it was.")
}

// filed is a flow as the file has it now.
func (c checking) filed(name string) (flows.Flow, error) {
	all, err := c.shell.host.Flows(c.file)
	if err != nil {
		return flows.Flow{}, err
	}
	i := slices.IndexFunc(all, func(f flows.Flow) bool { return f.Name == name })
	if i < 0 {
		return flows.Flow{}, errEdited(name)
	}
	return all[i], nil
}

func (c checking) rewrite(from, to flows.Flow) (flows.Change, error) {
	change, err := c.shell.host.Record(flows.Place{File: c.file, Name: from.Name}, to, &flows.Change{Was: &from})
	if err == nil && !change.Made {
		err = errEdited(from.Name)
	}
	return change, err
}

func errEdited(name string) error {
	return fmt.Errorf("not changed: %s has been edited since it was checked", say.Safe(name))
}

// comeBack leaves any screens above the board, and checks what has changed in the file.
func (c checking) comeBack() {
	for c.shell.top() != screen(c.tableBoard) {
		if page, isValue := c.shell.top().(*valuePage); isValue {
			page.leave()
		} else {
			c.shell.dismiss()
		}
	}
	c.reload()
}
