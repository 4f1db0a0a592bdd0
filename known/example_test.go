package known_test

import (
	"fmt"

	"github.com/serc/serc/encoding/proto"
	"github.com/serc/serc/known"
)

func ExampleAny() {
	value, _ := proto.Marshal(&known.FieldMask{Paths: []string{"user.name"}})
	packed := known.Any{TypeUrl: "type.googleapis.com/google.protobuf.FieldMask", Value: value}

	var mask known.FieldMask
	err := proto.Unmarshal(packed.Value, &mask)
	fmt.Println(mask.Paths, err)
	// Output: [user.name] <nil>
}
