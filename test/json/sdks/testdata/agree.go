// This program fills each struct of an SDK at random, and compares generated code with encoding/json.
package main

import (
	"bytes"
	"encoding/json"
	"log"
	"reflect"

	"github.com/serc/serc/test/random"

	"sdk/serc/all"
)

func main() {
	t, written := reflect.TypeFor[all.All](), 0
	const rounds = 6
	for seed := range rounds * t.NumField() {
		s, name := random.New(seed), t.Field(seed/rounds).Name
		s.Depth = 3
		random.Use(s, func() json.RawMessage { return []byte(` {"a": [1, null]}`) })
		var value all.All
		s.Fill(reflect.ValueOf(&value).Elem().Field(seed / rounds))
		want, wantErr := json.Marshal(&value)
		got, err := value.AppendJSON(nil)
		if (err == nil) != (wantErr == nil) || !bytes.Equal(got, want) {
			log.Fatalf("%s: wrote %.500s, %v\nwant %.500s, %v", name, got, err, want, wantErr)
		}
		if err != nil {
			continue
		}
		written++
		for _, src := range [][]byte{want, s.Mutate(want)} {
			var got, want all.All
			err, wantErr := got.DecodeJSON(src), json.Unmarshal(src, &want)
			if (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(&got, &want) {
				log.Fatalf("%s: reading %.500s differs: got %v, want %v", name, src, err, wantErr)
			}
		}
	}
	if written < rounds*t.NumField()*9/10 {
		log.Fatalf("only %d values could be written", written)
	}
}
