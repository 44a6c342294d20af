package containment

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var (
	libraryFolders = []string{"../../engine/guest", "../libc", "../cxx"}

	// harmless matches the packages that reach nothing outside the process.
	harmless = regexp.MustCompile(`^(` + strings.Join([]string{
		`bufio|bytes|cmp|container/.*|embed|encoding/binary|errors|hash/(fnv|maphash)|io|io/fs|iter|maps`,
		`math|math/(big|bits|cmplx)|path|regexp|slices|sort|strconv|strings|sync|unicode.*`,
		`golang.org/x/text/width|github.com/rivo/uniseg|github.com/ianlancetaylor/demangle`,
		`github.com/irrun/irrun/(gc|heap)`,
		`github.com/irrun/irrun/internal/engine/(abi|ending|fault|guest|memory|race|sched)`,
		`github.com/irrun/irrun/internal/(lib/.*|source/symbol|support/(softfloat|spell))`,
	}, "|") + `)$`)

	// harmlessParts has the packages that can reach outside, each with a pattern for its harmless names.
	harmlessParts = map[string]*regexp.Regexp{
		"fmt":     regexp.MustCompile(`^(Append|Errorf|Fprint|Sprint|Stringer)`),
		"os":      regexp.MustCompile(`^O_[A-Z]+$`),
		"syscall": regexp.MustCompile(`^E[A-Z0-9]+$`),
		"time": regexp.MustCompile(`^(Time|Date|Unix|UTC|Location|FixedZone|LoadLocationFromTZData|` +
			`Duration|Hour|Minute|.*[sS]econd|Month|January|February|March|December|Weekday|.+day)$`),
		"github.com/irrun/irrun/internal/engine/host": regexp.MustCompile(`^(Host|Handle|Info|Entry|` +
			`Lock.*|Unlocked|Shared|Exclusive|Of(Process|OpenFile)|Readiness|NonBlocking|Std(in|out|err))$`),
	}
)

// If the library imports nothing that reaches outside the process, then the process's Host is its only way out.
func TestLibraryImportsNoWayOut(t *testing.T) {
	for _, folder := range libraryFolders {
		err := filepath.WalkDir(folder, func(name string, _ fs.DirEntry, err error) error {
			isTest := strings.HasSuffix(name, "_test.go") || strings.Contains(name, "libctest")
			if err == nil && strings.HasSuffix(name, ".go") && !isTest {
				checkImports(t, name)
			}
			return err
		})
		if err != nil {
			t.Error(err)
		}
	}
}

func checkImports(t *testing.T, name string) {
	file := must(parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution))
	allowed := map[string]*regexp.Regexp{}
	for _, spec := range file.Imports {
		imported := must(strconv.Unquote(spec.Path.Value))
		if parts := harmlessParts[imported]; parts != nil && spec.Name == nil {
			allowed[path.Base(imported)] = parts
		} else if !harmless.MatchString(imported) {
			t.Errorf("%s imports %s, which is not known to be harmless", name, imported)
		}
	}
	for node := range ast.Preorder(file) {
		selector, isSelector := node.(*ast.SelectorExpr)
		if !isSelector {
			continue
		}
		from, isName := selector.X.(*ast.Ident)
		if isName && allowed[from.Name] != nil && !allowed[from.Name].MatchString(selector.Sel.Name) {
			t.Errorf("%s uses %s.%s, which is not known to be harmless", name, from, selector.Sel)
		}
	}
}
