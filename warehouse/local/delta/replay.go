package delta

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

const maxLineBytes = 64 << 20

// replay is a table's state, as actions are applied to it from the oldest on.
type replay struct {
	root           string
	readCheckpoint CheckpointReader

	protocol   *protocol
	metadata   *metadata
	clustering string                // the configuration of that domain
	live       map[string]fileAction // by key
	sidecars   []string              // URIs
}

func (r *replay) run(ctx context.Context, s segment) error {
	folder := filepath.Join(r.root, LogFolder)
	for _, name := range s.checkpoint {
		if err := r.read(ctx, filepath.Join(folder, name), r.restore); err != nil {
			return err
		}
	}
	for _, uri := range r.sidecars {
		path, err := locate(filepath.Join(folder, "_sidecars"), uri)
		if err != nil {
			return err
		}
		if err := r.read(ctx, path, r.restore); err != nil {
			return err
		}
	}
	for _, name := range s.commits {
		if err := r.read(ctx, filepath.Join(folder, name), r.apply); err != nil {
			return err
		}
	}
	return nil
}

// read passes on each action in a file of the log.
func (r *replay) read(ctx context.Context, path string, use func(action)) error {
	decode := func(line []byte) error {
		var a action
		if err := json.Unmarshal(line, &a); err != nil {
			return fmt.Errorf("is damaged (%w); %s", err, copyAgain)
		}
		use(a)
		if len(r.live) > MaxFiles {
			return fmt.Errorf("takes the table past the limit of %d data files; %s", MaxFiles, elsewhere)
		}
		return ctx.Err()
	}
	var err error
	if filepath.Ext(path) == ".json" {
		err = eachLine(path, decode)
	} else {
		err = r.eachRow(ctx, path, decode)
	}
	if err != nil {
		return fmt.Errorf("the log file %q %w", nameFrom(r.root, path), err)
	}
	return nil
}

func (r *replay) eachRow(ctx context.Context, path string, use func([]byte) error) error {
	if _, err := statFile(path); err != nil {
		return err
	}
	rows, err := r.readCheckpoint(ctx, path)
	if err != nil {
		return fmt.Errorf("can't be read (%w); %s", err, copyAgain)
	}
	for _, row := range rows {
		if err := use([]byte(row)); err != nil {
			return err
		}
	}
	return nil
}

// eachLine passes on the lines that aren't blank. Like statFile's, its error ends a sentence.
func eachLine(path string, use func([]byte) error) error {
	info, err := statFile(path)
	if err != nil {
		return err
	}
	if info.Size() == 0 {
		return errors.New("is empty; " + copyAgain)
	}
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("can't be opened: %w", errors.Unwrap(err))
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, maxLineBytes)
	for lines.Scan() {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		if err := use(line); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("has a line past the limit of %d MiB; %s", maxLineBytes>>20, elsewhere)
	}
	if lines.Err() != nil {
		return fmt.Errorf("can't be read: %w", lines.Err())
	}
	return nil
}

// restore applies an action of a checkpoint, whose removals are only notes for VACUUM.
func (r *replay) restore(a action) {
	if a.Sidecar != nil {
		r.sidecars = append(r.sidecars, a.Sidecar.Path)
	}
	a.Remove = nil
	r.apply(a)
}

func (r *replay) apply(a action) {
	if a.Protocol != nil {
		r.protocol = a.Protocol
	}
	if a.Metadata != nil {
		r.metadata = a.Metadata
	}
	if a.Domain != nil && a.Domain.Name == "delta.clustering" {
		r.clustering = a.Domain.Configuration
		if a.Domain.Removed {
			r.clustering = ""
		}
	}
	if a.Remove != nil {
		r.remove(*a.Remove)
	}
	if a.Add != nil {
		r.live[r.key(a.Add.Path)] = *a.Add
	}
}

// remove drops a file only if its deletion vector matches too: a DELETE removes
// the file with its old vector and adds it with the new one, in either order.
func (r *replay) remove(removed fileAction) {
	key := r.key(removed.Path)
	if r.live[key].Vector.id() == removed.Vector.id() {
		delete(r.live, key)
	}
}

// key is the same for every spelling of a path. A remote file is refused only if it is still live at the end.
func (r *replay) key(uri string) string {
	path, err := locate(r.root, uri)
	if err != nil {
		return uri
	}
	return path
}
