// Package repl is a prompt for LLVM IR that is also a debugger, and steps backwards.
//
// A line that starts with a colon is a command. Anything else is IR: an instruction
// runs at once, and a function, a global or a type is kept. docs/repl.md is the manual.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/terminal"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// Options describes a session.
type Options struct {
	// In is read by the prompt and by the program in turn. Only a terminal gets prompts, editing and history.
	In       io.Reader
	Out, Err io.Writer
	// Machine gives the heap, its limits, the levels of the checks, and what the program may reach of the host's.
	// The rest of it is ignored. Its Checks may also name "invalid-ir", which concerns the functions that are typed.
	Machine vm.Options
	// Load reads and links files, for :load. Nil turns that command off.
	Load func(ctx context.Context, paths []string) (*ir.Module, error)
	// Files are loaded before the first line is read.
	Files []string
}

// ErrLineFailed means that a line which did not come from a terminal has failed. Its error has been shown.
var ErrLineFailed = errors.New("a line has failed")

// Run reads lines until the input ends, one says to quit, or the output cannot be written.
func Run(options Options) (err error) {
	stopSurviving := terminal.SurviveClosedPipes()
	defer stopSurviving()
	s := newSession(options)
	s.console, err = terminal.Open(options.In, options.Out, s.screen, s.complete)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.console.Close()) }()
	return s.run()
}

// A session is all that the prompt remembers.
type session struct {
	options  Options
	console  terminal.Console
	screen   *terminal.Screen
	out, err *report.Printer
	write    func(path string, data []byte) error // for :save

	program  program
	debugger *debug.Debugger
	current  atomic.Pointer[debug.Debugger] // the same, for Ctrl-C to reach
	points   debug.Points
	watches  map[*debug.Point]watch
	typed    typedIR
	cursor   cursor

	repeatable string // the command that an empty line repeats
	hasFailed  bool
	isOver     bool
}

func newSession(options Options) *session {
	s := &session{options: options, watches: map[*debug.Point]watch{}}
	s.screen = terminal.NewScreen(s.interrupt)
	s.write = s.writeUnlessLoaded
	s.out, s.err = s.printerOn(options.Out), s.printerOn(options.Err)
	return s
}

func (s *session) printerOn(stream io.Writer) *report.Printer {
	return &report.Printer{
		Out:     s.screen.SessionOutput(stream),
		Colour:  report.WantsColour(stream),
		MayRead: s.mayQuote,
	}
}

// mayQuote keeps a sandboxed program from having a file shown by naming it in debug info.
func (s *session) mayQuote(path string) bool {
	return s.options.Machine.HostAccess || files.IsAmong(path, s.program.paths)
}

const (
	prompt             = "irrun> "
	continuationPrompt = "  ...> "
)

func (s *session) run() (err error) {
	if err := s.begin(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.debugger.Close()) }()
	return s.serve()
}

func (s *session) serve() error {
	for !s.isOver && s.screen.Failure() == nil {
		entry, err := s.readEntry()
		switch {
		case err == nil:
			s.showError(s.handle(entry))
		case errors.Is(err, terminal.ErrLineDropped):
		case errors.Is(err, io.EOF):
			s.isOver = true
			if entry != "" { // the input has ended within it
				s.showError(s.handle(entry))
			}
		default:
			return err
		}
	}
	if err := s.screen.Failure(); err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	if s.hasFailed && !s.console.IsInteractive() {
		return ErrLineFailed
	}
	return nil
}

func (s *session) begin() error {
	if s.console.IsInteractive() {
		s.out.Say("Type LLVM IR, such as %%p = alloca i32, or :help.")
	}
	if err := s.restart(program{}); err != nil {
		return err
	}
	if len(s.options.Files) > 0 {
		s.showError(s.loadFiles(s.options.Files))
	}
	return nil
}

// readEntry reads a command, or IR up to the line that completes it.
func (s *session) readEntry() (string, error) {
	line, err := s.console.ReadLine(prompt)
	if err != nil || isCommand(line) {
		return line, err
	}
	var entry draft
	entry.add(line)
	for err == nil && entry.isUnfinished() {
		line, err = s.console.ReadLine(continuationPrompt)
		entry.add(line)
	}
	return entry.text(), err
}

func isCommand(entry string) bool { return strings.HasPrefix(strings.TrimSpace(entry), ":") }

func (s *session) handle(entry string) error {
	if strings.TrimSpace(entry) == "" && s.console.IsInteractive() {
		entry = s.repeatable
	}
	s.repeatable = ""
	stopListening := s.console.OnInterrupt(s.interrupt)
	defer stopListening()
	if isCommand(entry) {
		return s.runCommand(strings.TrimSpace(entry))
	}
	return s.enterIR(entry)
}

// showError does nothing for nil.
func (s *session) showError(err error) {
	if err != nil {
		s.hasFailed = true
		s.err.Error(err)
	}
}
