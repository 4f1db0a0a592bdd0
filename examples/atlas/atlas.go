// Package atlas is the type that the examples of encoding/flat use.
package atlas

//go:generate go tool serc gen

// A Place is a point on a map.
//
//serc:generate flat
type Place struct {
	_ struct{} `flat:"identifier=PLCE"`

	Name     string
	Position Position `serc:",struct"`
	Height   *int32
	Names    map[string]string // by language
}

// A Position is in degrees.
type Position struct{ Latitude, Longitude float64 }
