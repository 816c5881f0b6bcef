package tui

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"skewscope/tui/draw"
)

var largeWindow = tea.WindowSizeMsg{Width: 140, Height: 40}

func TestALargeWindowShowsEveryChart(t *testing.T) {
	drive(t, options{Source: "demo:orders"}, nil).send(largeWindow).
		sees("Candidate keys", "Biggest batch against loads", "Size per value", "Cumulative size", "!c chart", "!one row")
}

func TestAUniqueKeyHasChartsOfItsValuesOnlyIfTheyDiffer(t *testing.T) {
	drive(t, options{Source: "demo:orders", Keys: []string{"order_id"}}, nil).send(largeWindow).
		sees("Every value has one row.", "Biggest batch against loads", "!Size per value", "!Cumulative")
	drive(t, options{Source: "demo:events", Keys: []string{"event_id"}}, nil).send(largeWindow).
		sees("Every value has one row, but", "Size per value", "5.3 MB ┤█")
}

func TestAKeyWithACautionHasNoPlainTick(t *testing.T) {
	drive(t, options{Source: "demo:events"}, nil).sees("✓* payload", "✓ tenant_id")
}

func TestRowsThatWouldBeLostHaveNoGreenBar(t *testing.T) {
	inColour(t)
	for keys, want := range map[string]bool{"": true, "/ dep_time enter down": false, "/ dep_time enter down enter enter": false} {
		frame := drive(t, options{Source: "demo:flights"}, nil).send(largeWindow).press(keys).app.View()
		if green := strings.Contains(frame, string(draw.Ink.Good)+"█"); green != want {
			t.Errorf("after %q, green = %v:\n%s", keys, green, frame)
		}
	}
}
