package item

import (
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/stream"
)

// Frame waits until the value that begins the unread part of a stream has arrived, and returns
// its size. It reads each head once, and leaves all but the extent of the value to the decoder.
func (t *Dialect) Frame(in *stream.Reader) (int, error) {
	var outer []uint64 // what was due when each open item began
	at, due := 0, uint64(1)
	for due > 0 || len(outer) > 0 {
		next, form, argument := t.head(in.Unread(), at)
		if next < 0 {
			if err := in.More(); err != nil {
				return 0, err
			}
			continue
		}
		if form.Class == Break && due == 0 {
			at, due, outer = next, outer[len(outer)-1], outer[:len(outer)-1]
			continue
		}
		if form.Class <= Break || form.Open && len(outer) > option.Fold(in.Options).Depth {
			return 0, t.refuse(in)
		}
		if form.Class >= Text {
			if err := in.CheckSize(max(argument, uint64(next)+due+argument-min(due, 1))); err != nil {
				return 0, err
			}
		}
		at, due = next, due-min(due, 1)
		switch {
		case form.Open:
			due, outer = 0, append(outer, due)
		case form.Class == Tag:
			due++
		case form.Class == List:
			due += argument
		case form.Class == Map:
			due += 2 * argument
		case form.Class == Extension:
			at += 1 + int(argument)
		case form.Class >= Text:
			at += int(argument)
		}
	}
	return at, nil
}

// refuse returns the error of a stream's value that has no end.
func (t *Dialect) refuse(in *stream.Reader) error {
	d := Reader{Dialect: t}
	d.Src, d.Depth = in.Unread(), option.Fold(in.Options).Depth
	return stream.Shift(d.Result(d.Skip(0), t.Word, nil), in.Offset())
}
