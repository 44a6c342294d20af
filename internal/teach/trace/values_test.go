package trace

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/debug/expression"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// A replay is a trace, played up to the step at which a machine stands, beside what the REPL would say there.
type replay struct {
	*testing.T
	*Trace
	step     int
	values   *expression.Evaluator
	cells    map[[2]int]Content
	leaves   []map[leafKey]leaf // by sheet
	compared int
}

// Each cell of each variable, and each element that can be opened, is what the REPL prints for its name.
func TestValuesAreThoseThatTheREPLShows(t *testing.T) {
	for _, command := range []string{
		"arrays.c", "unwritten.c", "containers.cpp", "containers.cpp -stdlib=libc++", "damaged.cpp", "values.rs",
	} {
		t.Run(command, func(t *testing.T) {
			words := strings.Fields(command)
			subject, options := subjectOf(t, filepath.Join("testdata", words[0]), words[1:]...)
			recorded, err := Record(t.Context(), subject, options)
			if err != nil {
				t.Fatal(err)
			}
			p := &replay{T: t, Trace: recorded, cells: map[[2]int]Content{}}
			for range recorded.Sheets {
				p.leaves = append(p.leaves, map[leafKey]leaf{})
			}
			p.run(subject, options)
			if p.step != len(recorded.Steps)-1 || p.compared < p.step {
				t.Errorf("%d values are compared, at %d steps of %d", p.compared, p.step, len(recorded.Steps))
			}
			t.Logf("%d values are compared, at %d steps", p.compared, p.step)
		})
	}
}

