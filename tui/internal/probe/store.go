package probe

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"skewscope/fixtures"
	"skewscope/model"
	"skewscope/tui/internal/request"
)

const (
	formatName    = "skewscope-probe"
	formatVersion = 1
)

// record is the stored file.
type record struct {
	Format  string        `json:"format"`
	Version int           `json:"format_version"`
	Reading model.Reading `json:"reading"`
}

// Apply gives a request the remembered reading, unless the user chose one.
// It comes before Request.Inherit, after which a capture's reading looks chosen.
func Apply(r request.Request) (request.Request, error) {
	reading, err := Remembered()
	r.Probed = reading
	if r.ReadingSource == request.ByFlag {
		return r.WithReading(r.Settings.Reading), nil // it wins even over a damaged file
	}
	if reading != "" {
		r = r.WithReading(reading)
		r.ReadingSource = request.ByProbe
	}
	return r, err
}

// Remembered is the stored reading, or empty.
func Remembered() (model.Reading, error) {
	path, found := stored()
	if !found {
		return "", nil
	}
	reading, err := load(path)
	if err != nil {
		return "", fmt.Errorf("can't use the reading remembered in %s: %w; remove it with skewscope probe --forget", path, fixtures.Cause(err))
	}
	return reading, nil
}

func load(path string) (model.Reading, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	var r record
	err = json.Unmarshal(data, &r)
	ours := r.Format == formatName
	if ours && r.Version > formatVersion {
		return "", errors.New("a newer skewscope wrote it")
	}
	known := r.Reading == model.ReadBatches || r.Reading == model.ReadValues
	if err != nil || !ours || r.Version != formatVersion || !known {
		return "", errors.New("it is damaged")
	}
	return r.Reading, nil
}

// Remember stores a reading, and returns where.
func Remember(reading model.Reading) (string, error) {
	path, err := location()
	if err == nil {
		err = save(path, record{Format: formatName, Version: formatVersion, Reading: reading})
	}
	if err != nil {
		return "", fmt.Errorf("can't remember the reading: %w; pass --reading %s to each command instead", err, reading)
	}
	return path, nil
}

func save(path string, r record) error {
	data, err := json.Marshal(r)
	if err := cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	return fixtures.WriteWhole(path, append(data, '\n'), 0o600)
}

// Forget removes the stored file, whatever it holds, and reports whether there was one.
func Forget() (bool, error) {
	path, found := stored()
	if !found {
		return false, nil
	}
	if err := os.Remove(path); err != nil {
		return true, fmt.Errorf("can't remove %s: %w; remove it by hand", path, fixtures.Cause(err))
	}
	return true, nil
}

// stored finds the file. A scheduled job often has no config folder that it
// can enter, and then nothing is remembered.
func stored() (path string, found bool) {
	path, err := location()
	if err != nil {
		return "", false
	}
	_, err = os.Lstat(path)
	return path, err == nil
}

func location() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "skewscope", "probe.json"), err
}
