package tui

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"skewscope/tui/internal/golden"
)

func TestGoldenScreens(t *testing.T) {
	flights := options{Source: "demo:flights"}
	orders := options{Source: "demo:orders"}
	for _, screen := range []struct {
		name string
		opts options
		keys string
	}{
		{"start", options{}, ""},
		{"flights", flights, ""},
		{"too-few", flights, "40 enter"},
		{"values", flights, "enter"},
		{"time", orders, "enter tab tab tab"},
		{"lakeflow", flights, "tt enter"},
	} {
		t.Run(screen.name, func(t *testing.T) {
			d := drive(t, screen.opts, nil).press(screen.keys)
			small := ansi.Strip(d.app.View())
			large := ansi.Strip(d.send(tea.WindowSizeMsg{Width: 140, Height: 40}).app.View())
			golden.Check(t, screen.name+".txt", small+"\n\n"+large+"\n")
		})
	}
}
