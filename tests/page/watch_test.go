//go:build unix

package page

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/irrun/irrun/tests/internal/harness"
)

// TestPageWatch edits programs under irrun trace --watch, and looks at the browser.
func TestPageWatch(t *testing.T) {
	harness.NeedClang(t)
	browser := startBrowser(t)
	for name, edit := range map[string]func(context.Context, *testing.T){
		"place":       watchPlace,
		"first error": watchFirstError,
		"input":       watchInput,
	} {
		t.Run(name, func(t *testing.T) { edit(browser, t) })
	}
}

// An editor has irrun watching prog.c and its page in a browser.
type editor struct {
	*tab
	irrun    *exec.Cmd
	input    io.Writer
	messages *bufio.Scanner
	folder   string
}

func startWatching(browser context.Context, t *testing.T, source string, flags ...string) *editor {
	e := &editor{tab: &tab{T: t}, folder: t.TempDir()}
	e.save("prog.c", source)
	args := slices.Concat([]string{"trace", "--watch"}, flags, []string{"prog.c"})
	e.irrun = exec.CommandContext(t.Context(), "irrun", args...)
	e.irrun.Dir = e.folder
	messages, err := e.irrun.StderrPipe()
	e.check(err)
	e.messages = bufio.NewScanner(messages)
	e.input, err = e.irrun.StdinPipe()
	e.check(err)
	e.check(e.irrun.Start())
	e.tab = openPage(browser, t, regexp.MustCompile(`http://\S+`).FindString(e.awaitMessage("http://")), projector)
	return e
}

// awaitMessage returns the next line from irrun that has a text in it.
func (e *editor) awaitMessage(part string) string {
	e.Helper()
	for e.messages.Scan() {
		if strings.Contains(e.messages.Text(), part) {
			return e.messages.Text()
		}
	}
	e.Fatalf("irrun has ended without saying %q", part)
	return ""
}

// save renames, as editors do.
func (e *editor) save(name, text string) {
	e.Helper()
	draft := filepath.Join(e.folder, "draft")
	e.check(os.WriteFile(draft, []byte(text), 0o666))
	e.check(os.Rename(draft, filepath.Join(e.folder, name)))
}

// awaitInPage waits until something that matches in the page on show has a text in it.
func (e *editor) awaitInPage(selector, part string) {
	e.Helper()
	e.await(`[...document.querySelector("#page")?.contentDocument.querySelectorAll(%q) ?? []]
		.some(({textContent}) => textContent.includes(%q))`, selector, part)
}

func (e *editor) awaitErrors(part string) {
	e.Helper()
	e.await(`document.querySelector("#errors:not([hidden])")?.textContent.includes(%q) ?? false`, part)
}

func (e *editor) awaitNoErrors() {
	e.Helper()
	e.await(`document.querySelector("#errors").hidden`)
}

// stop ends irrun, which must leave just some files.
func (e *editor) stop(wantFiles ...string) {
	e.Helper()
	e.check(e.driver.navigate("about:blank")) // or the browser would log the request that fails
	e.check(e.irrun.Process.Signal(os.Interrupt))
	e.check(e.irrun.Wait())
	entries, err := os.ReadDir(e.folder)
	e.check(err)
	var got []string
	for _, each := range entries {
		if each.Type().IsRegular() { // the folder is also the home, with the cache
			got = append(got, each.Name())
		}
	}
	if !slices.Equal(got, wantFiles) {
		e.Errorf("the folder has %q, want %q", got, wantFiles)
	}
}

const summing = `int main(void) {
    int sum = 0;
    for (int i = 1; i <= 3; i++)
        sum += i;
    return sum;
}
`

func watchPlace(browser context.Context, t *testing.T) {
	const sum = `[data-name="sum"] .value`
	e := startWatching(browser, t, summing)
	e.awaitInPage("#source", "int sum = 0;")
	e.press(strings.Repeat(kb.ArrowRight, 5))
	e.awaitInPage("#source .next", "sum += i;")
	e.awaitInPage(`[data-name="i"] .value`, "2")
	e.await(`location.hash === "#step=" + document.querySelector("#page").contentDocument
		.querySelector("#diagram").dataset.step`)

	e.press("m")

	e.save("prog.c", strings.Replace(summing, "int sum = 0;", "int start = 70;\n    int sum = start;", 1))
	e.awaitInPage(sum, "71")
	e.awaitInPage("#source .next", "sum += i;")
	e.awaitInPage(button("maximise")+`[aria-pressed="true"]`, "")

	e.save("prog.c", strings.Replace(summing, "return sum;", "return <b>sum</b>;", 1))
	e.awaitErrors("return <b>sum</b>;")
	e.wantCount("#errors b", 0)
	e.awaitInPage(sum, "71")

	e.save("prog.c", strings.Replace(summing, "sum = 0", "sum = 800", 1))
	e.awaitInPage(sum, "801")
	e.awaitNoErrors()
	e.press(kb.ArrowRight)
	e.awaitInPage(sum, "803")

	e.press("s")
	eventually(t, func() error {
		if saved, _ := filepath.Glob(filepath.Join(e.downloads, "*.svg")); saved == nil {
			return errors.New("the diagram has not been saved")
		}
		return nil
	})
	e.stop("prog.c")
}

func watchFirstError(browser context.Context, t *testing.T) {
	const source = "#include \"size.h\"\nint size = SIZE;\nint main(void) { return 0; }\n"
	e := startWatching(browser, t, source, "-o", "out.html")
	e.awaitErrors("'size.h' file not found")
	e.save("size.h", "#error not yet\n")
	e.awaitErrors("not yet")
	for _, size := range []string{"1234", "5678"} {
		e.save("size.h", "#define SIZE "+size+"\n")
		e.awaitInPage(`[data-name="size"] .value`, size)
		e.awaitNoErrors()
	}
	saved, err := os.ReadFile(filepath.Join(e.folder, "out.html"))
	if err != nil || !strings.Contains(string(saved), `"5678"`) {
		t.Errorf("out.html is not the latest page; error %v", err)
	}
	e.stop("out.html", "prog.c", "size.h")
}

func watchInput(browser context.Context, t *testing.T) {
	program := func(rest string) string {
		const headers = "#include <stdio.h>\n#include <unistd.h>\n"
		return headers + "int main(void) {\nint n;\nscanf(\"%d\", &n);\n" + rest + "\n}\n"
	}
	e := startWatching(browser, t, program(`printf("once %d", n);`))
	_, err := io.WriteString(e.input, "21\n")
	e.check(err)
	e.awaitMessage("Recorded")
	e.awaitInPage("#source", "once")
	e.press(kb.End)
	e.awaitInPage("#output", "once 21")
	e.await(`location.hash !== "#step=0" && location.hash !== ""`)

	// Each of these leaves a file to say that it has begun, and never ends.
	for name, endless := range map[string]string{"reads": `scanf("%d", &n);`, "sleeps": "pause();"} {
		e.save("prog.c", program(`fclose(fopen("`+name+`", "w"));`+endless))
		eventually(t, func() error { return os.Remove(filepath.Join(e.folder, name)) })
		e.await(`!document.querySelector("#recording").hidden`)
	}
	e.save("prog.c", program(`printf("twice %d", 2 * n);`))
	e.awaitInPage("#output", "twice 42")
	e.stop("prog.c")
}
