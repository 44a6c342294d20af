// Peers counts how many of the C and C++ programs with a mistake draw a report from irrun, Valgrind and each of the
// sanitizers, and prints a table by the kind of mistake. Run it from the repository's root.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

var clang = flag.String("cc", "clang-22", "the compiler")

// A checker is a way to run a program, and to tell that it has reported something.
type checker struct {
	name   string
	cflags []string // nil for one that is given the source
	runner []string
	report *regexp.Regexp
}

func checkers(irrun string) []checker {
	sanitizer := regexp.MustCompile(`Sanitizer|runtime error`)
	return []checker{
		{"Valgrind", []string{"-gdwarf-4"}, []string{"valgrind", "-q"}, regexp.MustCompile(`(?m)^==\d+==`)},
		{"ASan", []string{"-fsanitize=address"}, []string{"env", "ASAN_OPTIONS=detect_leaks=0"}, sanitizer},
		{"MSan", []string{"-fsanitize=memory"}, []string{"env"}, sanitizer},
		{"UBSan", []string{"-fsanitize=undefined"}, []string{"env"}, sanitizer},
		{"irrun", nil, []string{irrun, "--leaks=off", "--cc=" + *clang}, regexp.MustCompile(`(?m)^ +in \S+`)},
	}
}

var (
	marker    = regexp.MustCompile(`(?m)\S.*// (?:fault|warning): (\S+)$`)
	needsMore = regexp.MustCompile(`(?m)^// (?:flags|cflags|args):|irrun_|GC_`) // than a plain compiler gives
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() (err error) {
	scratch, err := os.MkdirTemp("", "peers")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	irrun := filepath.Join(scratch, "irrun")
	if output, err := exec.Command("go", "build", "-o", irrun, "./cmd/irrun").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	faults, _ := filepath.Glob("tests/faults/*.c*")
	warnings, _ := filepath.Glob("tests/warnings/*.c*")
	all := checkers(irrun)
	rows := map[string][]int{} // by kind: the programs, those that each checker reports, and those that any peer does
	for _, path := range append(faults, warnings...) {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		marked := marker.FindSubmatch(text)
		if marked == nil || needsMore.Match(text) {
			continue
		}
		counts, err := judge(all, path, bytes.Contains(text, []byte("FIXED")), scratch)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		add(rows, groupOf(string(marked[1])), counts)
		add(rows, "**all**", counts)
	}
	printTable(all, rows)
	return nil
}

// judge returns one program's row. A report does not count if the checker reports the mended program too.
func judge(all []checker, path string, hasFix bool, scratch string) ([]int, error) {
	counts := make([]int, len(all)+2)
	counts[0] = 1
	for i, each := range all {
		reports, err := each.reports(path, "-UFIXED", scratch)
		if reports && hasFix && err == nil {
			var reportsMended bool
			reportsMended, err = each.reports(path, "-DFIXED", scratch)
			reports = !reportsMended
		}
		if err != nil {
			return nil, err
		}
		if reports {
			counts[1+i] = 1
		}
	}
	counts[len(all)+1] = slices.Max(counts[1:len(all)])
	return counts, nil
}

func (c checker) reports(path, define, scratch string) (bool, error) {
	source, err := filepath.Abs(path)
	if err != nil {
		return false, err
	}
	command := slices.Concat(c.runner, []string{"--cflags=-w " + define, source})
	if c.cflags != nil {
		product := filepath.Join(scratch, "product")
		args := slices.Concat(c.cflags, []string{"-O0", "-w", define, source, "-lm", "-o", product})
		if filepath.Ext(path) == ".cpp" {
			args = append(args, "--driver-mode=g++")
		}
		if output, err := exec.Command(*clang, args...).CombinedOutput(); err != nil {
			return false, fmt.Errorf("%w\n%s", err, output)
		}
		command = slices.Concat(c.runner, []string{product})
	}
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	var stderr bytes.Buffer
	process.Dir, process.Stderr = scratch, &stderr
	if err := process.Run(); process.ProcessState == nil {
		return false, err
	}
	return c.report.Match(stderr.Bytes()), nil
}

// groupOf puts related kinds in one row.
func groupOf(kind string) string {
	switch {
	case strings.HasPrefix(kind, "use-after"):
		return "`use-after-free`, `-return` and `-scope`"
	case strings.HasSuffix(kind, "-free"):
		return "`double-free`, `invalid-free` and `mismatched-free`"
	case slices.Contains([]string{"out-of-bounds", "uninitialized", "undefined-arithmetic"}, kind):
		return "`" + kind + "`"
	}
	return "other kinds"
}

func add(rows map[string][]int, name string, counts []int) {
	if rows[name] == nil {
		rows[name] = make([]int, len(counts))
	}
	for i, count := range counts {
		rows[name][i] += count
	}
}

func printTable(all []checker, rows map[string][]int) {
	fmt.Print("| Kind | Programs |")
	for _, each := range all {
		fmt.Printf(" %s |", each.name)
	}
	fmt.Printf(" Any of the first four |\n|---|%s\n", strings.Repeat("--:|", len(all)+2))
	names := slices.Sorted(maps.Keys(rows))
	for _, name := range append(names[1:], names[0]) { // the total sorts first
		fmt.Printf("| %s |", name)
		for _, count := range rows[name] {
			fmt.Printf(" %d |", count)
		}
		fmt.Println()
	}
}
