// Package page plays the pages that irrun writes in real browsers.
package page

import (
	"testing"

	"github.com/irrun/irrun/tests/internal/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
