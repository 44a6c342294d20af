package flow

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

// The tests write graphs as text:
//
//	entry:
//	  const c1 X=5
//	  goto loop
//	loop: depth=1 home=entry
//	  jump.less p1 c1 -> loop
//	  goto done
//
// A node has its operation's name, its registers from field A on, the numbers that are not 0, and its targets.
// "goto" gives a block's Next. The letters of a register's name give its group, as [groupsByPrefix] lists
// them, and "pair1.1" is the second register of pair1. "zero" and "window" are the reserved ones.

type groupTemplate struct {
	kind   Kind
	words  int
	isRoot bool
}

// A name that starts with "p" and a digit is a parameter, of which p1 to p3 exist.
var groupsByPrefix = map[string]groupTemplate{
	"v":       {kind: Value, words: 1},
	"c":       {kind: Constant, words: 1},
	"in":      {kind: Incoming, words: 1},
	"var":     {kind: Variable, words: 1},
	"root":    {kind: Variable, words: 1, isRoot: true},
	"pair":    {kind: Value, words: 2},
	"varpair": {kind: Variable, words: 2},
}

// A textGraph is a graph with the names that its text gave to its groups and blocks.
type textGraph struct {
	*Graph
	t      *testing.T
	groups map[string]Reg
	blocks map[string]*Block
}

// someSource stands for the IR behind every node.
var someSource = new(ir.Instruction)

func parseGraph(t *testing.T, text string) *textGraph {
	g := &textGraph{Graph: NewGraph(0), t: t, blocks: map[string]*Block{}}
	g.PointerSize = 8
	g.groups = map[string]Reg{
		"zero": bytecode.Zero, "link": bytecode.Link, "window": Window,
		"p1": g.NewParam(1), "p2": g.NewParam(1), "p3": g.NewParam(1),
	}
	var block *Block
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		switch {
		case len(words) == 0:
		case words[0] == "returns-twice":
			g.ReturnsTwice = true
		case strings.HasSuffix(words[0], ":"):
			block = g.parseLabel(words)
		case words[0] == "goto":
			block.Next = g.block(words[1])
		default:
			g.parseNode(block, words)
		}
	}
	return g
}

func (g *textGraph) block(name string) *Block {
	if g.blocks[name] == nil {
		g.blocks[name] = &Block{}
	}
	return g.blocks[name]
}

func (g *textGraph) parseLabel(words []string) *Block {
	block := g.block(strings.TrimSuffix(words[0], ":"))
	g.Blocks = append(g.Blocks, block)
	for _, word := range words[1:] {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "depth":
			block.Depth = int(g.parseNumber(value))
		case "home":
			block.HoistTo = g.block(value)
		case "edge":
			block.IsEdge = true
		default:
			g.t.Fatalf("a block has no %q", word)
		}
	}
	return block
}

func (g *textGraph) parseNode(block *Block, words []string) {
	node := Node{Source: bytecode.Source{Instruction: someSource}}
	for node.Op.String() != words[0] {
		node.Op++
		if node.Op == bytecode.NumOps {
			g.t.Fatalf("there is no operation %q", words[0])
		}
	}
	rest := words[1:]
	if arrow := slices.Index(rest, "->"); arrow >= 0 {
		for _, target := range rest[arrow+1:] {
			block.Targets = append(block.Targets, g.block(target))
		}
		rest = rest[:arrow]
	}
	for _, field := range registerFields(&node.Instr) {
		*field = g.parseRegister(rest[0])
		rest = rest[1:]
	}
	for _, word := range rest {
		g.parseField(&node.Instr, word)
	}
	block.Nodes = append(block.Nodes, node)
}

func (g *textGraph) parseField(in *bytecode.Instr, word string) {
	switch field, value, _ := strings.Cut(word, "="); field {
	case "N":
		in.N = uint8(g.parseNumber(value))
	case "D":
		in.D = Reg(g.parseNumber(value))
	case "X":
		in.X = g.parseNumber(value)
	case "Y":
		in.Y = g.parseNumber(value)
	default:
		g.t.Fatalf("a node has no %q", word)
	}
}

func (g *textGraph) parseNumber(text string) uint64 {
	number, err := strconv.ParseInt(text, 0, 64)
	if err != nil {
		g.t.Fatal(err)
	}
	return uint64(number)
}

