//go:build !unix

package local

import "os"

// hold has nothing to do, since Windows won't remove a file that is open.
func hold(*os.File) bool { return true }

func isReleased(path string) bool { return os.Remove(path) == nil }
