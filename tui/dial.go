package tui

import (
	"cmp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/model/answer"
	"skewscope/tui/draw"
)

// maxSetting is above any key's number of values, and far from overflow.
const maxSetting = 999_999_999_999

// dial moves the loads, or another target's setting.
type dial struct {
	session *session
	digits  int64 // the number being typed, or 0
}

func (d *dial) exists() bool { return d.session.shown.About.Dial != "" }
func (d *dial) typing() bool { return d.digits > 0 }
func (d *dial) value() int64 { return d.session.shown.Dial }

// set takes 0 to follow the recommendation.
func (d *dial) set(setting int64) {
	setting = draw.Clamp(setting, 0, maxSetting)
	if setting > 0 {
		d.session.hold()
	}
	d.session.edit(func(r *answer.Request) { r.Loads = setting })
}

// step stops where a greater setting would change nothing.
func (d *dial) step(by int64) {
	most := cmp.Or(d.session.shown.MaxDial, maxSetting)
	d.set(draw.Clamp(d.value()+by, 1, most))
}

// bigStep is about a tenth of the setting, and round.
func (d *dial) bigStep() int64 {
	step := int64(10)
	for step*100 <= d.value() {
		step *= 10
	}
	return step
}

// typed lets digits set the loads as they are typed. Any other key ends the number.
func (d *dial) typed(msg tea.KeyMsg) bool {
	before := d.digits
	d.digits = 0
	name := msg.String()
	isDigit := len(name) == 1 && name >= "0" && name <= "9"
	switch {
	case !d.exists():
		return false
	case isDigit:
		d.digits = min(maxSetting, before*10+int64(name[0]-'0'))
	case before > 0 && msg.Type == tea.KeyBackspace:
		d.digits = before / 10
	default:
		return before > 0 && msg.Type == tea.KeyEnter
	}
	d.set(d.digits)
	return true
}

func (d *dial) bindings() []binding {
	if !d.exists() {
		return nil
	}
	noun := strings.ToLower(strings.TrimPrefix(d.session.shown.About.Dial, "# of "))
	return group("Set the "+noun,
		bind("left - _", "←→ - +", "by one, or type a number", func() { d.step(-1) }).Hint(noun),
		bindAlso("right + =", func() { d.step(1) }),
		bind("shift+left [", "[ ]", "by a big step", func() { d.step(-d.bigStep()) }),
		bindAlso("shift+right ]", func() { d.step(d.bigStep()) }),
		bindKey("r", "the recommended", func() { d.set(0) }).HintIf(d.session.request.Loads > 0, "reset"),
	)
}
