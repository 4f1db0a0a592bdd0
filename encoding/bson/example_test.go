package bson_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/serc/serc/encoding/bson"
)

func ExampleMarshal() {
	data, err := bson.Marshal(bson.D{{Key: "hello", Value: "world"}})
	fmt.Printf("%q %v\n", data, err)
	// Output: "\x16\x00\x00\x00\x02hello\x00\x06\x00\x00\x00world\x00\x00" <nil>
}

func ExampleUnmarshal() {
	data, _ := bson.Marshal(bson.D{{Key: "_id", Value: bson.ObjectID{11: 1}}, {Key: "name", Value: "tea"}, {Key: "stock", Value: 3}})
	var item struct {
		ID   bson.ObjectID `bson:"_id"`
		Name string
		Rest map[string]any `bson:",inline"`
	}
	err := bson.Unmarshal(data, &item)
	fmt.Println(item.ID.Hex(), item.Name, item.Rest, err)
	// Output: 000000000000000000000001 tea map[stock:3] <nil>
}

func ExampleNewDecoder() {
	var dump bytes.Buffer
	if err := bson.NewEncoder(&dump).Encode(map[string]string{"name": "tea"}); err != nil {
		log.Fatal(err)
	}
	in := bson.NewDecoder(&dump)
	for range 2 {
		var document bson.D
		err := in.Decode(&document)
		fmt.Println(document, err)
	}
	// Output:
	// [{name tea}] <nil>
	// [] EOF
}