func (g *textGraph) parseRegister(text string) Reg {
	name, offset, hasOffset := strings.Cut(text, ".")
	if _, isKnown := g.groups[name]; !isKnown {
		template, ok := groupsByPrefix[strings.TrimRight(name, "0123456789")]
		if !ok {
			g.t.Fatalf("%q is no name for a register", name)
		}
		g.groups[name] = g.NewGroup(template.kind, template.words)
		if template.isRoot {
			g.MakeRoot(g.groups[name], someSource, 0)
		}
	}
	if hasOffset {
		return g.groups[name] + Reg(g.parseNumber(offset))
	}
	return g.groups[name]
}

// registerFields returns the fields that name registers, from A on.
func registerFields(in *bytecode.Instr) (fields []*Reg) {
	in.Operands(func(reg *Reg, _ bytecode.Role) { fields = append(fields, reg) })
	slices.Reverse(fields)
	return fields
}

func (g *textGraph) String() string {
	var text strings.Builder
	if g.ReturnsTwice {
		text.WriteString("returns-twice\n")
	}
	for _, block := range g.Blocks {
		text.WriteString(g.spellLabel(block) + "\n")
		for i := range block.Nodes {
			words := spellInstr(&block.Nodes[i].Instr, g.spellRegister)
			if i == len(block.Nodes)-1 && len(block.Targets) > 0 {
				words = append(words, "->")
				for _, target := range block.Targets {
					words = append(words, nameIn(g.blocks, target))
				}
			}
			text.WriteString("  " + strings.Join(words, " ") + "\n")
		}
		if block.Next != nil {
			text.WriteString("  goto " + nameIn(g.blocks, block.Next) + "\n")
		}
	}
	return text.String()
}

func (g *textGraph) spellLabel(block *Block) string {
	label := nameIn(g.blocks, block) + ":"
	if block.HoistTo != nil {
		label += fmt.Sprintf(" depth=%d home=%s", block.Depth, nameIn(g.blocks, block.HoistTo))
	}
	if block.IsEdge {
		label += " edge"
	}
	return label
}

// spellRegister calls a group that a pass has made "new", and marks one that has become a root or ceased to be one.
func (g *textGraph) spellRegister(reg Reg) string {
	first, isRoot := Window, false
	if reg < Window {
		first, isRoot = g.groupOf(reg).first, g.groupOf(reg).isRoot()
	}
	name := nameIn(g.groups, first)
	if name == "" {
		name = fmt.Sprint("new", first)
	}
	if reg != first {
		name += fmt.Sprint(".", reg-first)
	}
	switch wasRoot := strings.HasPrefix(name, "root"); {
	case isRoot && !wasRoot:
		name += "(root)"
	case wasRoot && !isRoot:
		name += "(plain)"
	}
	return name
}

func nameIn[T comparable](names map[string]T, wanted T) string {
	for name, each := range names {
		if each == wanted {
			return name
		}
	}
	return ""
}

func spellInstr(in *bytecode.Instr, spellRegister func(Reg) string) []string {
	words := []string{in.Op.String()}
	fields := registerFields(in)
	for _, field := range fields {
		words = append(words, spellRegister(*field))
	}
	addNumber := func(field string, value uint64) {
		if int64(value) > 1<<16 {
			words = append(words, fmt.Sprintf("%s=%#x", field, value))
		} else if value != 0 {
			words = append(words, fmt.Sprintf("%s=%d", field, int64(value)))
		}
	}
	addNumber("N", uint64(in.N))
	if !slices.Contains(fields, &in.D) {
		addNumber("D", uint64(in.D))
	}
	addNumber("X", in.X)
	addNumber("Y", in.Y)
	return words
}

// spellCode prints assembled code in the same manner, with the frame's own registers and with indexes for labels.
func spellCode(function *bytecode.Function) string {
	var text strings.Builder
	fmt.Fprintf(&text, "window at r%d\n", function.Window)
	for i := range function.Code {
		in := &function.Code[i]
		words := spellInstr(in, func(reg Reg) string { return fmt.Sprint("r", reg) })
		if in.Op.Jumps() {
			words = append(words, fmt.Sprint("-> ", in.Target(i)))
		}
		if handler, ok := function.Handlers[i]; ok {
			words = append(words, fmt.Sprint("-> ", handler))
		}
		fmt.Fprintf(&text, "%3d %s\n", i, strings.Join(words, " "))
	}
	return text.String()
}
