package ir

import (
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/support/irlex"
)

// A bodyScope is what the parser knows of the function that it is reading.
type bodyScope struct {
	function *Function
	block    *Block         // nil after a terminator
	pending  []*Instruction // of that block
	records  []*DebugRecord // that await the next instruction

	blocks      []*Block
	values      localTable
	forwards    []*forward
	unnamed     []unnamedValue
	nextNumber  int
	damaged     bool // by a syntax error
	isReadAgain bool // see [lazyBody]
}

// begin empties the scope, but keeps its room.
func (s *bodyScope) begin(f *Function) {
	s.values.empty()
	*s = bodyScope{
		function: f, values: s.values, blocks: s.blocks[:0],
		pending: s.pending[:0], records: s.records[:0], forwards: s.forwards[:0], unnamed: s.unnamed[:0],
	}
}

// An unnamedValue is named when the function ends, since only then is it known which numbers are free.
type unnamedValue struct {
	value  definedValue
	number int // the one that LLVM would give it, or noNumber
}

const noNumber = -1

// function reads a definition or a declaration.
func (p *parser) function() {
	hasBody := p.take().Text == "define"
	f := &Function{symbol: newSymbol("", nil, functionOperands)} // its name and type are read below
	if hasBody && p.at(irlex.MetaName) {
		p.reject(p.pos(), mistake("the metadata of a definition goes just before its '{'"))
	}
	p.functionAttachments(f)
	p.symbolPrefix(&f.symbol, clauseOrder{clauses: functionPrefixClauses, place: "before a function's result"})
	f.convention = p.convention()
	f.attributes.Result = p.resultAttributes()
	result := p.typ()
	name := p.takeKind(irlex.Global, "the function's name, such as @main")
	f.name = name.Name()
	f.pos = p.posOf(&name)
	p.noteGlobalName(&name)

	scope := &p.scope
	scope.begin(f)
	f.valueType = p.signature(result, func(t writtenType) { p.parameter(scope, t) })
	order := clauseOrder{clauses: functionSuffixClauses, place: "after a function's parameters"}
	for first := p.Token; p.functionProperty(f, hasBody); first = p.Token {
		p.noteClause(&order, &first)
	}
	if !hasBody {
		if p.at('{') {
			p.fail(p.pos(), "a declaration has no body; write 'define' rather than 'declare'")
		}
		scope.nameUnnamed()
		p.defineFunction(f, false)
		return
	}
	p.functionAttachments(f)
	brace := p.Token
	p.expect('{')
	scope.function = p.defineFunction(f, true)
	p.firstBody(brace)
}

func (p *parser) functionAttachments(f *Function) {
	for p.at(irlex.MetaName) {
		f.attachments = append(f.attachments, p.attachment())
	}
}

func (p *parser) parameter(scope *bodyScope, t writtenType) {
	f := scope.function
	f.attributes.Params = append(f.attributes.Params, p.parameterAttributes(t))
	param := p.slabs.params.new()
	param.pos, param.typ, param.function = p.pos(), t.Type, f
	f.params = append(f.params, param)
	if p.at(irlex.Local) {
		name := p.take()
		p.defineLocal(scope, param, &name)
	} else {
		scope.addUnnamed(param)
	}
}

var functionOperandNames = [functionOperands]string{
	personalityOperand: "personality", prefixOperand: "prefix", prologueOperand: "prologue",
}

// functionProperty reads one clause after the parameters, if one comes next.
func (p *parser) functionProperty(f *Function, hasBody bool) bool {
	if index := slices.Index(functionOperandNames[:], p.Token.Text); index >= 0 {
		p.Next()
		f.operands[index] = p.typedConstant()
		return true
	}
	if p.acceptWord("gc") {
		f.collector = p.quoted()
		return true
	}
	return p.qualifier(&f.symbol) || p.symbolProperty(&f.symbol) || p.functionAttribute(&f.attributes.Function, hasBody)
}

