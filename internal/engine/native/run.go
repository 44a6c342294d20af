package native

// A Server is called whenever native code comes back to Go, and once before it begins.
// It returns where to go on, with the context set for that, or 0 to end the run.
type Server func() (entry uintptr)

// Run goes back and forth between native code and a server. The server is called from within the run, and does not
// end it for each library call. So the processor's record of calls stays balanced, and it can predict their returns.
func (t *Tier) Run(server Server) { run((*context)(t.Context), server) }

// serve is called by run.
func serve(server Server) uintptr { return server() }

var _ = serve
