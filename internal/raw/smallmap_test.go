package raw

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strconv"
	"testing"
)

// agreeWithMake does the same to neighbouring small maps and to maps from make, while the collector runs.
func agreeWithMake[K comparable, V any](t *testing.T, key func(int) K, value func(int) V) {
	t.Helper()
	if key, value := reflect.TypeFor[K](), reflect.TypeFor[V](); FitsSmallMap(key.Size(), value.Size()) {
		checkLayout(t, SmallMapOf(key, value), reflect.TypeFor[SmallMap[K, V]]())
	}
	random, block := rand.New(rand.NewPCG(1, 1)), make([]SmallMap[K, V], 12)
	var got, want []map[K]V
	for n := range block {
		got, want = append(got, OpenMap(&block[n])), append(want, map[K]V{})
	}
	for step := range 6000 {
		n := random.IntN(len(got))
		k := random.IntN(1 + 2*n) // the first stay small, and the others outgrow their group
		switch random.IntN(20) {
		case 0:
			clear(got[n])
			clear(want[n])
		case 1, 2, 3:
			delete(got[n], key(k))
			delete(want[n], key(k))
		default:
			got[n][key(k)], want[n][key(k)] = value(step), value(step)
		}
		if step%500 == 0 {
			runtime.GC()
		}
		if !reflect.DeepEqual(got[n], want[n]) || !reflect.DeepEqual(want[n], maps.Clone(got[n])) {
			t.Fatalf("step %d: got %v, want %v", step, got[n], want[n])
		}
	}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func checkLayout(t *testing.T, got, want reflect.Type) {
	t.Helper()
	switch {
	case got.Kind() != want.Kind() || got.Size() != want.Size():
		t.Fatalf("%v does not have the layout of %v", got, want)
	case want.Kind() == reflect.Array:
		checkLayout(t, got.Elem(), want.Elem())
	case want.Kind() == reflect.Struct:
		for n := range want.NumField() {
			checkLayout(t, got.Field(n).Type, want.Field(n).Type)
		}
	}
}

func TestASmallMapIsAMapLikeAnyOther(t *testing.T) {
	agreeWithMake(t, strconv.Itoa, func(n int) int32 { return int32(n) })
	agreeWithMake(t, strconv.Itoa, func(n int) any { return new(strconv.Itoa(n)) })
	agreeWithMake(t, func(n int) uint8 { return uint8(n) }, func(n int) bool { return n%2 == 0 })
	agreeWithMake(t, func(n int) int32 { return int32(n) }, func(n int) []string { return []string{strconv.Itoa(n)} })
	agreeWithMake(t, func(n int) any { return n }, func(n int) [16]int64 { return [16]int64{15: int64(n)} })
	agreeWithMake(t, func(n int) [3]byte { return [3]byte{2: byte(n)} }, func(n int) float64 { return float64(n) })
}
