//go:build !cgo

package local

import "errors"

var errNoDriver = errors.New("this build has no cgo, so it can't read data files; " +
	"rebuild with a C compiler and CGO_ENABLED=1, or open a capture or a Databricks table")
