package local

import (
	"fmt"
	"os"
	"regexp"
)

// longestPointer is Git LFS's own limit.
const longestPointer = 1024

// pointer matches what Git LFS and git-annex leave in place of a file that was not fetched.
var pointer = regexp.MustCompile(`^(version https://(git-lfs|hawser)\.github\.com/spec/|/annex/objects/)`)

// refusePointer keeps such a file from being read as a small table of one column.
func (f file) refusePointer() error {
	if f.info.Size() > longestPointer {
		return nil
	}
	text, err := os.ReadFile(f.path)
	if pointer.Match(text) {
		return fmt.Errorf("%s is only Git's pointer to the data; fetch that with git lfs pull, or git annex get", f.name)
	}
	return err
}
