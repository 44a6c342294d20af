package stdio

import (
	"io"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/libctest"
)

// A console is a host that logs the transfers on its standard streams.
type console struct {
	host.Host
	terminal bool
	log      []string
}

func (c *console) IsTerminal(host.Handle) bool { return c.terminal }

func (c *console) Read(_ <-chan struct{}, _ host.Handle, buffer []byte) (int, error) {
	c.log = append(c.log, "read")
	return copy(buffer, "y\n"), nil
}

func (c *console) Write(_ <-chan struct{}, _ host.Handle, data []byte) (int, error) {
	c.log = append(c.log, string(data))
	return len(data), nil
}

func TestBuffering(t *testing.T) {
	for terminal, want := range map[bool][]string{
		true:  {"one\n", "error", "prompt", "read", "!"},
		false: {"error", "read", "one\nprompt!"},
	} {
		world := &console{Host: host.New(host.Config{}), terminal: terminal}
		p := libctest.NewProcess(t, "", world)
		fputs(p, p.NewCString("a string", "one\nprompt"), Stdout(p).object)
		WriteError(p, "error")
		getchar(p)
		putchar(p, '!')
		p.Flush()
		if diff := cmp.Diff(want, world.log); diff != "" {
			t.Errorf("terminal %v (-want +got):\n%s", terminal, diff)
		}
	}
}

func TestFaultGivesTheWholeTransfer(t *testing.T) {
	const size = 3*defaultBufferSize + 1
	for name, call := range map[string]func(*guest.Process, guest.Pointer){
		"fread": func(p *guest.Process, to guest.Pointer) { fread(p, to, 1, size, Stdin(p).object) },
		"fgets": func(p *guest.Process, to guest.Pointer) { fgets(p, to, size, Stdin(p).object) },
		"gets":  func(p *guest.Process, to guest.Pointer) { gets(p, to) },
		"scanf": func(p *guest.Process, to guest.Pointer) {
			dialect{}.scanf(p, p.NewCString("a string", "%s"), &libctest.Arguments{Values: []any{to}})
		},
		"sprintf": func(p *guest.Process, to guest.Pointer) {
			arguments := &libctest.Arguments{Values: []any{size - 1, 0}}
			sprintf(p, to, p.NewCString("a string", "%*d"), guest.Rest{Arguments: arguments})
		},
	} {
		input := strings.NewReader(strings.Repeat("x", size-1) + "\n")
		p := libctest.NewProcess(t, "", host.New(host.Config{Stdin: input}))
		to := p.Malloc(10)
		got, _ := libctest.Ending(func() { call(p, to) }).(ending.BadAccess)
		if got.Violation == nil || got.Pointer.Identity() != to.Identity() || got.Size != size {
			t.Errorf("%s ends with %+v, want a write of %d bytes", name, got, size)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestFullDisk(t *testing.T) {
	for name, call := range map[string]func(p *guest.Process, file guest.Pointer) int32{
		"fflush":       fflush,
		"fflush(NULL)": func(p *guest.Process, _ guest.Pointer) int32 { return fflush(p, guest.Null) },
		"fclose":       fclose,
		"fseek":        func(p *guest.Process, file guest.Pointer) int32 { return fseek(p, file, 0, io.SeekStart) },
		"puts": func(p *guest.Process, _ guest.Pointer) int32 {
			return puts(p, p.NewCString("a string", strings.Repeat("x", defaultBufferSize)))
		},
	} {
		var report strings.Builder
		p := libctest.NewProcess(t, "", host.New(host.Config{Stdout: fullDisk{}, Stderr: &report}))
		putchar(p, 'x')
		if got := call(p, Stdout(p).object); got != EOF || errno.Get(p) != errno.ENOSPC {
			t.Errorf("%s gives %d and %q, want EOF and ENOSPC", name, got, errno.Get(p))
		}
		p.Flush()
		if report.Len() > 0 {
			t.Errorf("after %s told the program, irrun says %q", name, &report)
		}
	}
}

func TestOutputLostAtExit(t *testing.T) {
	var report strings.Builder
	p := libctest.NewProcess(t, "", host.New(host.Config{Stdout: fullDisk{}, Stderr: &report}))
	putchar(p, 'x')
	p.Flush()
	if want := "irrun: the program's last output was lost: No space left on device\n"; report.String() != want {
		t.Errorf("got %q, want %q", &report, want)
	}
}

type endless struct{}

func (endless) Read(buffer []byte) (int, error) {
	return copy(buffer, strings.Repeat("x", len(buffer))), nil
}

func TestEndlessLine(t *testing.T) {
	p := libctest.NewProcess(t, "", host.New(host.Config{Stdin: endless{}}))
	if _, ok := libctest.Ending(func() { gets(p, p.Malloc(10)) }).(ending.BadAccess); !ok {
		t.Error("gets does not fault")
	}
	if got := getline(p, p.Malloc(8), p.Malloc(8), Stdin(p).object); got != -1 {
		t.Errorf("getline gives %d, want -1", got)
	}
}

func TestStringsAllocateNothing(t *testing.T) {
	p := libctest.NewProcess(t, "", nil)
	format, text, number := p.NewCString("a format", "%d"), p.Malloc(8), p.Malloc(4)
	printed, scanned, arguments := []any{42}, []any{number}, &libctest.Arguments{}
	if got := testing.AllocsPerRun(10, func() {
		arguments.Values = printed
		sprintf(p, text, format, guest.Rest{Arguments: arguments})
		arguments.Values = scanned
		dialect{}.sscanf(p, text, format, arguments)
	}); got != 0 {
		t.Errorf("sprintf and sscanf allocate %v times", got)
	}
}

func TestBytesAllocateNothing(t *testing.T) {
	input := strings.NewReader(strings.Repeat("x", 20*defaultBufferSize))
	p := libctest.NewProcess(t, "", host.New(host.Config{Stdin: input, Stdout: io.Discard}))
	if got := testing.AllocsPerRun(10, func() {
		for range defaultBufferSize {
			putchar(p, getchar(p))
		}
	}); got != 0 {
		t.Errorf("copying a buffer's worth allocates %v times", got)
	}
}
