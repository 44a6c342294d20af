package ir

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

// String returns the function's text, with the names and numbers that it was read with.
func (f *Function) String() string {
	var p printer
	p.function(f)
	return p.out.String()
}

func (p *printer) global(global Global) {
	switch global := global.(type) {
	case *Variable:
		p.variable(global)
	case *Alias:
		p.alias(global)
	case *Function:
		p.whole.function = global
		p.function(global)
		p.whole.function = nil
	}
}

// words writes each word that is not empty, after a space.
func (p *printer) words(words ...string) {
	for _, word := range words {
		if word != "" {
			p.write(" ", word)
		}
	}
}

// linkage writes a symbol's linkage and the qualifiers that follow it, up to but not including the one at end.
func (p *printer) linkage(s *symbol, end int) {
	if s.linkage != External {
		p.words(linkageNames[s.linkage])
	}
	words := s.qualifiers
	if s.linkage.isLocal() { // old LLVM let these stand, without meaning
		words[visibilityQualifier], words[dllQualifier] = "", ""
	}
	p.words(words[:end]...)
}

func (p *printer) variable(v *Variable) {
	p.value(v)
	p.write(" =")
	if v.IsDeclaration() && v.linkage == External {
		p.words("external")
	}
	p.linkage(&v.symbol, initializationQualifier)
	p.addressSpace(v.typ)
	p.words(v.qualifiers[initializationQualifier])
	if v.readOnly {
		p.write(" constant ")
	} else {
		p.write(" global ")
	}
	if v.IsDeclaration() {
		p.typ(v.valueType)
	} else {
		p.operand(v.Initializer())
	}
	p.placement(v, ", ")
	p.attachments(v.attachments, ", ")
	p.write("\n")
}

func (p *printer) alias(a *Alias) {
	p.value(a)
	p.write(" =")
	p.linkage(&a.symbol, initializationQualifier)
	if a.isIFunc {
		p.write(" ifunc ")
	} else {
		p.write(" alias ")
	}
	p.typ(a.valueType)
	p.write(", ")
	p.operand(a.Target())
	p.placement(a, ", ")
	p.write("\n")
}

// placement writes the clauses that say where a global lies.
func (p *printer) placement(global Global, separator string) {
	s := global.common()
	if s.section != "" {
		p.write(separator, "section ", quote(s.section))
	}
	for _, extra := range s.extras {
		p.write(separator, extra)
	}
	if c := comdatOf(global); c != nil {
		p.write(separator, "comdat")
		if c.name != s.name || irlex.IsDigits(s.name) {
			p.write("(", comdatName(c), ")")
		}
	}
	if s.align != 0 {
		p.write(separator, "align ")
		p.unsigned(s.align)
	}
}

func (p *printer) function(f *Function) {
	if f.IsDeclaration() {
		p.write("declare")
		p.attachments(f.attachments, " ")
		p.functionHeader(f)
		p.write("\n")
		return
	}
	p.write("define")
	p.functionHeader(f)
	p.attachments(f.attachments, " ")
	p.write(" {\n")
	for i, block := range f.Blocks() {
		if i > 0 {
			p.write("\n")
		}
		p.block(block)
	}
	p.write("}\n")
}

func (p *printer) functionHeader(f *Function) {
	p.linkage(&f.symbol, threadLocalQualifier)
	p.words(f.convention)
	p.attributes(f.attributes.Result)
	p.write(" ")
	p.typ(f.valueType.elem)
	p.write(" ")
	p.value(f)
	p.parameterList(f.valueType, func(i int) {
		p.typ(f.valueType.members[i])
		p.attributes(f.attributes.Param(i))
		if !f.IsDeclaration() {
			p.write(" ")
			p.value(f.params[i])
		}
	})
	p.words(f.qualifiers[unnamedAddrQualifier])
	p.addressSpace(f.typ)
	p.functionAttributes(f.attributes.Function)
	p.placement(f, " ")
	if f.collector != "" {
		p.write(" gc ", quote(f.collector))
	}
	for _, index := range []int{prefixOperand, prologueOperand, personalityOperand} {
		if operand := f.operands[index]; operand != nil {
			p.write(" ", functionOperandNames[index], " ")
			p.operand(operand)
		}
	}
}

func (p *printer) block(block *Block) {
	p.name("", block.name, block)
	p.write(":\n")
	for _, in := range p.whole.instructionsOf(block) {
		p.records(in.Records())
		p.write("  ")
		p.instruction(in)
		p.write("\n")
	}
}

func (p *printer) attributes(list Attributes) {
	for _, a := range list {
		p.write(" ")
		p.attribute(a)
	}
}

func (p *printer) attribute(a Attribute) {
	switch {
	case a.Quoted && a.Value != "":
		p.write(quote(a.Name), "=", quote(a.Value))
	case a.Quoted:
		p.write(quote(a.Name))
	case a.Type != nil:
		p.write(a.Name, "(")
		p.typ(a.Type)
		p.write(")")
	case a.Name == "align":
		p.write("align ", a.Value)
	case a.Value != "":
		p.write(a.Name, "(", a.Value, ")")
	default:
		p.write(a.Name)
	}
}

// functionAttributes writes the attributes of a function or call: in a whole module, as a group.
func (p *printer) functionAttributes(list Attributes) {
	if p.whole == nil || len(list) == 0 {
		p.attributes(list)
		return
	}
	group := printer{names: p.names}
	for _, a := range list {
		if !a.Quoted && slices.Contains([]string{"align", "alignstack"}, a.Name) && irlex.IsDigits(a.Value) {
			group.write(" ", a.Name, "=", a.Value)
		} else {
			group.attributes(Attributes{a})
		}
	}
	text := strings.TrimPrefix(group.out.String(), " ")
	p.printf(" #%d", numberOf(text, &p.whole.groups, p.whole.groupNumbers))
}

// numberOf returns an item's place in a list, to which it is added if new.
func numberOf[T comparable](item T, list *[]T, numbers map[T]int) int {
	number, ok := numbers[item]
	if !ok {
		number = len(*list)
		numbers[item] = number
		*list = append(*list, item)
	}
	return number
}
