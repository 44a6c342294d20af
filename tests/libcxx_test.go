package tests

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/tests/internal/harness"
)

var everyLibcxxBuild = flag.Bool("libcxx.all", false, "try every C++ program with libc++ at each level and on macOS")

const libcxx = "libc++"

func (p *program) useLibcxx() {
	p.compiler = []string{harness.NeedClang(p), "-stdlib=libc++"}
	if p.beside(".libcxx.out") != nil {
		p.output = ".libcxx.out"
	}
	if own := "leaks with " + libcxx; p.directive(own) != "" {
		p.leaks = own
	}
}

func (p *program) useMacOS(processor string) {
	p.useLibcxx()
	p.compiler = []string{testtool.Need(p, "zig"), "c++", "-target", processor + "-macos", "-fno-sanitize=undefined"}
	for _, output := range []string{".macos.out", "." + processor + ".out"} {
		if p.beside(output) != nil {
			p.output = output
		}
	}
}

// checkBriefly is checkMistake or checkCorrect, but spares a correct program the variants that TestPrograms tries.
func (p program) checkBriefly() {
	if p.checkMistake() {
		return
	}
	levels := []string{"-O0"}
	if *everyLibcxxBuild && p.directive("leaks") == "" {
		levels = append(levels, "-O2")
	}
	for _, level := range levels {
		p.checkRun(level, p.run(p.build(level)))
	}
}

func TestLibcxx(t *testing.T) {
	paths, err := filepath.Glob("*/*.cpp")
	if err != nil {
		t.Fatal(err)
	}
	fast := fastIrrun(t)
	for _, path := range paths {
		try := func(system string, prepare func(*program)) {
			t.Run(system+"/"+filepath.ToSlash(path), func(t *testing.T) {
				t.Parallel()
				p := load(t, path)
				p.fast = fast
				prepare(&p)
				p.checkBriefly()
			})
		}
		p := load(t, path)
		only, macOS := p.directive("only"), p.directive("macos")
		if only != "" && only != libcxx {
			continue
		}
		if only == "" { // TestPrograms has the others
			try("linux", (*program).useLibcxx)
		}
		if macOS == "yes" || *everyLibcxxBuild && macOS != "no" {
			for _, processor := range []string{"aarch64", "x86_64"} {
				try(processor, func(p *program) { p.useMacOS(processor) })
			}
		}
	}
}
