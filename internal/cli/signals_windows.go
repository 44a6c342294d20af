package cli

import "os"

// otherSignals is empty, as Windows sends none but [endingSignals].
var otherSignals []os.Signal
