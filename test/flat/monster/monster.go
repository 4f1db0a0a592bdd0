// Package monster reads the buffers of FlatBuffers' own tests, by the ids of their schema.
package monster

// Monster has the fields that those buffers use. One whose default is not zero is a pointer.
//
//serc:generate flat
type Monster struct {
	_ struct{} `flat:"identifier=MONS"`

	Pos          *Vec3     `json:"pos,omitempty" serc:"1,struct"`
	Mana         *int16    `json:"mana,omitempty" serc:"2"`
	HP           *int16    `json:"hp,omitempty" serc:"3"`
	Name         string    `json:"name,omitempty" serc:"4,required"`
	Inventory    []Item    `json:"inventory,omitempty" serc:"6"`
	Color        *uint8    `json:"color,omitempty" serc:"7"`
	Test         Any       `json:"test,omitempty" serc:"9,struct"`
	Test4        []Test    `json:"test4,omitempty" serc:"10,struct"`
	Strings      []string  `json:"testarrayofstring,omitempty" serc:"11"`
	Tables       []Monster `json:"testarrayoftables,omitempty" serc:"12"`
	Enemy        *Monster  `json:"enemy,omitempty" serc:"13"`
	Bool         bool      `json:"testbool,omitempty" serc:"16"`
	HashS32      int32     `json:"testhashs32_fnv1,omitempty" serc:"17"`
	HashU32      uint32    `json:"testhashu32_fnv1,omitempty" serc:"18"`
	HashS64      int64     `json:"testhashs64_fnv1,omitempty" serc:"19"`
	HashU64      uint64    `json:"testhashu64_fnv1,omitempty" serc:"20"`
	HashS32A     int32     `json:"testhashs32_fnv1a,omitempty" serc:"21"`
	HashU32A     uint32    `json:"testhashu32_fnv1a,omitempty" serc:"22"`
	HashS64A     int64     `json:"testhashs64_fnv1a,omitempty" serc:"23"`
	HashU64A     uint64    `json:"testhashu64_fnv1a,omitempty" serc:"24"`
	Bools        []bool    `json:"testarrayofbools,omitempty" serc:"25"`
	Abilities    []Ability `json:"testarrayofsortedstruct,omitempty" serc:"30,struct"`
	Test5        []Test    `json:"test5,omitempty" serc:"32,struct"`
	Longs        []int64   `json:"vector_of_longs,omitempty" serc:"33"`
	Doubles      []float64 `json:"vector_of_doubles,omitempty" serc:"34"`
	Stats        []Stat    `json:"scalar_key_sorted_tables,omitempty" serc:"51"`
	NativeInline *Test     `json:"native_inline,omitempty" serc:"52,struct"`
}

// Item is a byte that JSON shows as a number.
type Item int8

// Any is a union, of which only the first member is used.
//
//serc:union *Monster
type Any interface{ isAny() }

func (*Monster) isAny() {}

// Vec3 is a struct with padding.
type Vec3 struct {
	X     float32 `json:"x"`
	Y     float32 `json:"y"`
	Z     float32 `json:"z"`
	Test1 float64 `json:"test1"`
	Test2 uint8   `json:"test2"`
	Test3 Test    `json:"test3"`
}

// Test is a struct.
type Test struct {
	A int16 `json:"a"`
	B int8  `json:"b"`
}

// Ability is a struct.
type Ability struct {
	ID       uint32 `json:"id"`
	Distance uint32 `json:"distance"`
}

// Stat is a table.
type Stat struct {
	ID    string `json:"id,omitempty"`
	Val   int64  `json:"val,omitempty"`
	Count uint16 `json:"count"`
}
