// Command cmd serves Parquet files and Delta folders as tables of the stand-in warehouse, and
// prints the environment that reaches it. It runs until it is interrupted.
package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"skewscope/model/sqltext"
	"skewscope/warehouse/databricks/internal/standin"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "standin:", err)
		os.Exit(1)
	}
}

func run(paths []string) (err error) {
	home := os.Getenv("SPARK_HOME")
	if len(paths) == 0 || home == "" {
		return errors.New("set SPARK_HOME, and name one or more Parquet files or Delta folders; see docs/code.md")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	fmt.Fprintln(os.Stderr, "Starting Spark...")
	spark, err := standin.StartSpark(ctx, home)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, spark.Stop()) }()

	for _, path := range paths {
		if err := spark.Add(tableName(path), path); err != nil {
			return err
		}
	}
	proxy := standin.NewProxy(spark)
	defer proxy.Close()
	env := proxy.Env()
	for _, name := range slices.Sorted(maps.Keys(env)) {
		fmt.Printf("export %s=%s\n", name, env[name])
	}
	for _, path := range paths {
		fmt.Println("# go run .", sqltext.FormatTable(standin.Table(tableName(path))))
	}
	<-ctx.Done()
	return nil
}

// tableName keeps to the characters that Spark's catalog allows.
func tableName(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return strings.ToLower(regexp.MustCompile(`\W`).ReplaceAllString(name, "_"))
}
