package files

import (
	"io/fs"
	"os"
)

// linkCount is 1, as Windows does not say. A file is thus replaced by renaming, which spares its other names.
func linkCount(fs.FileInfo) uint64 { return 1 }

// copyOwner has nothing to do, since a new file takes its rights from its folder.
func copyOwner(*os.File, fs.FileInfo) error { return nil }
