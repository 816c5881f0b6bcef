//go:build unix

package local

import (
	"os"
	"syscall"
)

// hold locks a file until it is closed, or its process ends.
func hold(file *os.File) bool {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}

func isReleased(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return hold(file)
}
