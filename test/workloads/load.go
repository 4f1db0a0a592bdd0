// Package workloads holds the types and values that every format is measured on.
// make generates their codecs.
package workloads

import (
	"embed"
	"encoding/json"
)

//go:embed *.json
var documents embed.FS

// Document returns the JSON of a workload, such as "repository" or "batch".
func Document(name string) []byte {
	if name == "batch" {
		return must(json.Marshal(SampleBatch()))
	}
	return must(documents.ReadFile(name + ".json"))
}

// Load returns a workload as a T, which may be a peer's type with the same JSON names.
func Load[T any](name string) *T {
	value := new(T)
	must(value, json.Unmarshal(Document(name), value))
	return value
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
