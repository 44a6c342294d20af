package flow

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// A frame gives each group its place. A value that never leaves its block shares
// registers with others of its size, which keeps frames small and recursion deep.
type frame struct {
	*Graph
	lastStep []*Step
	escapes  []bool
	free     map[Reg][]Reg // by size
	size     Reg
	layout   []bytecode.Group
}

// placeRegisters renames every register, and returns the groups and where the window begins.
func (g *Graph) placeRegisters() ([]bytecode.Group, Reg) {
	g.places = make([]Reg, len(g.groups))
	f := &frame{
		Graph: g, lastStep: make([]*Step, len(g.groups)),
		escapes: make([]bool, len(g.groups)), free: map[Reg][]Reg{}, size: bytecode.FirstParam,
	}
	for owner := range f.groups {
		if each := &f.groups[owner]; !isSpecial(each.first) && each.first < g.fixed {
			f.places[owner] = f.grow(each)
		}
	}
	zeroed := f.size
	f.placeZeroed()
	clearing := Step{Instr: bytecode.Instr{Op: bytecode.Fill, A: zeroed, Y: uint64(f.size - zeroed)}}

	f.findLifetimes()
	g.eachStep(func(_ *Block, step *Step) { f.place(step) })
	g.eachStep(func(_ *Block, step *Step) { f.placeWindow(step) })
	if clearing.Y == 1 {
		clearing.Op = bytecode.Const
	}
	if entry := g.Blocks[0]; clearing.Y > 0 {
		entry.Steps = append([]Step{clearing}, entry.Steps...)
	}
	return f.layout, f.size
}

// PlaceOf returns where [Graph.Assemble] has put a virtual register, or false if it had no need to.
func (g *Graph) PlaceOf(reg Reg) (Reg, bool) {
	place := g.places[g.ownerOf(reg)]
	return place + reg - g.groupOf(reg).first, place != 0 || reg == bytecode.Zero
}

func (f *frame) findLifetimes() {
	homes := make([]*Block, len(f.groups))
	f.eachStep(func(block *Block, step *Step) {
		step.Operands(func(reg *Reg, _ bytecode.Role) {
			owner := f.ownerOf(*reg)
			if homes[owner] != nil && homes[owner] != block {
				f.escapes[owner] = true
			}
			homes[owner], f.lastStep[owner] = block, step
		})
	})
}

func (f *frame) isShared(owner int32) bool {
	each := &f.groups[owner]
	return !f.KeepsAll && !f.escapes[owner] && each.kind <= Constant && !each.keep && each.root == nil && each.first >= f.fixed
}

// placeZeroed puts side by side the variables that the entry block starts by clearing, so that one step can clear them all.
func (f *frame) placeZeroed() {
	entry, seen := f.Blocks[0], map[int32]bool{}
	entry.Steps = slices.DeleteFunc(entry.Steps, func(step Step) bool {
		isClearing := step.Op == bytecode.Const && f.groupOf(step.A).words == 1 || step.Op == bytecode.Fill && Reg(step.Y) == f.groupOf(step.A).words
		if owner := f.ownerOf(step.A); isClearing && step.X == 0 && f.groups[owner].kind == Variable && !seen[owner] && f.places[owner] == 0 {
			f.places[owner] = f.grow(&f.groups[owner])
			return true
		}
		step.Operands(func(reg *Reg, _ bytecode.Role) { seen[f.ownerOf(*reg)] = true })
		return false
	})
}

func (f *frame) grow(each *group) Reg {
	f.layout = append(f.layout, bytecode.Group{First: f.size, Words: each.words, Scope: each.scope, Variable: each.root, Offset: each.offset})
	f.size += each.words
	return f.size - each.words
}

// place frees a step's registers only after placing its result, so the two never partly overlap.
func (f *frame) place(step *Step) {
	var ending []int32
	step.Operands(func(reg *Reg, _ bytecode.Role) {
		if isSpecial(*reg) {
			return
		}
		owner := f.ownerOf(*reg)
		each := &f.groups[owner]
		if f.places[owner] == 0 {
			if spare := f.free[each.words]; len(spare) > 0 && f.isShared(owner) {
				f.places[owner], f.free[each.words] = spare[len(spare)-1], spare[:len(spare)-1]
			} else {
				f.places[owner] = f.grow(each)
			}
		}
		if f.lastStep[owner] == step && f.isShared(owner) {
			f.lastStep[owner], ending = nil, append(ending, owner)
		}
		*reg += f.places[owner] - each.first
	})
	for _, owner := range ending {
		words := f.groups[owner].words
		f.free[words] = append(f.free[words], f.places[owner])
	}
}

func (f *frame) placeWindow(step *Step) {
	step.Operands(func(reg *Reg, _ bytecode.Role) {
		if *reg >= Window {
			*reg += f.size - Window
		}
	})
	if step.Op.Calls() {
		step.Y = uint64(f.size)
	}
}
