package grpccodec_test

import (
	"fmt"

	"google.golang.org/grpc/encoding"

	"github.com/serc/serc/grpccodec"
	"github.com/serc/serc/known"
)

func Example() {
	// Register it before the first client or server is made, and all of them use it.
	encoding.RegisterCodecV2(grpccodec.New())

	data, err := encoding.GetCodecV2("proto").Marshal(&known.FieldMask{Paths: []string{"id"}})
	if err != nil {
		panic(err)
	}
	defer data.Free()
	fmt.Printf("%x\n", data.Materialize())
	// Output: 0a026964
}
