// Package answer judges a request against what has been measured.
package answer
