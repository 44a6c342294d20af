package machine

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// A symbolCache holds the addresses that the library has asked for, as it does to fill a vtable.
type symbolCache struct {
	byName    map[string]pointer
	functions map[int]pointer // by their number in the library
}

// Symbol returns the address of one of the library's functions or variables.
func (m *Machine) Symbol(name string) guest.Pointer {
	cache := &m.symbols
	if cache.byName == nil {
		cache.byName, cache.functions = map[string]pointer{}, m.declaredFunctions()
	}
	address, known := cache.byName[name]
	if !known {
		address = m.findSymbol(name)
		cache.byName[name] = address
	}
	return address
}

func (m *Machine) declaredFunctions() map[int]pointer {
	functions := map[int]pointer{}
	for _, symbol := range m.Program.Symbols {
		if symbol.Binding == link.FromLibrary && symbol.Variable == nil {
			functions[symbol.Function] = symbol.Pointer
		}
	}
	return functions
}

func (m *Machine) findSymbol(name string) pointer {
	if variable, ok := m.Program.Library.FindVariable(name); ok {
		return m.Process.AddressOf(variable)
	}
	number, ok := m.Program.Library.FindFunction(name)
	if !ok {
		panic("the library refers to " + name + ", which it lacks")
	}
	if address := m.symbols.functions[number]; !address.IsNull() {
		return address
	}
	address, ok := m.Memory.NewStatic(memory.Object{Region: memory.Function, Origin: uint32(librarySite(number))}, 1)
	if !ok {
		m.Process.Unsupported("the library's own memory has no room for %s", name)
	}
	m.symbols.functions[number] = address
	return address
}

// symbolAt says what a function object stands for. The origin of one that the module does not declare is its site.
func (m *Machine) symbolAt(origin uint32) link.Symbol {
	if site := Site(origin); site&inLibrary != 0 {
		return link.Symbol{Binding: link.FromLibrary, Function: int(site &^ inLibrary)}
	}
	return m.Program.Symbols[origin]
}

// HasSymbol reports whether the library has a function or a variable of some name.
func (m *Machine) HasSymbol(name string) bool {
	_, isVariable := m.Program.Library.FindVariable(name)
	_, isFunction := m.Program.Library.FindFunction(name)
	return isVariable || isFunction
}

// Exported returns the address of a function or a variable that the program defines with external linkage, or null.
func (m *Machine) Exported(name string) guest.Pointer {
	number, exists := m.Program.Lookup(name)
	if !exists {
		return guest.Null
	}
	symbol := &m.Program.Symbols[number]
	named := symbol.Global
	if alias, isAlias := m.Program.Module.Global(name).(*ir.Alias); isAlias {
		named = alias // which has a linkage of its own
	}
	isDefined := symbol.Binding == link.Defined || symbol.Binding == link.Indirect
	if !isDefined || named.Linkage() == ir.Internal || named.Linkage() == ir.Private {
		return guest.Null
	}
	return symbol.Pointer
}

// Defined is Exported for functions alone.
func (m *Machine) Defined(name string) guest.Pointer {
	address := m.Exported(name)
	if _, isFunction := m.Memory.FunctionAt(address); !isFunction {
		return guest.Null
	}
	return address
}
