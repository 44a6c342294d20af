package repl

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/engine/memory"
)

func (x *examiner) why(text string) error {
	o, err := x.values.Evaluate(text)
	if err != nil {
		return err
	}
	p, _, err := x.values.Target(text, o)
	if err != nil {
		return err
	}
	target, ok := debug.TargetOf(x.space, p)
	switch object := target.Object; {
	case !ok:
		return fmt.Errorf("%s points at no object", text)
	case object.State != memory.Live:
		x.out.Say("Nothing keeps %s alive: it %s.", x.nameOf(object), x.deathOf(object))
	case object.Region == memory.Stack:
		const lifetime = "it lasts as long as its frame or scope, whatever points at it"
		x.out.Say("%s is not on the heap: %s.", x.nameOf(object), lifetime)
	case object.Region != memory.Heap:
		x.out.Say("%s is not on the heap, and needs no pointer to keep it.", x.nameOf(object))
	default:
		x.showPath(object)
	}
	return nil
}

func (x *examiner) showPath(block memory.Object) {
	name := x.nameOf(block)
	path, isReached := x.debugger.PathTo(block.First)
	switch {
	case isReached:
		x.out.Say("%s", fromBinding(path, x.bindingsByBlock()))
	case x.space.IsCollectable(block.Family):
		x.out.Say("No root leads to %s, so it is garbage, which the next collection will sweep.", name)
	default:
		x.out.Say("No root leads to %s, so nothing can free it: it has leaked. It was %s.", name, x.birthOf(block))
	}
}

// bindingsByBlock returns the first top-level name that points at each heap block, by the block's number.
func (x *examiner) bindingsByBlock() map[uint64]string {
	names, graph := map[uint64]string{}, x.space.Graph()
	for _, name := range slices.Backward(x.typed.bindings.names) {
		value := x.typed.bindings.values[name].Contents().Scrubbed()
		graph.Scan(value, func(_ int, _ memory.Pointer, block gc.Block) {
			names[graph.Object(block).Number] = name
		})
	}
	return names
}

// fromBinding starts a path with the top-level name that is its root, if one is.
// The machine does not know those names, and counts their values among the library's pointers.
func fromBinding(path string, bindingsByBlock map[uint64]string) string {
	rest, isHeld := strings.CutPrefix(path, "a pointer that the library keeps -> ")
	if !isHeld {
		return path
	}
	var first uint64
	_, err := fmt.Sscanf(rest, "#%d", &first)
	if err != nil || bindingsByBlock[first] == "" {
		return path
	}
	return bindingsByBlock[first] + " -> " + rest
}

func (x *examiner) leaks(string) error {
	leaks := x.debugger.Summary(true).Leaks
	bindings := x.bindingsByBlock()
	for n, leak := range leaks {
		for i, path := range leak.Paths {
			leak.Paths[i] = fromBinding(path, bindings)
			leaks[n].Library = leaks[n].Library && leak.Paths[i] == path // a name that is bound is the user's
		}
	}
	x.out.Leaks(leaks, true)
	if len(leaks) == 0 {
		x.out.Say("Nothing would leak.")
	}
	return nil
}

func (x *examiner) collect(string) error {
	if !debug.HasCollector(x.space) {
		x.showGarbage()
		return nil
	}
	collection, err := x.debugger.Collect()
	if err != nil {
		return err
	}
	if _, ok := x.selectedFrame(); !ok { // collecting has dropped the calls of a paused line
		x.lookAgain()
	}
	if collection == nil {
		return errors.New("the program has disabled the collector")
	}
	x.showTable("", table{blocksRow("marked", collection.Marked), blocksRow("swept", collection.Swept)})
	return nil
}

func (x *examiner) showGarbage() {
	var reached, garbage []memory.Object
	graph := x.space.Graph()
	marks := gc.Mark(graph)
	for block := range graph.Blocks() {
		if marks.Has(block) {
			reached = append(reached, graph.Object(block))
		} else {
			garbage = append(garbage, graph.Object(block))
		}
	}
	x.out.Say("This heap has no collector, so nothing is freed; :reset gc starts afresh with one.")
	x.showTable("", table{blocksRow("it would mark", reached), blocksRow("it would sweep", garbage)})
}

func blocksRow(label string, blocks []memory.Object) []string {
	if len(blocks) == 0 {
		return []string{label, "nothing"}
	}
	slices.SortFunc(blocks, byNumber)
	return []string{label, amount(blocks, "block") + ": " + numbersOf(blocks)}
}
