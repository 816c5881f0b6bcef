package local

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

const (
	scratchPrefix = "skewscope-work-"
	lockName      = "lock"
)

// newScratch makes a temporary folder, and a lock in it that is held for as long as this run lives.
func newScratch() (string, *os.File, error) {
	removeAbandoned()
	path, err := os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return "", nil, fmt.Errorf("can't make a temporary folder; set TMPDIR to one with room: %w", err)
	}
	lock, err := os.Create(filepath.Join(path, lockName))
	if err != nil {
		return "", nil, errors.Join(explainWrite(err), os.RemoveAll(path))
	}
	if hold(lock) {
		_, _ = lock.WriteString("held\n") // without it, the folder is only never swept
	}
	return path, lock, nil
}

// removeAbandoned removes the folders of runs that were killed. A lock that is still empty may be about to be held.
func removeAbandoned() {
	entries, _ := os.ReadDir(os.TempDir()) // a fault shows when this run makes its own
	for _, entry := range entries {
		isOurs, _ := filepath.Match(scratchPrefix+"*", entry.Name())
		if !isOurs || !entry.IsDir() {
			continue
		}
		folder := filepath.Join(os.TempDir(), entry.Name())
		lock := filepath.Join(folder, lockName)
		info, err := os.Lstat(lock)
		if err == nil && info.Mode().IsRegular() && info.Size() > 0 && isReleased(lock) {
			_ = os.RemoveAll(folder) // it may be another user's
		}
	}
}

// removeCopies frees their room early.
func (e *Engine) removeCopies() {
	entries, _ := os.ReadDir(e.scratch) // Close takes whatever is left
	for _, entry := range entries {
		if isCopy, _ := filepath.Match("copy-*", entry.Name()); isCopy {
			_ = os.Remove(filepath.Join(e.scratch, entry.Name()))
		}
	}
}

func (e *Engine) removeScratch() error {
	_ = e.lock.Close() // nothing in it is needed
	return os.RemoveAll(e.scratch)
}