// defineFunction adds a function to the module and returns it. If an earlier declaration has the same name and type,
// it returns that one instead, overwritten with the new header if a body follows.
func (p *parser) defineFunction(f *Function, hasBody bool) *Function {
	first, ok := p.module.Global(f.name).(*Function)
	switch {
	case !ok || hasBody && !first.IsDeclaration():
		p.defineGlobal(f)
		return f
	case first.valueType != f.valueType:
		message := fmt.Sprintf("%s has the type %v here, but %v earlier", Describe(f), f.valueType, first.valueType)
		p.record(f.pos, message, Note{Pos: first.pos, Message: "it first appears here"})
		return f
	}
	if p.strict != nil {
		p.rejectSince(3, f.pos, mistake("%v is declared or defined twice; LLVM takes just one of them", f).
			withNote(first.pos, "it first appears here"))
	}
	if hasBody { // earlier uses point at the declaration
		f.module, f.lazyUsers = first.module, first.lazyUsers
		*first = *f
		for _, param := range first.params {
			param.function = first
		}
	}
	return first
}

// functionBody reads from after the opening brace, with the parameters in p.scope.
func (p *parser) functionBody() {
	scope := &p.scope
	p.body = scope
	statement := p.statement
	for !p.at('}') && !p.atBodyOverrun() {
		start := p.Lexer
		if ok := p.attempt(statement); !ok {
			p.skipStatement(start)
		}
	}
	p.closeBlock()
	f, end := scope.function, p.pos()
	f.blocks, f.deferredUses = slices.Concat(scope.blocks), &deferred{}
	closed := p.accept('}')
	switch {
	case scope.damaged:
	case !closed:
		p.report(p.previousEnd(), "expected '}' to end the body of %s", Describe(f))
	case len(f.blocks) == 0:
		p.report(end, "the body of %s is empty; it needs at least a ret", Describe(f))
	}
	scope.nameUnnamed()
	p.resolveLocals()
	if len(p.errors) == 0 {
		p.replaceLocalForwards()
	}
	p.body = nil
}

// atBodyOverrun reports whether a body has run into what follows the function.
func (p *parser) atBodyOverrun() bool {
	// %x could begin a type definition, but assuming an instruction spares looking ahead at nearly every line.
	return (p.body.damaged || !p.at(irlex.Local)) && p.atEntity()
}

func (p *parser) statement() {
	switch {
	case p.at(irlex.Label):
		p.openBlock()
		label := p.take()
		p.defineLocal(p.body, p.body.block, &label)
	case p.at(irlex.Hash):
		p.debugRecord()
	case p.Token.Text == "uselistorder":
		p.skipLine()
	default:
		if p.body.block == nil {
			p.openBlock()
			p.body.addUnnamed(p.body.block)
		}
		p.instruction()
	}
}

func (p *parser) openBlock() {
	p.closeBlock()
	block := p.bodySlabs.blocks.new()
	block.pos, block.function = p.pos(), p.body.function
	p.body.block, p.body.blocks = block, append(p.body.blocks, block)
}

func (p *parser) closeBlock() {
	body := p.body
	if body.block == nil {
		return
	}
	body.block.instructions = p.bodySlabs.instructionLists.clone(body.pending)
	body.block.end = p.pos()
	body.block = nil
	body.pending = body.pending[:0]
}

// emit appends an instruction to the open block.
func (p *parser) emit(in *Instruction) {
	body := p.body
	in.block = body.block
	if len(body.records) > 0 {
		in.records = p.bodySlabs.recordHeads.new()
		*in.records, body.records = p.bodySlabs.recordLists.clone(body.records), body.records[:0]
	}
	body.pending = append(body.pending, in)
	if in.op.IsTerminator() {
		p.closeBlock()
	}
}

// emitHelper appends an instruction that an upgrade adds. It takes no number, so the text's own keep their meaning.
func (p *parser) emitHelper(in *Instruction) *Instruction {
	p.body.unnamed = append(p.body.unnamed, unnamedValue{value: in, number: noNumber})
	p.emit(in)
	return in
}
