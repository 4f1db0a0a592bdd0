// Package serc holds the options and errors that every serc codec shares.
//
// The serc command turns a marked struct into a pair of methods per format:
//
//	//go:generate go tool serc gen
//
//	//serc:generate proto json
//	type Order struct {
//		ID    int64  `json:"id"`
//		Items []Item `json:"items"`
//	}
//
//	func (v *Order) AppendProto(dst []byte, opts ...serc.Option) ([]byte, error)
//	func (v *Order) DecodeProto(src []byte, opts ...serc.Option) error
//
// The packages under encoding add Marshal, Unmarshal and streams.
package serc
