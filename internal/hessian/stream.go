package hessian

import (
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/stream"
)

// A Framer finds where the values of a stream end. It keeps the classes that
// they define, until Reset. The zero value is ready.
type Framer struct{ d Decoder }

// Frame waits until r holds the whole of its next value, and returns the size of that.
func (f *Framer) Frame(r *stream.Reader) (int, error) {
	if err := r.Begin(); err != nil {
		return 0, err
	}
	var readErr error
	d := &f.d
	t := d.table()
	classes, types := len(t.classes), len(t.types)
	t.defined, t.refill = 0, func(length int) []byte {
		if readErr == nil {
			readErr = r.CheckSize(uint64(length))
		}
		if readErr == nil {
			readErr = r.Need(length)
		}
		if readErr != nil {
			return nil
		}
		return r.Unread()
	}
	d.Decoding = codec.Decoding{}
	d.Start(nil, r.Options)
	end := d.Skip(0)
	if end >= 0 {
		return end, r.CheckSize(uint64(end))
	}
	// After a timeout the caller may try again.
	if t.classes, t.types = t.classes[:classes], t.types[:types]; readErr != nil {
		return 0, readErr
	}
	return 0, stream.Shift(d.Result(end, formatWord, nil), r.Offset())
}

// Reset forgets the classes.
func (f *Framer) Reset() { f.d.dropTables() }

// frame is that of a Framer, for a value that stands alone.
func frame(r *stream.Reader) (int, error) {
	var f Framer
	defer f.Reset()
	return f.Frame(r)
}
