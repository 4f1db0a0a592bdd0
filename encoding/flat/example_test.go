package flat_test

import (
	"bytes"
	"fmt"
	"io"
	"log"

	"github.com/serc/serc/encoding/flat"
	"github.com/serc/serc/examples/atlas"
)

func Example() {
	data, err := flat.Marshal(&atlas.Place{
		Name:     "Wien",
		Position: atlas.Position{Latitude: 48.2, Longitude: 16.4},
		Names:    map[string]string{"en": "Vienna", "hu": "Bécs"},
	})
	if err != nil {
		log.Fatal(err)
	}

	// A view reads in place.
	view, err := atlas.OpenPlaceFlat(data)
	if err != nil {
		log.Fatal(err)
	}
	english, _ := view.Names().Get("en")
	fmt.Println(english, view.Position().Latitude(), view.HasHeight())

	// Unmarshal copies.
	var place atlas.Place
	fmt.Println(flat.Unmarshal(data, &place), place)
	// Output:
	// Vienna 48.2 false
	// <nil> {{} Wien {48.2 16.4} <nil> map[en:Vienna hu:Bécs]}
}

func ExampleDecoder_Next() {
	var stream bytes.Buffer
	encoder := flat.NewEncoder(&stream)
	for _, name := range []string{"Graz", "Linz"} {
		if err := encoder.Encode(&atlas.Place{Name: name}); err != nil {
			log.Fatal(err)
		}
	}

	decoder := flat.NewDecoder(&stream)
	for {
		buffer, err := decoder.Next()
		if err == io.EOF {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		view, err := atlas.OpenPlaceFlat(buffer)
		fmt.Println(view.Name(), err)
	}
	// Output:
	// Graz <nil>
	// Linz <nil>
}
