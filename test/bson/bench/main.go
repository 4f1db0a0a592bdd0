// Command bench measures BSON beside MongoDB's driver.
package main

import (
	"bytes"
	"sync"

	driver "go.mongodb.org/mongo-driver/v2/bson"

	"github.com/serc/serc/encoding/bson"
	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/named"
	"github.com/serc/serc/test/workloads"
	"github.com/serc/serc/test/workloads/mix"
)

func main() {
	s := &bench.Suite{Title: "BSON", Extra: []string{"batch"}}
	named.Generated(s, "request", bench.Serc((*workloads.Request).AppendBSON, (*workloads.Request).DecodeBSON))
	named.Generated(s, "colorgroup", bench.Serc((*workloads.ColorGroup).AppendBSON, (*workloads.ColorGroup).DecodeBSON))
	named.Generated(s, "repository", bench.Serc((*workloads.Repository).AppendBSON, (*workloads.Repository).DecodeBSON))
	named.Generated(s, "layer_depth1", bench.Serc((*workloads.Layer10).AppendBSON, (*workloads.Layer10).DecodeBSON))
	named.Generated(s, "layer_depth10", bench.Serc((*workloads.Layer10).AppendBSON, (*workloads.Layer10).DecodeBSON))
	named.Generated(s, "layer_depth100", bench.Serc((*workloads.Layer10).AppendBSON, (*workloads.Layer10).DecodeBSON))
	named.Generated(s, "layer_slice100", bench.Serc((*workloads.LayerSlice).AppendBSON, (*workloads.LayerSlice).DecodeBSON))
	named.Generated(s, "mix", bench.Serc((*mix.Mix).AppendBSON, (*mix.Mix).DecodeBSON))
	named.Generated(s, "batch", bench.Serc((*workloads.Batch).AppendBSON, (*workloads.Batch).DecodeBSON))

	named.Reflective(s, named.Library{
		Name:    "serc",
		Encode:  func(v any, dst []byte) ([]byte, error) { return bson.Append(dst, v) },
		Marshal: func(v any) ([]byte, error) { return bson.Marshal(v) },
		Decode:  func(src []byte, v any) error { return bson.Unmarshal(src, v) },
	}, named.Library{Name: "mongo-driver", Encode: encode, Marshal: driver.Marshal, Decode: driver.Unmarshal})
	s.Main()
}

type encoder struct {
	*driver.Encoder
	out bytes.Buffer
}

var encoders = sync.Pool{New: func() any {
	e := new(encoder)
	e.Encoder = driver.NewEncoder(driver.NewDocumentWriter(&e.out))
	return e
}}

// encode is the driver's fastest way: an encoder and a buffer that are both reused.
func encode(v any, _ []byte) ([]byte, error) {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.out.Reset()
	return nil, e.Encode(v)
}
