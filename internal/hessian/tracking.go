package hessian

import (
	"slices"

	"github.com/serc/serc/internal/plan"
)

// Tracks reports whether values of s have an identity, so that one that occurs
// twice is written as a reference and comes back shared. Maps have, and so have
// pointers to structs and arrays. A slice has only if it could contain itself:
// any other is as good as its copy, and costs nothing to track.
func Tracks(s *plan.Shape) bool {
	switch {
	case s.Encode != nil || s.Problem != "":
		return false
	case s.Kind == plan.Pointer:
		return hasIdentity(s.Elem)
	case s.Kind == plan.List:
		return leadsTo(s.Elem, s, map[*plan.Shape]bool{})
	}
	return s.Kind == plan.Map
}

// hasIdentity reports whether a pointer to s is tracked. Such a value always takes the next slot.
func hasIdentity(s *plan.Shape) bool {
	return (s.Kind == plan.Struct || s.Kind == plan.Array) && s.Problem == ""
}

// holdsAnything reports whether a value of s may lead to values of any type.
func holdsAnything(s *plan.Shape) bool {
	return s.Kind == plan.Dynamic || s.Kind == plan.Struct && s.Encode != nil
}

// leadsTo reports whether a value of s can hold the list with nothing that has an identity between.
func leadsTo(s, list *plan.Shape, seen map[*plan.Shape]bool) bool {
	if s.Go == list.Go || holdsAnything(s) {
		return true
	}
	if seen[s] || s.Kind != plan.List && Tracks(s) {
		return false
	}
	seen[s] = true
	return slices.ContainsFunc(s.Parts(), func(part *plan.Shape) bool { return leadsTo(part, list, seen) })
}

// Reenters reports whether a value of s can hold a pointer to itself.
func Reenters(s *plan.Shape) bool {
	return hasIdentity(s) && (holdsAnything(s) || slices.ContainsFunc(plan.Reach(s.Parts()...), func(part *plan.Shape) bool {
		return holdsAnything(part) || part.Kind == plan.Pointer && part.Go.Elem == s.Go
	}))
}

// MayShare reports whether two parts of a decoded s can be the same memory.
func MayShare(s *plan.Shape) bool { return slices.ContainsFunc(plan.Reach(s), Tracks) }
