package proto

import (
	"errors"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/raw"
)

// This file serves messages whose code the generator has not seen. Where that turns out
// to be generated code, it shares the caller's limits. It never keeps the state, which
// may therefore stay on the stack although the call is through an interface.

// AppendGenerated appends the fields of m, if serc has generated its code.
func (e *Encoder) AppendGenerated(b []byte, m any) (_ []byte, ok bool) {
	if m, ok := m.(interface {
		AppendProtoFields(*Encoder, []byte) []byte
	}); ok {
		return m.AppendProtoFields(raw.Hide(e), b), true
	}
	return b, false
}

// PrependGenerated is AppendGenerated for the gogo styles.
func (e *Encoder) PrependGenerated(b []byte, m any) (_ []byte, ok bool) {
	if m, ok := m.(interface {
		PrependProtoFields(*Encoder, []byte) []byte
	}); ok {
		return m.PrependProtoFields(raw.Hide(e), b), true
	}
	return b, false
}

// Generated reads the message at i into m, if serc has generated its code.
func (d *Decoder) Generated(i int, m any) (_ int, _ Tag, ok bool) {
	if m, ok := m.(interface {
		DecodeProtoFields(*Decoder, int) (int, Tag)
	}); ok {
		i, tag := m.DecodeProtoFields(raw.Hide(d), i)
		return i, tag, true
	}
	return i, Done, false
}

// Foreign passes the fields of the message at i to unmarshal, as a part of the input.
func (d *Decoder) Foreign(i int, unmarshal func([]byte) error) (int, Tag) {
	at := Mark{start: i}.offset()
	start, end := d.extent(i)
	switch {
	case start < 0:
		return start, Done
	case d.Depth <= 0:
		return d.TooDeep(at), Done
	case !d.Spend(end - start):
		return d.TooBig(at)
	}
	if err := unmarshal(d.Src[start:end:end]); err != nil {
		return d.foreignFailure(at, err), Done
	}
	return d.next(end)
}

func (d *Decoder) foreignFailure(i int, err error) int {
	return d.Fail(i, kindOf(err, serc.ErrSyntax), "%w", err)
}

// Foreign is the failure of another runtime's, or the user's, marshal method.
//
//go:noinline
func (e *Encoder) Foreign(b []byte, err error) []byte {
	return e.Fail(b, kindOf(err, serc.ErrType), "%w", err)
}

func kindOf(err, usual error) error {
	for _, kind := range []error{serc.ErrLimit, serc.ErrUnknownField, serc.ErrRange} {
		if errors.Is(err, kind) {
			return kind
		}
	}
	return usual
}
