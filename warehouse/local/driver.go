//go:build cgo

package local

import _ "github.com/duckdb/duckdb-go/v2" // registers the driver

var errNoDriver error
