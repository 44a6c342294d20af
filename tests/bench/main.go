// Bench times irrun beside other ways to run the programs in testdata, and prints a table
// of CPU times as multiples of native -O2. Run it from the repository's root, on a quiet machine.
package main

import (
	"bytes"
	"cmp"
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
	peers = flag.String("peers", "asan,valgrind,lli", "which to time beside irrun")
	runs  = flag.Int("runs", 3, "the fastest of this many runs counts")
	flags = flag.String("flags", "", "more flags for irrun")
	only  = flag.String("only", "*", "a pattern for the programs' names")
)

// lliPercent is the share of the work that lli's interpreter is given. Its time is scaled up.
const lliPercent = 2

// A contestant is a command that runs one program. Each takes an argument that scales its work, in percent.
type contestant struct {
	command []string
	percent int
}

type race struct{ scratch, irrun string }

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
	r := race{scratch, filepath.Join(scratch, "irrun")}
	if err := build("go", "build", "-o", r.irrun, "./cmd/irrun"); err != nil {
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
		ratios, err := r.measure(source, names)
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

// measure takes the contestants in turns, so that a slow spell of the machine's falls on all of them.
// The ratio of one that fails is NaN.
func (r race) measure(source string, names []string) ([]float64, error) {
	var contestants []contestant
	for _, name := range append([]string{"native"}, names...) {
		each, err := r.prepare(source, name)
		if err != nil {
			return nil, err
		}
		contestants = append(contestants, each)
	}
	best := slices.Repeat([]float64{math.Inf(1)}, len(contestants))
	for range *runs {
		for i, each := range contestants {
			want, _ := contestant{contestants[0].command, each.percent}.time()
			got, spent := each.time()
			if best[i] = min(best[i], spent.Seconds()*100/float64(each.percent)); got == nil || !bytes.Equal(got, want) {
				best[i] = math.NaN()
			}
		}
	}
	ratios := best[1:]
	for i := range ratios {
		ratios[i] /= best[0]
	}
	return ratios, nil
}

func (r race) prepare(source, name string) (contestant, error) {
	product := filepath.Join(r.scratch, "for-"+name)
	compile := func(options ...string) error {
		clang := installed(map[string]string{".c": "clang", ".cpp": "clang++"}[filepath.Ext(source)])
		return build(clang, append(options, "-w", source, "-lm", "-o", product)...)
	}
	switch name {
	case "native":
		return contestant{[]string{product}, 100}, compile("-O2")
	case "asan":
		return contestant{[]string{product}, 100}, compile(*level, "-fsanitize=address")
	case "valgrind":
		return contestant{[]string{"valgrind", "-q", product}, 100}, compile(*level, "-gdwarf-4")
	case "lli":
		return contestant{[]string{installed("lli"), "-force-interpreter", product}, lliPercent}, compile(*level, "-S", "-emit-llvm")
	case "irrun":
		return contestant{slices.Concat([]string{r.irrun}, strings.Fields(*flags), []string{product}), 100}, compile(*level, "-S", "-emit-llvm")
	}
	return contestant{}, fmt.Errorf("there is no peer %q", name)
}

// time returns the output, or nil if the run fails.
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
	paths := slices.Collect(toolchain.Installed(tool))
	paths = append(slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return filepath.Base(path) == tool }), tool)
	return cmp.Or(paths...)
}

func build(tool string, args ...string) error {
	if output, err := exec.Command(tool, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", tool, err, output)
	}
	return nil
}

// geometricMean is over the programs that ran.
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
