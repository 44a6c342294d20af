package ir

import "fmt"

// NewModule returns an empty module with x86-64's data layout and no triple.
func NewModule(name string) *Module {
	layout, _ := ParseLayout("") // the default is well formed
	return &Module{source: &Source{Name: name}, sourceName: name, layout: layout}
}

// NewFunction adds a declaration to the module. [Function.NewBlock] gives it a body.
// It fails if the signature is not a function type, or the module has a global of that name.
func (m *Module) NewFunction(name string, signature *Type) (*Function, error) {
	if signature.kind != FunctionKind {
		return nil, fmt.Errorf("cannot add @%s: %v is not a function type", quoteIfNeeded(name), signature)
	}
	f := &Function{symbol: newSymbol(name, signature, functionOperands)}
	for _, typ := range signature.members {
		f.params = append(f.params, &Param{definition: f.numberedLocal(), typ: typ, function: f})
	}
	if err := m.adopt(f); err != nil {
		return nil, err
	}
	return f, nil
}

// NewVariable adds a writable global variable with external linkage. Its type is that of the initialiser, which must
// not be nil. It fails if the module has a global of that name.
func (m *Module) NewVariable(name string, initializer Constant) (*Variable, error) {
	v := &Variable{symbol: newSymbol(name, initializer.Type(), 1)}
	if err := m.adopt(v); err != nil {
		return nil, err
	}
	v.SetOperand(0, initializer)
	return v, nil
}

func newSymbol(name string, valueType *Type, operands int) symbol {
	return symbol{
		definition:  definition{name: name},
		operandList: operandList{make([]Value, operands)},
		typ:         Ptr,
		valueType:   valueType,
	}
}

func (m *Module) adopt(global Global) error {
	if m.Global(global.Name()) != nil {
		return fmt.Errorf("cannot add %s: the module has a global of that name", Describe(global))
	}
	m.add(global)
	return nil
}

// NewBlock adds an empty block to the end of the function. The first block is the entry.
// If the name is "", the block gets a number.
func (f *Function) NewBlock(name string) *Block {
	b := &Block{definition: f.numberedLocal(), function: f}
	if name != "" {
		b.name = name
	}
	f.blocks = append(f.Blocks(), b)
	return b
}

// SetPersonality sets the routine that unwinds the function's frames, or removes it if given nil.
func (f *Function) SetPersonality(personality Constant) {
	f.SetOperand(personalityOperand, personality)
}

// numberedLocal names a built value with the function's next number, so that messages can refer to it.
func (f *Function) numberedLocal() definition {
	f.built++
	return definition{name: fmt.Sprint(f.built - 1)}
}

// Named names the instruction's result, if it has one, and returns the instruction.
// Names need not be unique: [Module.String] adds a suffix to those that repeat.
func (in *Instruction) Named(name string) *Instruction {
	if in.typ != Void {
		in.name = name
	}
	return in
}
