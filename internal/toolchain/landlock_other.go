//go:build !linux

package toolchain

import "errors"

func withReadsLimited([]string, func()) error { return errors.ErrUnsupported }
