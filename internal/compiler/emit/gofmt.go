package emit

import (
	"bytes"
	"cmp"
	"fmt"
	"go/format"
	"runtime"
	"sync"
)

// Gofmt formats a draft. An error is a fault of serc's.
//
// It works on pieces, so that it uses every core and never holds the syntax tree of a large file.
func Gofmt(draft []byte) ([]byte, error) {
	pieces := cutBetweenFunctions(draft)
	faults := make([]error, len(pieces))
	workers := runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for n := worker; n < len(pieces); n += workers {
				pieces[n], faults[n] = format.Source(pieces[n])
			}
		})
	}
	group.Wait()
	if err := cmp.Or(faults...); err != nil {
		return nil, fmt.Errorf("internal error: the generated code does not parse: %w", err)
	}
	return bytes.Join(pieces, nil), nil
}

func cutBetweenFunctions(source []byte) (pieces [][]byte) {
	const leastSize = 32 << 10
	for len(source) > leastSize {
		at := bytes.Index(source[leastSize:], []byte("\n}\n\nfunc "))
		if at < 0 {
			break
		}
		end := leastSize + at + len("\n}\n")
		pieces, source = append(pieces, source[:end:end]), source[end:]
	}
	return append(pieces, source)
}
