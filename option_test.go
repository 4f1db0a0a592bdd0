package serc_test

import (
	"bytes"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/cbor"
	"github.com/serc/serc/encoding/flat"
	"github.com/serc/serc/encoding/hessian"
	"github.com/serc/serc/encoding/json"
)

func TestAFormatIgnoresTheOptionsOfOthers(t *testing.T) {
	ofHessian := []serc.Option{hessian.Caucho, hessian.Generic, hessian.SharedTables}
	for name, c := range map[string]struct {
		append  func([]byte, any, ...serc.Option) ([]byte, error)
		foreign []serc.Option
	}{
		"json":    {json.Append, append(ofHessian, flat.SizePrefixed)},
		"cbor":    {cbor.Append, append(ofHessian, flat.SizePrefixed)},
		"hessian": {hessian.Append, []serc.Option{flat.SizePrefixed}},
	} {
		value := []any{"<b>", 1.5, int8(1)} // each format's own options change one of these
		want, _ := c.append(nil, value)
		if got, err := c.append(nil, value, c.foreign...); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: got %x, %v; want %x", name, got, err, want)
		}
	}
}
