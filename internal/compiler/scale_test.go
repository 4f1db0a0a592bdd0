package compiler

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/serc/serc/internal/compiler/load"
)

// BenchmarkGenerate compiles packages in which every type is marked and reaches every other.
func BenchmarkGenerate(b *testing.B) {
	dir, err := filepath.Abs("virtual")
	if err != nil {
		b.Fatal(err)
	}
	for _, n := range []int{250, 1000} {
		source := []byte("package virtual\nimport \"time\"\n")
		for i := range n {
			source = fmt.Appendf(source, "//serc:generate proto\ntype T%d struct { ID int64; Name string; At time.Time; Tags []string; "+
				"F float64; B []byte; OK bool; Next *T%d; List []T%d; Map map[string]T%d }\n", i, (i+1)%n, (i*7+3)%n, (i*13+5)%n)
		}
		config := load.Config{Overlay: map[string][]byte{filepath.Join(dir, "types.go"): source}}
		b.Run(fmt.Sprint(n, "types"), func(b *testing.B) {
			for b.Loop() {
				result, err := Generate(b.Context(), config, Flags{}, dir)
				if err != nil || len(result.Diagnostics) > 0 {
					b.Fatal(err, result)
				}
			}
		})
	}
}
