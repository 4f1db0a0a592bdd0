package interop

import (
	"time"

	"github.com/serc/serc/test/proto/interop/geo"
)

// Awkward has names that a schema cannot take as they stand.
//
//serc:generate proto
type Awkward struct {
	Dashed  int `json:"first-name"`
	Digit   int `json:"1st"`
	Snake   int `json:"user_id"`
	Camel   int `json:"userId"`
	Größe   int
	Keyword int            `json:"message"`
	Comment int            `json:"*/ //"`
	Counts  map[string]int `json:"counts"`
	Entry   CountsEntry    `json:"CountsEntry"`
	Ours    Point
	Theirs  geo.Point
	Time    time.Time `json:"google"`
	Google  google
	String  String
	Message message
	Choice  Choice
	Größen  []Größe
}

type (
	CountsEntry struct{ N int }
	Point       struct{ N int }
	google      struct{ At time.Time }
	String      struct{ N int }
	message     struct{ N int }
	Kind        struct{ N int }
	Größe       struct{ N int }

	//serc:union Kind Point geo.Point string int64
	Choice any
)
