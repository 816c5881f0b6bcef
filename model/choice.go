package model

import (
	"errors"
	"time"
)

// Choice is a setting that the user chose, with what it was judged by. What they left open is zero.
type Choice struct {
	Target   string   `json:"target,omitempty"` // Domo if empty
	Key      string   `json:"key,omitempty"`
	MoreKeys []string `json:"more_keys,omitempty"` // for a target that takes several
	Loads    int64    `json:"loads,omitempty"`     // 0 too if no number of loads suited the key
	Reading  Reading  `json:"reading"`
	Cap      int64    `json:"cap"`
	Clock    string   `json:"clock,omitempty"`
	Keep     int      `json:"keep,omitempty"`

	Segmentation string   `json:"segmentation,omitempty"`
	Values       []string `json:"values,omitempty"`
	Connection   string   `json:"connection,omitempty"`

	// What was asked of the future. A replay asks it again; a later comparison doesn't.
	Growth   float64   `json:"growth,omitempty"`
	Headroom *float64  `json:"headroom,omitempty"`
	Until    time.Time `json:"until,omitzero"`
}

// Keys lists the keys in order.
func (c *Choice) Keys() []string {
	if c.Key == "" {
		return nil
	}
	return append([]string{c.Key}, c.MoreKeys...)
}

// The limits of what can be asked of the future.
const (
	MinGrowth     = 0.001
	MaxGrowth     = 1e6
	MaxHeadroom   = 1e4 // percent
	MaxYearsAhead = 100
	MaxKeep       = 366 * MaxYearsAhead
)

func (c *Choice) validate() error {
	knownReading := c.Reading == ReadBatches || c.Reading == ReadValues
	inRange := c.Loads >= 0 && c.Loads <= MaxRows && c.Cap > 0 && c.Keep >= 0 && c.Keep <= MaxKeep
	growthInRange := c.Growth == 0 || c.Growth >= MinGrowth && c.Growth <= MaxGrowth
	headroomInRange := c.Headroom == nil || *c.Headroom >= 0 && *c.Headroom <= MaxHeadroom
	untilInRange := c.Until.Before(time.Now().AddDate(MaxYearsAhead, 0, 1))
	if !knownReading || !inRange || !growthInRange || !headroomInRange || !untilInRange {
		return errors.New("the recorded setting is malformed")
	}
	return nil
}
