package proto

// OrZero returns m, or a zero message if it is nil. Getters read from the result.
func OrZero[T any](m *T) *T {
	if m == nil {
		return new(T)
	}
	return m
}

// ValueOr returns *p, or absent if p is nil.
func ValueOr[T any](p *T, absent T) T {
	if p == nil {
		return absent
	}
	return *p
}

// Member returns the wrapper in a oneof if it is a *W, and otherwise a zero one.
func Member[W any](oneof any) *W {
	w, _ := oneof.(*W)
	return OrZero(w)
}
