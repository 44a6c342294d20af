// Bench times irrun beside other ways to run the programs in testdata, and prints a table
// of CPU times as multiples of native -O2. Run it from the repository's root, on a quiet machine.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/irrun/irrun/internal/toolchain"
)

var (
	level = flag.String("level", "-O2", "how clang compiles for all but the native run")
	peers = flag.String("peers", "asan,msan,valgrind", "which to time beside irrun; also lli, tsan and helgrind")
	runs  = flag.Int("runs", 3, "the fastest of this many runs counts")
	flags = flag.String("flags", "", "more flags for irrun")
	only  = flag.String("only", "*", "a pattern for the programs' names")
)

// lliPercent is the share of the work that lli's interpreter is given. Its time is scaled up.
const lliPercent = 2

// A contestant is a command that runs one program. Every program takes one argument: the percentage of its work to do.
type contestant struct {
	command []string
	percent int
}

// A workspace is the folder that the contestants are built in, and the irrun that was built there.
type workspace struct{ scratch, irrun string }

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() (err error) {
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	w := workspace{scratch: scratch, irrun: filepath.Join(scratch, "irrun")}
	if err := build("go", "build", "-o", w.irrun, "./cmd/irrun"); err != nil {
		return err
	}
	sources, err := filepath.Glob("tests/bench/testdata/" + *only + ".c*")
	if err != nil {
		return err
	}
	names := append(strings.FieldsFunc(*peers, func(c rune) bool { return c == ',' }), "irrun")
	printRow("Program", names)
	printRow("---", slices.Repeat([]string{"--:"}, len(names)))
	columns := make([][]float64, len(names))
	for _, source := range sources {
		ratios, err := w.measure(source, names)
		if err != nil {
			return fmt.Errorf("%s: %w", source, err)
		}
		for i, ratio := range ratios {
			columns[i] = append(columns[i], ratio)
		}
		printRow(strings.TrimSuffix(filepath.Base(source), filepath.Ext(source)), formatAll(ratios))
	}
	means := make([]float64, len(names))
	for i, column := range columns {
		means[i] = geometricMean(column)
	}
	printRow("**geometric mean**", formatAll(means))
	return nil
}

// measure returns each contestant's time as a multiple of the native time, or NaN if it fails or prints wrong output.
// The contestants take turns, so that a slow spell of the machine affects them all.
func (w workspace) measure(source string, names []string) ([]float64, error) {
	var contestants []contestant
	for _, name := range append([]string{"native"}, names...) {
		each, err := w.prepare(source, name)
		if err != nil {
			return nil, err
		}
		contestants = append(contestants, each)
	}
	native := contestants[0]
	best := slices.Repeat([]float64{math.Inf(1)}, len(contestants))
	for range *runs {
		for i, each := range contestants {
			want, _ := contestant{command: native.command, percent: each.percent}.time()
			got, spent := each.time()
			if got == nil || !bytes.Equal(got, want) {
				best[i] = math.NaN() // which min keeps in later runs
				continue
			}
			secondsForAllWork := spent.Seconds() * 100 / float64(each.percent)
			best[i] = min(best[i], secondsForAllWork)
		}
	}
	ratios := best[1:]
	for i := range ratios {
		ratios[i] /= best[0]
	}
	return ratios, nil
}

// prepare compiles a source in the way that the named contestant needs.
func (w workspace) prepare(source, name string) (contestant, error) {
	product := filepath.Join(w.scratch, "for-"+name)
	result := contestant{percent: 100}
	var runner, cflags []string
	switch name {
	case "native":
		cflags = []string{"-O2"}
	case "asan":
		cflags = []string{*level, "-fsanitize=address"}
	case "msan":
		cflags = []string{*level, "-fsanitize=memory"}
	case "tsan":
		cflags = []string{*level, "-fsanitize=thread"}
	case "valgrind", "helgrind":
		runner = []string{"valgrind", "-q", "--tool=" + strings.Replace(name, "valgrind", "memcheck", 1)}
		cflags = []string{*level, "-gdwarf-4"}
	case "lli":
		runner = []string{installed("lli"), "-force-interpreter"}
		cflags = []string{*level, "-S", "-emit-llvm"}
		result.percent = lliPercent
	case "irrun":
		runner = append([]string{w.irrun}, strings.Fields(*flags)...)
		cflags = []string{*level, "-S", "-emit-llvm"}
	default:
		return contestant{}, fmt.Errorf("there is no peer %q", name)
	}
	result.command = slices.Concat(runner, []string{product})
	clang := "clang"
	if filepath.Ext(source) == ".cpp" {
		clang = "clang++"
	}
	return result, build(installed(clang), append(cflags, "-w", source, "-lm", "-o", product)...)
}

// time runs the contestant, and returns its output and its CPU time. The output is nil if the run fails.
func (c contestant) time() ([]byte, time.Duration) {
	process := exec.Command(c.command[0], slices.Concat(c.command[1:], []string{fmt.Sprint(c.percent)})...)
	output, err := process.Output()
	if err != nil {
		return nil, 0
	}
	return output, process.ProcessState.UserTime() + process.ProcessState.SystemTime()
}

// installed prefers the newest versioned name, since a plain one may be an older default.
func installed(tool string) string {
	for path := range toolchain.Installed(tool) {
		if filepath.Base(path) != tool {
			return path
		}
	}
	return tool
}

func build(tool string, args ...string) error {
	if output, err := exec.Command(tool, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", tool, err, output)
	}
	return nil
}

// geometricMean leaves out the programs that failed.
func geometricMean(ratios []float64) float64 {
	ratios = slices.DeleteFunc(ratios, math.IsNaN)
	sum := 0.0
	for _, ratio := range ratios {
		sum += math.Log(ratio)
	}
	return math.Exp(sum / float64(len(ratios)))
}

func formatAll(ratios []float64) (cells []string) {
	for _, ratio := range ratios {
		cells = append(cells, strings.Replace(fmt.Sprintf("%.1f", ratio), "NaN", "fails", 1))
	}
	return cells
}

func printRow(label string, cells []string) {
	fmt.Printf("| %s | %s |\n", label, strings.Join(cells, " | "))
}
