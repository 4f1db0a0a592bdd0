package contract

import (
	"errors"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/serc/serc"
)

// A Codec is one way to encode and decode a format. Its values are pointers.
type Codec struct {
	*Format
	Append func(v any, dst []byte, opts ...serc.Option) ([]byte, error)
	Decode func(v any, src []byte, opts ...serc.Option) error
	Equal  cmp.Options // beyond taking nil for empty
}

// Generated returns the codec that calls a value's methods with the given suffix.
func Generated(suffix string) Codec {
	return Codec{
		Format: Formats[slices.IndexFunc(Formats, func(f *Format) bool { return f.Suffix == suffix })],
		Append: func(v any, dst []byte, opts ...serc.Option) ([]byte, error) {
			return method[func([]byte, ...serc.Option) ([]byte, error)](v, "Append"+suffix)(dst, opts...)
		},
		Decode: func(v any, src []byte, opts ...serc.Option) error {
			return method[func([]byte, ...serc.Option) error](v, "Decode"+suffix)(src, opts...)
		},
	}
}

func method[F any](v any, name string) F {
	return reflect.ValueOf(v).MethodByName(name).Interface().(F)
}

// Blank returns a pointer to a zero value of the type that v points to.
func Blank(v any) any { return reflect.New(reflect.TypeOf(v).Elem()).Interface() }

// Encode returns the deterministic encoding of v.
func (c Codec) Encode(t testing.TB, v any, opts ...serc.Option) []byte {
	t.Helper()
	data, err := c.Append(v, nil, append(opts, serc.Deterministic)...)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Into decodes data into target, and returns that.
func (c Codec) Into(t testing.TB, target any, data []byte, opts ...serc.Option) any {
	t.Helper()
	if err := c.Decode(target, data, opts...); err != nil {
		t.Fatalf("%.200x with the options %v: %v", data, opts, err)
	}
	return target
}

// Reads demands that data decodes to want.
func (c Codec) Reads(t testing.TB, data []byte, want any, opts ...serc.Option) {
	t.Helper()
	c.Same(t, c.Into(t, Blank(want), data, opts...), want)
}

var sameTime = cmp.Comparer(func(a, b time.Time) bool {
	return a.Equal(b) && (a.Location() == time.UTC) == (b.Location() == time.UTC)
})

// Same demands that two values differ only as nil and empty do.
func (c Codec) Same(t testing.TB, got, want any) {
	t.Helper()
	if reflect.DeepEqual(got, want) {
		return
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.EquateNaNs(), sameTime, c.Equal); diff != "" {
		t.Fatalf("%T, -want +got:\n%.3000s", want, diff)
	}
}

// Refuses demands that decoding data into target gives an error of the given kind,
// and that a short input allocates under 1 MiB. It returns the error's path.
func (c Codec) Refuses(t testing.TB, target any, data []byte, kind error, opts ...serc.Option) (path string) {
	t.Helper()
	var err error
	if spent := Allocated(func() { err = c.Decode(target, data, opts...) }); spent > 1<<20 && len(data) < 1<<12 {
		t.Errorf("%.40x: allocated %d bytes", data, spent)
	}
	return Fails(t, err, kind)
}

// Allocated returns the bytes that were allocated while do ran.
func Allocated(do func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

// Fails demands that err is a *serc.Error of the given kind, and returns its path.
func Fails(t testing.TB, err, kind error) (path string) {
	t.Helper()
	failure, ok := errors.AsType[*serc.Error](err)
	if !ok || !errors.Is(err, kind) {
		t.Fatalf("got %.500v, want a *serc.Error of %v", err, kind)
	}
	return failure.Path
}

var sentinels = []error{serc.ErrTruncated, serc.ErrSyntax, serc.ErrType, serc.ErrRange, serc.ErrUnknownField, serc.ErrLimit}

// Explains demands that err, from decoding data, is nil or names the format, a kind and an offset in data.
func (c Codec) Explains(t testing.TB, err error, data []byte) {
	t.Helper()
	failure, ok := errors.AsType[*serc.Error](err)
	if err != nil && (!ok || failure.Format != c.Word || failure.Offset < 0 || failure.Offset > int64(len(data)) ||
		!slices.ContainsFunc(sentinels, func(kind error) bool { return errors.Is(err, kind) })) {
		t.Fatalf("%.400x, of %d bytes: %T %[3]v", data, len(data), err)
	}
}

// Identical reports whether two values are deeply equal, or both hold a NaN, which equals nothing.
func Identical(a, b any) bool {
	return reflect.DeepEqual(a, b) || holdsNaN(a) && holdsNaN(b)
}