func subjectOf(t *testing.T, path string, flags ...string) (inspector.Subject, Options) {
	t.Helper()
	if strings.HasSuffix(path, ".rs") {
		testtool.Need(t, "rustc")
	} else if len(slices.Collect(toolchain.Installed("clang"))) == 0 {
		testtool.Missing(t, "clang")
	}
	text, err := toolchain.Toolchain{ShowsVariables: true, Flags: flags}.ToIR(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	module, err := ir.Parse(path+" (as IR)", text)
	if err != nil {
		t.Fatal(err)
	}
	options := Options{Sources: &report.Printer{}, Machine: vm.Options{Args: []string{path}}}
	return inspector.Subject{Module: module}, options
}

func (p *replay) run(subject inspector.Subject, options Options) {
	machine, err := inspector.New(subject, options.Machine)
	if err != nil {
		p.Fatal(err)
	}
	defer func() { _ = machine.Close() }()
	if err := machine.StartMain(options.Machine.Args); err != nil {
		p.Fatal(err)
	}
	own := newRecorder(machine, options, newFindings())
	machine.SetAlarm(0)
	outcome, _ := machine.Resume(func() bool {
		if in, _ := machine.Current(); own.isOwn(in.Block().Function()) {
			p.play()
			p.compareVariables(&machine.View, in)
			p.step++
		}
		return p.Failed()
	})
	if outcome.Err != nil && p.End.Kind != Faulted {
		p.Errorf("%+v", outcome.Err)
	}
}

func (p *replay) play() {
	for _, change := range p.Changes {
		if change.Step == p.step {
			key := [2]int{change.Object, change.Cell}
			if before, isSet := p.cells[key]; isSet && before == change.Content {
				p.Errorf("%+v changes nothing", change)
			}
			p.cells[key] = change.Content
		}
	}
	for _, detail := range p.Details {
		if detail.Step == p.step {
			p.playDetail(detail)
		}
	}
}

func (p *replay) playDetail(d Detail) {
	leaves := p.leaves[d.Sheet]
	for i, text := range d.Texts {
		key := leafKey{d.Part, d.At + uint64(i)*d.Stride}
		runs := leaves[key].runs
		if d.Runs != nil {
			runs = slices.Concat(runs[:d.Runs.First], d.Runs.Runs, runs[len(runs)-d.Runs.Last:])
		}
		leaves[key] = leaf{Content: Content{Text: text, Target: d.Target, Offset: d.Offset}, runs: runs}
	}
	if d.Part != None {
		return
	}
	copies := span{d.At + d.Stride, d.At + (d.Repeats+1)*d.Stride}
	for key, each := range leaves {
		if copies.from <= key.at && key.at < copies.to {
			leaves[key] = leaf{Content: unwrittenCell.Content, runs: each.runs}
		}
	}
	for key, each := range maps.Clone(leaves) {
		for at := key.at + d.Stride; d.At <= key.at && key.at < copies.from && at < copies.to; at += d.Stride {
			leaves[leafKey{key.part, at}] = leaf{Content: each.Content, runs: leaves[leafKey{key.part, at}].runs}
		}
	}
}

func (p *replay) compareVariables(view *inspector.View, in *ir.Instruction) {
	frames := view.FramesOf(in)
	frame := debug.Frame{Frame: frames[len(frames)-1], Call: view.InnermostCall(), Index: len(frames) - 1}
	p.values = expression.New(view, expression.Scope{Frame: frame, DeathOf: debug.FateOf})
	for id, object := range p.Objects {
		if !object.IsAliveAt(p.step) || object.Region == Heap || object.Region == Value {
			continue
		}
		if variable, err := p.values.Evaluate(object.Name); err != nil || variable.Address.Address != object.Address {
			continue // its name means another here, or nothing
		}
		for i, cell := range p.Layouts[object.Layout].Cells {
			value, isSet := p.cells[[2]int{id, i}]
			if !isSet {
				value = unwrittenCell.Content
			}
			isAbsent := cell.IsElement && (!isSet || value.Text == "" && value.Target == None)
			label := cmp.Or(value.Label, cell.Label)
			if !isAbsent && !cell.IsInternal && !strings.Contains(label, "…") {
				p.compareCell(id, i, joinLabel(object.Name, label), value)
			}
		}
		if outline := object.Outline; outline != nil && outline.Since <= p.step {
			p.compareOutline(object.Name, outline.Sheet, outline.Part, outline.Offset)
		}
	}
}

// printed returns what :print does, with each pointer as its address.
func (p *replay) printed(name string, parts int) string {
	o, err := p.values.Evaluate(name)
	if err != nil {
		p.Fatalf("step %d, at %q: %s: %v", p.step, p.textOf(p.step), name, err)
	}
	formatter := p.values.Formatter(parts)
	formatter.Pointer = shape.SpellAddress
	text, err := p.values.FormatWith(formatter, o)
	if err != nil {
		p.Fatalf("step %d: %s: %v", p.step, name, err)
	}
	return text
}

func (p *replay) expect(isRight bool, name, got, want string) {
	p.compared++
	if !isRight {
		p.Errorf("step %d, at %q: the trace has %s for %s, and the REPL %s", p.step, p.textOf(p.step), got, name, want)
	}
}

func (p *replay) compareCell(id, index int, name string, value Content) {
	isMember := p.Layouts[p.Objects[id].Layout].Cells[index].Type != ""
	switch container, isSize := strings.CutSuffix(name, ".size"); {
	case isMember:
		p.compareValue(name, value)
	case isSize:
		p.compareSize(container, value.Text)
		p.checkRows(id, index, value.Text)
	default:
		want := p.printed(strings.TrimSuffix(name, ".count"), 0)
		hasNone := value.Text == "0" && want == "null" ||
			value.Text == shape.Unknown && !strings.Contains(want, "count")
		p.expect(hasNone || strings.HasSuffix(want, "<count "+value.Text+">"), name, value.Text, want)
	}
}

var unwritten = regexp.MustCompile(`^(\?|\[\? <\d+ times>\])$`)

func isUnreadable(printed string) bool {
	return strings.Contains(printed, " unreadable element") || strings.Contains(printed, "<damaged at ")
}

func (p *replay) compareValue(name string, value Content) {
	const partsInCell = 40
	want := p.printed(name, partsInCell)
	switch {
	case value.Target != None || value.Address != 0:
		address := value.Address
		if address == 0 {
			address = p.Objects[value.Target].Address + uint64(value.Offset)
		}
		got := shape.SpellAddress(memory.Untagged(address))
		p.expect(strings.Contains(want, got), name, got, want)
	case value.Text == shape.Unknown:
		p.expect(unwritten.MatchString(want), name, value.Text, want)
	case strings.HasPrefix(value.Text, "("):
		p.expect(isUnreadable(want), name, value.Text, want)
	default:
		p.expect(value.Text == want || isUnreadable(want) && isUnreadable(value.Text), name, value.Text, want)
	}
}

// compareSize finds a container's by what the REPL can index. It returns 0 for one that cannot be read.
func (p *replay) compareSize(name, text string) int {
	size, err := strconv.Atoi(text)
	if err != nil {
		want := p.printed(name, 1<<16)
		p.expect(text == want || text[0] == '(' && isUnreadable(want), name, text, want)
		return 0
	}
	o, _ := p.values.Evaluate(name)
	data, _ := p.values.Read(o)
	inner := shape.Field{Shape: o.Shape}.Unwrapped()
	found := inner.Shape.Container().Open(p.values.Formatter(0).Memory, memory.Null, inner.In(data), 0)
	p.expect(found.Count == uint64(size), name+"'s size", text, fmt.Sprint(found.Count))
	return size
}

// checkRows sees that a container's box has no row for an element past its end.
func (p *replay) checkRows(id, sizeCell int, text string) {
	cells := p.Layouts[p.Objects[id].Layout].Cells
	size, err := strconv.Atoi(text)
	if err != nil { // a damaged one has the elements that can be found
		return
	}
	prefix := strings.TrimSuffix(strings.TrimSuffix(cells[sizeCell].Label, sizeLabel), ".")
	for i, cell := range cells {
		isPastEnd := strings.HasPrefix(strings.ReplaceAll(cell.Label, "#", ""),
			fmt.Sprintf("%s[%d]", strings.ReplaceAll(prefix, "#", ""), size))
		if value, isSet := p.cells[[2]int{id, i}]; isPastEnd && isSet && (value.Text != "" || value.Target != None) {
			p.Errorf("step %d: %s has the size %s, and the row %s", p.step, p.Objects[id].Name, text, cell.Label)
		}
	}
}

func (p *replay) leafAt(sheet, part int, at uint64) leaf {
	if found, ok := p.leaves[sheet][leafKey{part, at}]; ok {
		return found
	}
	return leaf{Content: unwrittenCell.Content}
}

func (p *replay) compareOutline(name string, sheet, index int, at uint64) {
	part, value := p.Parts[index], p.leafAt(sheet, index, at)
	switch element := p.Parts[part.Element]; part.Kind {
	case valuePart:
		p.compareValue(name, value.Content)
	case recordPart:
		for _, each := range part.Members {
			p.compareOutline(name+"."+each.Label, sheet, each.Part, at+each.Offset)
		}
	case arrayPart:
		for i := range part.Size / element.Size {
			p.compareOutline(fmt.Sprintf("%s[%d]", name, i), sheet, part.Element, at+i*element.Size)
		}
	case charactersPart:
		p.compareCharacters(name, p.digits(sheet, part.Element, at, part.Size), part.Size)
	case textPart:
		p.compareValue(name, value.Content)
		for _, run := range value.runs {
			digits := p.digits(run.Sheet, part.Element, 0, run.Offset+run.Count)
			p.compareCharacters(name, digits[2*run.Offset:], run.Count)
		}
	case bitsPart:
		for i := range p.compareSize(name, value.Text) {
			bytes, _ := hex.DecodeString(p.digits(value.runs[0].Sheet, part.Element, 0, uint64(i/8+1))[i/8*2:][:2])
			p.compareValue(fmt.Sprintf("%s[%d]", name, i), textCell(fmt.Sprint(bytes[0]>>(i%8)&1 == 1)).Content)
		}
	case sequencePart, mapPart:
		p.compareElements(name, part, value)
	}
}

func (p *replay) compareElements(name string, part Part, container leaf) {
	size, element, count := p.compareSize(name, container.Text), p.Parts[part.Element], 0
	for _, run := range container.runs {
		for i := range run.Count {
			at := run.Offset + i*element.Size
			if part.Kind == mapPart {
				key, value := element.Members[0], element.Members[1]
				spelling := p.leafAt(run.Sheet, key.Part, at+key.Offset).Text
				p.compareOutline(name+"["+spelling+"]", run.Sheet, value.Part, at+value.Offset)
			} else {
				p.compareOutline(fmt.Sprintf("%s[%d]", name, count), run.Sheet, part.Element, at)
			}
			count++
		}
	}
	p.expect(count == size || container.Text[0] == '(', name+"'s elements", fmt.Sprint(count), fmt.Sprint(size))
}

func (p *replay) digits(sheet, chunk int, at, size uint64) string {
	var digits strings.Builder
	for done := uint64(0); done < size; done += chunkSize {
		text := p.leafAt(sheet, chunk, at+done).Text
		digits.WriteString(text + strings.Repeat(shape.Unknown, 2*chunkSize-len(text)))
	}
	return digits.String()
}

func (p *replay) compareCharacters(name, digits string, count uint64) {
	first, _ := p.values.Evaluate(name + "[0]")
	want := strings.ReplaceAll(shape.SpellBytes(p.values.Formatter(0).Memory.Read(first.Address, count)), " ", "")
	p.expect(digits[:2*count] == want, name, digits, want)
}

func TestOnlyTheBitFieldThatIsWrittenChanges(t *testing.T) {
	recorded := record(t, "testdata/arrays.c", Options{})
	var got []string
	for _, change := range recorded.Changes {
		if object := recorded.Objects[change.Object]; object.Name == "flags" {
			got = append(got, recorded.Layouts[object.Layout].Cells[change.Cell].Label+"="+change.Text)
		}
	}
	if want := []string{"level=2", "delta=-3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALargeArrayCostsWhatIsWrittenToIt(t *testing.T) {
	for _, test := range []struct {
		name, body string
		mostBytes  int
		isGivenUp  bool
	}{
		{"one element", "a[765432] = 1;", 10_000, false},
		{"one pattern", "__builtin_memset(a + 5, 7, sizeof a - 40);", 10_000, false},
		{"too much that differs", "arc4random_buf(a, sizeof a); a[0] = 0;", maxBytes / 2, true},
	} {
		path := filepath.Join(t.TempDir(), "large.c")
		source := "#include <stdlib.h>\nint a[1000000];\nint main(void) {" + test.body + "}\n"
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		recorded := record(t, path, Options{})
		text, err := json.Marshal(recorded)
		if err != nil || len(text) > test.mostBytes || recorded.End.Kind != Exited {
			t.Errorf("%s: it takes %d bytes, and ends with %+v (%v)", test.name, len(text), recorded.End, err)
		}
		if isGivenUp := recorded.Sheets[0].Until != None; isGivenUp != test.isGivenUp {
			t.Errorf("%s: the sheets are %+v", test.name, recorded.Sheets)
		}
	}
}

func TestAWindowShowsTheContainersThatTheWholeTraceDoes(t *testing.T) {
	subject, options := subjectOf(t, "testdata/containers.cpp")
	valuesAt := func(recorded *Trace, step int) map[string]string {
		values := map[string]string{}
		for _, change := range recorded.Changes {
			object := recorded.Objects[change.Object]
			if change.Step <= step && object.IsAliveAt(step) && object.Region == Stack && change.Target == None {
				values[object.Name+" "+recorded.Layouts[object.Layout].Cells[change.Cell].Label] = change.Text
			}
		}
		maps.DeleteFunc(values, func(_, text string) bool { return text == "" })
		return values
	}
	whole, err := Record(t.Context(), subject, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"pile.push(8);", "places['b'].push_back(2);"} {
		options.From, options.Steps = 0, 1
		for strings.TrimSpace(whole.textOf(options.From)) != line {
			options.From++
		}
		window, err := Record(t.Context(), subject, options)
		if err != nil {
			t.Fatal(err)
		}
		want, got := valuesAt(whole, options.From), valuesAt(window, 0)
		for name, text := range got {
			if text != want[name] {
				t.Errorf("at %s the window has %s for %s, and the whole %s", line, text, name, want[name])
			}
		}
		if got["points size"]+got["squares size"] == "" {
			t.Errorf("at %s the window has only %v", line, got)
		}
	}
}
