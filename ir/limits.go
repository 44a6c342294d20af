package ir

// The limits on input. They keep the time, memory and stack that a text needs in proportion to its size.
const (
	maxErrors        = 20        // reported in one run
	maxNesting       = 1000      // of types, constants and metadata written inside one another
	maxAliasParts    = 1000      // types within a named type that is not a struct, other such names expanded
	maxIntBits       = 1 << 23   // as in LLVM
	maxVectorLength  = 1 << 16   // elements
	maxAddressSpace  = 1<<24 - 1 // as in LLVM
	maxAlignment     = 1 << 32   // bytes, as in LLVM
	maxLiteralLength = 20_000    // characters of a number
	maxWideBytes     = 64 << 20  // of all the wide integers and vectors that a module's constants stand for
	maxTypeDepth     = 10_000    // of structs and arrays within each other, named ones included
	maxAliasChain    = 256       // of global aliases that lead to each other
	maxFoldedBits    = 1024      // of the integers in a constant expression that the printer evaluates
	maxAttributes    = 256       // of a function or call, groups expanded
)
