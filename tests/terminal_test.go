//go:build unix

package tests

import (
	"strings"
	"syscall"
	"testing"
)

const (
	ctrlA, ctrlC, ctrlD, ctrlU, ctrlW = "\x01", "\x03", "\x04", "\x15", "\x17"
	up, left, end                     = "\x1b[A", "\x1b[D", "\x1b[4~"
	backspace, del                    = "\x7f", "\x1b[3~"
)

func TestTerminalEdits(t *testing.T) {
	u := sitDown(t, t.TempDir())
	u.enters("xadd i32 1, 29"+backspace+left+"4"+ctrlA+del+end+"0", "i32 421")
	u.enters(del+"\x00junk"+ctrlU+"add i8 1, 1", "i8 2")
	u.types("define void @f() {\r", "...> ")
	u.types("ret vo"+ctrlC, "^C\r\n", "irrun> ")
	u.enters(":list @f", "there is no @f")
	u.quits()
}

func TestTerminalKeepsHistory(t *testing.T) {
	home := t.TempDir()
	u := sitDown(t, home)
	u.enters("mul i32 6, 7", "i32 42")
	u.enters("mul i32 2, 4", "i32 8")
	u.quits()

	u = sitDown(t, home)
	u.enters(up+up, "i32 42")
	u.enters(up+"0", "i32 420")
	u.quits()
}

func TestTerminalDoesWithoutAHistoryFile(t *testing.T) {
	u := sitDown(t, homeWith(t, ".local", "a file where the folder should be"))
	u.enters("mul i32 6, 7", "i32 42")
	u.enters(up, "i32 42")
	u.quits()
}

func TestTerminalCompletes(t *testing.T) {
	u := sitDown(t, t.TempDir())
	u.types("%block = call ptr @strdu\t", "@strdup")
	u.types(ctrlU+"%block = alloc\t", "alloca ")
	u.enters("i32", "%block = ptr")
	u.types(":re\t", ":reset", ":reverse-continue", "irrun> :re")
	u.types(ctrlU+"call void @\t", "more\r\n")
	u.types(ctrlU+"store i32 1, ptr %b\t", "ptr %block")
	u.types(ctrlC, "^C\r\n", "irrun> ")
	u.quits()
}

func TestTerminalTakesPastedTabs(t *testing.T) {
	const text = "@s = constant [2 x i8] c\"\t\\00\"\n" +
		"define\ti8\t@f()\t{\n" +
		"\t%c\t=\tload\ti8,\tptr\t@s\t\n" +
		"\n" +
		"\t\tret\ti8\t%c\n" +
		"}\n"
	for name, paste := range map[string]string{
		"plain":     text,
		"crlf":      strings.ReplaceAll(text, "\n", "\r\n"),
		"bracketed": "\x1b[200~" + strings.ReplaceAll(text, "\n", "\r") + "\x1b[201~",
	} {
		t.Run(name, func(t *testing.T) {
			u := sitDown(t, t.TempDir())
			u.types(paste)
			u.enters("call i8 @f()", "i8 9\r\n")
			u.quits()
		})
	}
}

func TestTerminalInterruptsALoop(t *testing.T) {
	u := sitDown(t, t.TempDir())
	u.types("define void @spin() {\rbr label %again\ragain:\rbr label %again\r}\r")
	u.enters("%kept = add i32 40, 1", "i32 41")
	for _, line := range []string{"call void @spin()", ":continue"} {
		u.types(line+"\r", "\r\n")
		u.types(ctrlC, "^C\r\nInterrupted in ", "irrun> ")
		u.enters(":bt", "#0 ")
	}
	u.enters("add i32 %kept, 1", "i32 42")
	u.quits()
}

const echoing = `
@ask = constant [7 x i8] c"name? \00"
@greet = constant [8 x i8] c"got <%s\00"
@stdin = external global ptr
declare i32 @printf(ptr, ...)
declare ptr @fgets(ptr, i32, ptr)
define i32 @main() {
  %line = alloca [80 x i8]
  br label %read
read:
  call i32 (ptr, ...) @printf(ptr @ask)
  %in = load ptr, ptr @stdin
  %got = call ptr @fgets(ptr %line, i32 80, ptr %in)
  %over = icmp eq ptr %got, null
  br i1 %over, label %done, label %answer
answer:
  call i32 (ptr, ...) @printf(ptr @greet, ptr %line)
  br label %read
done:
  ret i32 7
}`

func TestTerminalFeedsTheProgram(t *testing.T) {
	u := sitDown(t, homeWith(t, "echo.ll", echoing), "echo.ll")
	u.types(":run\r", "name? ")
	u.types("junk"+ctrlU+"Ada Byron "+ctrlW+"Lovelé", "Lovelé")
	u.types(backspace+"ace\r", "got <Ada Lovelace\r\nname? ")
	u.types(ctrlD, "\r\nThe program has exited with status 7", "irrun> ")

	const typedAhead = ":run\rone\ttwo\rthree\r" + ctrlD + "add i8 1, 2\r"
	u.types(typedAhead, "got <one\ttwo\r\n", "got <three\r\n", "status 7", "i8 3\r\n", "irrun> ")
	u.enters("call i32 @isatty(i32 0)", "i32 1\r\n")
	u.enters("call i32 @isatty(i32 1)", "i32 1\r\n")
	u.quits()
}

func TestTerminalInterruptsAWait(t *testing.T) {
	u := sitDown(t, homeWith(t, "echo.ll", echoing), "echo.ll")
	u.types(":run\r", "name? ")
	u.types("half", "half")
	u.types(ctrlC+"add i8 1, 2\r", "^C\r\nInterrupted", "i8 3\r\n", "irrun> ")
	u.types(":run\r", "name? ")
	u.types("whole\r"+ctrlD, "got <whole\r\n", "status 7", "irrun> ")

	u.enters(":reset")
	for _, wait := range []string{"call i32 @sleep(i32 1000)", "call i32 @getchar()"} {
		u.types(wait+"\r", "\r\n")
		u.types(ctrlC, "Interrupted", "irrun> ")
	}
	u.types("call i32 @getchar()\rA\r", "i32 65", "irrun> ")
	u.quits()
}

func TestTerminalInterruptsTheCompiler(t *testing.T) {
	// slow.c is both the source and, as a shell script, the compiler.
	u := sitDown(t, homeWith(t, "slow.c", "#!/bin/sh\nexec sleep 1000\n"), "--cc=./slow.c")
	u.enters("%kept = add i32 40, 1")
	u.types(":load slow.c\r", "\r\n")
	u.types(ctrlC, "interrupted", "irrun> ")
	u.enters("add i32 %kept, 1", "i32 42")
	u.quits()
}

func TestTerminalKeepsAnUnfinishedLine(t *testing.T) {
	u := sitDown(t, t.TempDir())
	u.enters("call i32 @putchar(i32 33)", "!\r\ni32 33")
	u.types("define void @f() {\rcall i32 @putchar(i32 63)\rret void\r}\r")
	u.enters("call void @f()", "?\r\n")
	u.quits()
}

func TestTerminalIsRestored(t *testing.T) {
	u := sitDown(t, t.TempDir())
	u.types(":quit\r")
	u.seesEnd("exit status 0")

	u = sitDown(t, t.TempDir())
	u.must(u.process.Process.Signal(syscall.SIGINT))
	u.sees("^C\r\n")
	u.must(u.process.Process.Signal(syscall.SIGTERM))
	u.seesEnd("signal: terminated")
}
