package proto_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/proto"
	"github.com/serc/serc/known"
)

func Example() {
	data, err := proto.Marshal(&known.FieldMask{Paths: []string{"id", "note"}})
	if err != nil {
		log.Fatal(err)
	}
	var mask known.FieldMask
	err = proto.Unmarshal(data, &mask)
	fmt.Printf("%q %v %v\n", data, mask.Paths, err)

	err = proto.Unmarshal(data[:len(data)-1], &mask)
	fmt.Println(errors.Is(err, serc.ErrTruncated))
	// Output:
	// "\n\x02id\n\x04note" [id note] <nil>
	// true
}

func ExampleDecoder() {
	var file bytes.Buffer
	encoder := proto.NewEncoder(&file)
	for _, path := range []string{"id", "note"} {
		if err := encoder.Encode(&known.FieldMask{Paths: []string{path}}); err != nil {
			log.Fatal(err)
		}
	}

	for decoder := proto.NewDecoder(&file, serc.MaxSize(1<<20)); ; {
		var mask known.FieldMask
		if err := decoder.Decode(&mask); err == io.EOF {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Println(mask.Paths)
	}
	// Output:
	// [id]
	// [note]
}
