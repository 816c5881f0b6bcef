package databricks

import (
	"regexp"
	"slices"
	"strings"

	"skewscope/model"
	"skewscope/model/doubt"
	"skewscope/warehouse"
)

// policies are a table's row filter and column masks. They answer to who is asking,
// and Domo asks as an account of its own. No one description has them on every runtime.
type policies struct {
	columns  []string // as the table spells them
	filtered bool
	masked   []string
	blamed   bool // time travel was refused for a policy
}

func (p *policies) readLine(l line) {
	switch {
	case l.section == "":
		p.columns = append(p.columns, l.name)
	case l.section == "# Column Masks":
		p.masked = append(p.masked, unquote(l.name))
	case l.section == detailSection && l.name == "Row Filter":
		p.filtered = true
	}
}

func (p *policies) readJSON(d described) {
	p.filtered = p.filtered || d.RowFilter != nil
	for _, mask := range d.Masks {
		p.masked = append(p.masked, mask.Column)
	}
}

var namesPolicy = regexp.MustCompile(`(?i)row.level.security|row.filter|column.mask`)

func (p *policies) readRefusal(refusal *statementError) {
	p.blamed = namesPolicy.MatchString(refusal.cause)
}

// mark gives the table its warning, and each masked column its doubt.
func (p *policies) mark(d *warehouse.Table) {
	const next = "If you have Domo's access, pass --same-access."
	switch {
	case p.filtered:
		d.Warnings = append(d.Warnings, doubt.Warn(doubt.RowFilter,
			"The table has a row filter, so Domo may see other rows than you do. "+next))
	case p.blamed && len(p.masked) == 0: // one that is inherited need not be listed
		d.Warnings = append(d.Warnings, doubt.Warn(doubt.RowFilter,
			"The table has a row filter or a column mask that it doesn't list, so Domo may see other rows than you do. "+next))
	}
	for _, name := range p.masked {
		if i := slices.IndexFunc(p.columns, func(c string) bool { return strings.EqualFold(c, name) }); i >= 0 {
			name = p.columns[i]
		}
		hint := d.Hints[name]
		hint.Doubts = &model.Doubts{Masked: true}
		d.Hints[name] = hint
	}
}
