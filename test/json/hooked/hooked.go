// Package hooked has types whose MarshalJSON and UnmarshalJSON are generated.
package hooked

import "github.com/serc/serc/test/json/types"

// Node is marked as it was for easyjson.
//
//easyjson:json
type Node struct {
	Name  string `json:"name"`
	Value any    `json:"value,omitempty"`
}

// Index is left to the walker, which must not call back into its hooks.
//
//serc:generate json hooks
type Index map[types.Level]any

// Chain is a root that is no struct.
//
//serc:generate json hooks
type Chain []any
