package tui

import (
	"testing"
	"time"

	"skewscope/model"
)

func TestTheTimeTabDrawsTheRowsInTheLog(t *testing.T) {
	p := demo(t, "flights").Clone()
	p.Log = new(model.Log)
	for day := 11; day <= 31; day++ {
		p.Log.Days = append(p.Log.Days, model.LogDay{Date: time.Date(2013, 12, day, 0, 0, 0, 0, time.UTC), Rows: 3000})
	}
	explore(t, replayOf(p), options{Keys: []string{"time_hour"}}).press("enter tab tab tab").
		sees("The biggest batch, by the Delta log.", "Rows in the table, 21 days to 2013-12-31")
}
