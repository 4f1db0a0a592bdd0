package gotypes

import "time"

// Values holds what formats keep to different degrees. make generates it in all of them.
type Values struct {
	Time   time.Time
	Slice  []int32
	Map    map[string]int32
	Text   string
	Number uint64
}
