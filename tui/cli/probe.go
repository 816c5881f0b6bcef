package cli

import (
	"errors"
	"fmt"

	"skewscope/fixtures/probe"
	"skewscope/fixtures/sheet"
	"skewscope/model/answer"
	"skewscope/model/say"
)

type probeCommand struct {
	Result    answer.Filled    `placeholder:"FILE" xor:"action" help:"Read the DataSet's export, as CSV or Excel, and remember what it shows."`
	Forget    bool             `xor:"action" help:"Forget the remembered reading."`
	Encoding  string           `placeholder:"NAME" help:"If not UTF-8: shift_jis, windows-1252, utf-16 and others."`
	Separator answer.Separator `placeholder:"CHAR" help:"The field separator, if the one found is wrong."`
}

func (*probeCommand) Help() string {
	return `With --result, exits 0 if the export settles it, and 2 if it doesn't.

Examples:

	skewscope probe
	skewscope probe --result export.csv
	skewscope probe --forget`
}

func (c *probeCommand) Run(p *process) error {
	format := answer.TextFormat{Encoding: c.Encoding, Separator: rune(c.Separator)}
	switch {
	case c.Result != "":
		return p.settleProbe(string(c.Result), format)
	case format != answer.TextFormat{}:
		return errors.New("--encoding and --separator go with --result")
	case c.Forget:
		return p.forgetProbe()
	}
	return p.explainProbe()
}

func (p *process) explainProbe() error {
	if err := p.print(probe.Steps()); err != nil {
		return err
	}
	reading, err := probe.Remembered()
	if err != nil {
		return err
	}
	if reading == "" {
		return p.print("\nNo reading is remembered.\n")
	}
	return p.print(fmt.Sprintf("\nRemembered: %s.\nskewscope probe --forget undoes that.\n", probe.Meaning(reading)))
}

func (p *process) settleProbe(export string, format answer.TextFormat) error {
	if err := sheet.Validate(format); err != nil {
		return err
	}
	finding, err := probe.Read(export, format)
	if err != nil {
		return err
	}
	for _, w := range finding.Warnings {
		p.note(w.Message)
	}
	if err := p.print(finding.Report()); err != nil {
		return err
	}
	if !finding.Settled() {
		return notSettled()
	}
	path, err := probe.Remember(finding.Reading)
	if err != nil {
		return err
	}
	return p.print(fmt.Sprintf("Remembered in %s.\n--reading overrides it, and skewscope probe --forget undoes it.\n", say.Safe(path)))
}

func notSettled() error {
	const outcome = "this export settles nothing, so nothing was stored"
	earlier, err := probe.Remembered()
	if err != nil || earlier == "" {
		return errors.Join(errors.New(outcome), err)
	}
	return fmt.Errorf("%s; the earlier reading, %s, is still remembered", outcome, earlier)
}

func (p *process) forgetProbe() error {
	found, err := probe.Forget()
	if err != nil {
		return err
	}
	if !found {
		return p.print("No reading was remembered.\n")
	}
	return p.print("Forgot the reading.\n")
}
