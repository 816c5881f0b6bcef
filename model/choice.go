package model

import "errors"

// Choice is a setting that the user chose, with what it was judged by.
type Choice struct {
	Target  string  `json:"target,omitempty"` // Domo if empty
	Key     string  `json:"key,omitempty"`    // empty if only a cap or a reading was chosen
	Loads   int64   `json:"loads,omitempty"`  // 0 if no number of loads suited the key
	Reading Reading `json:"reading"`
	Cap     int64   `json:"cap"`
}

func (c *Choice) validate() error {
	knownReading := c.Reading == ReadBatches || c.Reading == ReadValues
	loadsAlone := c.Key == "" && c.Loads > 0
	if loadsAlone || c.Loads < 0 || c.Cap <= 0 || !knownReading {
		return errors.New("the recorded setting is malformed")
	}
	return nil
}
