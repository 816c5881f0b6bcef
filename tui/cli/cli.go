// Package cli holds the commands and flags. Each command turns its flags into a
// request, and the answer into text and an exit status.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/model/target"
	"skewscope/warehouse/source"
)

// errDoesNotFit is an answer, not a failure, so it is never printed.
var errDoesNotFit = errors.New("does not fit")

// exit is the error that stands for an exit status. Where there is no answer, it says why.
func exit(status int, why string) error {
	switch status {
	case answer.ExitFits:
		return nil
	case answer.ExitFails:
		return errDoesNotFit
	}
	return errors.New(why)
}

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Explore    exploreCommand    `cmd:"" default:"withargs" help:"Explore a source on screen. This is the default; without a terminal it acts as plan."`
	Plan       planCommand       `cmd:"" help:"Print the answer as text, JSON, Markdown or HTML."`
	Explain    explainCommand    `cmd:"" help:"Say who the rows of one value are, and since when."`
	Diagnose   diagnoseCommand   `cmd:"" help:"Say why a load failed, or came up short."`
	Capture    captureCommand    `cmd:"" help:"Save a source's statistics, to replay or to share."`
	Survey     surveyCommand     `cmd:"" help:"Find a setting for every table of a schema, or of a folder."`
	Check      checkCommand      `cmd:"" help:"Judge every deployed setting in skewscope.yaml."`
	SQL        sqlCommand        `cmd:"" name:"sql" help:"Print one query to run in the Databricks SQL editor."`
	Probe      probeCommand      `cmd:"" help:"Settle what # of Loads means, by a one-time test in your Domo."`
	Demo       demoCommand       `cmd:"" help:"Take the guided tour, and play in the skew lab."`
	Completion completionCommand `cmd:"" help:"Print a shell completion script."`
}

const description = `Find a partition key and a # of Loads that keep every batch under the cap.

Examples:

	skewscope                                   the start screen
	skewscope demo:flights                      a built-in demo
	skewscope orders.parquet --size 120GB       a file, as if it were that big
	skewscope main.sales.orders                 a Databricks table
	skewscope survey main.sales                 every table of a schema
	skewscope skewscope.yaml                    the deployed flows
	skewscope plan orders.parquet --json        the answer, for a program`

// process is what a command has of the world.
type process struct {
	ctx      context.Context
	stdin    *os.File
	stdout   io.Writer // for answers
	terminal io.Writer // the same stream, for the screen
	stderr   io.Writer
	sources  source.Opener
}

// Run runs one command line, and returns its exit status.
func Run(args []string, stdin *os.File, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	signal.Ignore(syscall.SIGPIPE) // dying of it would skip the cleaning up
	p := &process{ctx: ctx, stdin: stdin, stdout: answerWriter{stdout}, terminal: stdout, stderr: stderr}

	err := p.run(args)
	if closing := p.sources.Close(); closing != nil { // it is worth a note, but the answer stands
		p.note(closing.Error())
	}
	switch {
	case err == nil:
		return answer.ExitFits
	case errors.Is(err, errDoesNotFit):
		return answer.ExitFails
	case ctx.Err() != nil:
		p.note("interrupted")
	default:
		p.note(err.Error())
	}
	return answer.ExitNoAnswer
}

func (p *process) run(args []string) error {
	if i := slices.IndexFunc(args, func(arg string) bool { return !utf8.ValidString(arg) }); i >= 0 { // the parser would change it
		return fmt.Errorf("%q is not UTF-8; if it is a file's name, rename the file, or open its folder", args[i])
	}
	answered := false // by --help or --version
	parser := kong.Must(&commands{},
		kong.Name("skewscope"), kong.Description(description), kong.Vars{"version": "skewscope " + version(), "targets": targetNames()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
		kong.WithHyphenPrefixedParameters(true), kong.Writers(p.terminal, p.stderr), kong.Exit(func(int) { answered = true }),
	)
	parsed, err := parser.Parse(args)
	switch {
	case answered:
		return nil
	case err == nil:
		return parsed.Run(p)
	case strings.HasPrefix(err.Error(), "unexpected argument"):
		return fmt.Errorf("%w; check the command's spelling, give one source, and put a glob in quotes", err)
	}
	return fmt.Errorf("%w; see skewscope --help", err)
}

func targetNames() string {
	var names []string
	for _, t := range target.All() {
		names = append(names, target.Name(t))
	}
	return strings.Join(names, ",")
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// answerWriter takes a reader that stops early, as head does, for no failure.
type answerWriter struct{ io.Writer }

func (w answerWriter) Write(text []byte) (int, error) {
	if n, err := w.Writer.Write(text); err != nil && !errors.Is(err, syscall.EPIPE) {
		return n, fmt.Errorf("can't write the answer: %w", err)
	}
	return len(text), nil
}

func (p *process) print(text string) error {
	_, err := io.WriteString(p.stdout, text)
	return err
}

// note indents any further lines, so that none can pass for part of an answer.
func (p *process) note(text string) {
	fmt.Fprintln(p.stderr, "skewscope:", strings.ReplaceAll(say.SafeLines(text), "\n", "\n    "))
}

func (p *process) interactive() bool { return isTerminal(p.stdin) && isTerminal(p.terminal) }

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}
