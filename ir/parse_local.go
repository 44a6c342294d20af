package ir

import (
	"maps"
	"math"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

// localKey returns a local's key in its scope. %"1" and %1 get different keys, since some front ends use both.
func localKey(t *irlex.Token) string {
	name := t.Name()
	if isQuoted := len(t.Text) > len(name)+1; isQuoted && irlex.IsDigits(name) {
		return `"` + name
	}
	return name
}

func (p *parser) defineLocal(scope *bodyScope, value definedValue, name *irlex.Token) {
	d, key := value.defined(), localKey(name)
	d.name = name.Name()
	if first := scope.values.get(key); first != nil {
		p.reportRedefinition(Describe(value), d.pos, first.defined().pos)
		if first.Type() != value.Type() {
			p.excused["%"+d.name] = true
		}
		return
	}
	p.enterLocal(scope, key, value)
}

func (p *parser) enterLocal(scope *bodyScope, key string, value definedValue) {
	scope.values.put(key, value)
	if number, ok := irlex.Decimal(key); ok && number <= math.MaxInt32 {
		p.noteLocalNumber(scope, int(number), value.defined().pos)
		scope.nextNumber = max(scope.nextNumber, int(number)+1)
	}
}

func (s *bodyScope) addUnnamed(value definedValue) {
	s.unnamed = append(s.unnamed, unnamedValue{value: value, number: s.nextNumber})
	s.nextNumber++
}

// nameUnnamed gives each value that has no name the number that LLVM would, if that is free, and otherwise a new one.
func (s *bodyScope) nameUnnamed() {
	for _, unnamed := range s.unnamed {
		name := strconv.Itoa(unnamed.number)
		if unnamed.number != noNumber && s.values.get(name) == nil {
			s.values.put(name, unnamed.value)
		} else { // the text has no way to refer to it
			name = s.takeFreeNumber()
		}
		unnamed.value.defined().name = name
	}
}

func (s *bodyScope) takeFreeNumber() string {
	for {
		name := strconv.Itoa(s.nextNumber)
		s.nextNumber++
		if s.values.get(name) == nil {
			return name
		}
	}
}

// local reads a use of a parameter, a block or an instruction's result.
func (p *parser) local(t *Type) Value {
	name := p.take()
	key := localKey(&name)
	if value := p.body.values.get(key); value != nil && value.Type() == t {
		return value
	}
	use := p.newForward(&name, t)
	use.name = key
	p.body.forwards = append(p.body.forwards, use)
	return use
}

// label reads "label %name".
func (p *parser) label() Value {
	p.expectWord("label")
	return p.blockName()
}

func (p *parser) blockName() Value {
	if !p.at(irlex.Local) || p.atLineEnd() {
		p.expected("a block's name, such as %entry")
	}
	return p.local(labelType)
}

func (p *parser) resolveLocals() {
	body, reported := p.body, map[string]bool{}
	for _, use := range body.forwards {
		name := strings.TrimPrefix(use.name, `"`)
		value := body.values.get(use.name)
		switch {
		case value != nil && value.Type() == use.typ:
			use.target = value
		case p.excused["%"+name] || body.damaged && irlex.IsDigits(name):
			// A syntax error may have lost its definition, or shifted the numbering.
		case value != nil:
			p.reportWrongType(use, value)
		case !reported[name]:
			reported[name] = true
			p.reportUndefinedLocal(use, name)
		}
	}
}

// replaceLocalForwards puts each local in the place of its forwards, which can then serve the next function.
func (p *parser) replaceLocalForwards() {
	if len(p.body.forwards) == 0 {
		return
	}
	for _, block := range p.body.blocks {
		for _, in := range block.instructions {
			for i, operand := range in.operands {
				if use, ok := operand.(*forward); ok && use.target != nil { // a global's has none yet
					in.operands[i] = use.target
				}
			}
		}
	}
	for _, use := range p.body.forwards {
		if !use.isInMetadata {
			p.spareForwards = append(p.spareForwards, use)
		}
	}
}

func (p *parser) reportUndefinedLocal(use *forward, name string) {
	alike := maps.Clone(p.body.values.named.entries)
	maps.DeleteFunc(alike, func(key string, v definedValue) bool {
		return irlex.IsDigits(key) || (v.Type() == labelType) != (use.typ == labelType)
	})
	what, hint := "%"+quoteIfNeeded(name), suggestName("%", name, maps.Keys(alike))
	if use.typ == labelType {
		what = "the label " + what
	} else if global := p.module.Global(name); global != nil {
		hint = "; did you mean " + Describe(global) + "?"
	}
	p.report(use.pos, "%s is not defined in %s%s", what, Describe(p.body.function), hint)
}
