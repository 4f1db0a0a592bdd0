// Package changes checks that a format reads stored data as the lock believes it does.
package changes

import "time"

type Leaf struct{ N int32 }

// Each of these is the same struct after a change of its field's type.
type (
	OfBool              struct{ V bool }
	OfInt8              struct{ V int8 }
	OfInt32             struct{ V int32 }
	OfInt64             struct{ V int64 }
	OfUint8             struct{ V uint8 }
	OfUint32            struct{ V uint32 }
	OfUint64            struct{ V uint64 }
	OfFloat32           struct{ V float32 }
	OfFloat64           struct{ V float64 }
	OfString            struct{ V string }
	OfListByte          struct{ V []byte }
	OfArray2Byte        struct{ V [2]byte }
	OfArray4Byte        struct{ V [4]byte }
	OfTime              struct{ V time.Time }
	OfDuration          struct{ V time.Duration }
	OfLeaf              struct{ V Leaf }
	OfPtrInt32          struct{ V *int32 }
	OfPtrInt64          struct{ V *int64 }
	OfPtrString         struct{ V *string }
	OfPtrListByte       struct{ V *[]byte }
	OfPtrLeaf           struct{ V *Leaf }
	OfPtrTime           struct{ V *time.Time }
	OfListInt8          struct{ V []int8 }
	OfListInt32         struct{ V []int32 }
	OfListInt64         struct{ V []int64 }
	OfListUint32        struct{ V []uint32 }
	OfListString        struct{ V []string }
	OfListListByte      struct{ V [][]byte }
	OfListLeaf          struct{ V []Leaf }
	OfListPtrLeaf       struct{ V []*Leaf }
	OfArray2Int32       struct{ V [2]int32 }
	OfArray3Int32       struct{ V [3]int32 }
	OfArray2Int64       struct{ V [2]int64 }
	OfListListInt32     struct{ V [][]int32 }
	OfListListInt64     struct{ V [][]int64 }
	OfMapInt32Int32     struct{ V map[int32]int32 }
	OfMapInt64Int64     struct{ V map[int64]int64 }
	OfMapStringString   struct{ V map[string]string }
	OfMapStringListByte struct{ V map[string][]byte }
	OfMapStringLeaf     struct{ V map[string]Leaf }
	OfMapStringPtrLeaf  struct{ V map[string]*Leaf }
	OfInt16Zigzag       struct {
		V int16 `serc:",zigzag"`
	}
	OfInt32Zigzag struct {
		V int32 `serc:",zigzag"`
	}
	OfInt64Zigzag struct {
		V int64 `serc:",zigzag"`
	}
	OfUint32Zigzag struct {
		V uint32 `serc:",zigzag"`
	}
	OfListInt32Zigzag struct {
		V []int32 `serc:",zigzag"`
	}
	OfListInt64Zigzag struct {
		V []int64 `serc:",zigzag"`
	}
	OfInt16Fixed struct {
		V int16 `serc:",fixed"`
	}
	OfInt32Fixed struct {
		V int32 `serc:",fixed"`
	}
	OfInt64Fixed struct {
		V int64 `serc:",fixed"`
	}
	OfUint32Fixed struct {
		V uint32 `serc:",fixed"`
	}
	OfListInt32Fixed struct {
		V []int32 `serc:",fixed"`
	}
	OfListInt64Fixed struct {
		V []int64 `serc:",fixed"`
	}
)

var versions = []any{
	OfBool{}, OfInt8{}, OfInt32{}, OfInt64{}, OfUint8{}, OfUint32{},
	OfUint64{}, OfFloat32{}, OfFloat64{}, OfString{}, OfListByte{}, OfArray2Byte{},
	OfArray4Byte{}, OfTime{}, OfDuration{}, OfLeaf{}, OfPtrInt32{}, OfPtrInt64{},
	OfPtrString{}, OfPtrListByte{}, OfPtrLeaf{}, OfPtrTime{}, OfListInt8{}, OfListInt32{},
	OfListInt64{}, OfListUint32{}, OfListString{}, OfListListByte{}, OfListLeaf{}, OfListPtrLeaf{},
	OfArray2Int32{}, OfArray3Int32{}, OfArray2Int64{}, OfListListInt32{}, OfListListInt64{}, OfMapInt32Int32{},
	OfMapInt64Int64{}, OfMapStringString{}, OfMapStringListByte{}, OfMapStringLeaf{}, OfMapStringPtrLeaf{}, OfInt16Zigzag{},
	OfInt32Zigzag{}, OfInt64Zigzag{}, OfUint32Zigzag{}, OfListInt32Zigzag{}, OfListInt64Zigzag{}, OfInt16Fixed{},
	OfInt32Fixed{}, OfInt64Fixed{}, OfUint32Fixed{}, OfListInt32Fixed{}, OfListInt64Fixed{},
}
