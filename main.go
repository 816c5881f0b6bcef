// Skewscope finds a partition key and a number of loads that keep every batch
// of a big table under a cap.
package main

import (
	"os"

	"skewscope/tui/cli"
)

func main() { os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
