package codec

// A Queue holds the memory of the old target in the order in which it was met.
type Queue[T any] struct {
	items []T
	next  int
}

// Push adds an item.
func (q *Queue[T]) Push(item T) { q.items = append(q.items, item) }

// Pop takes the oldest item, if there is one.
func (q *Queue[T]) Pop() (item T, ok bool) {
	if q.next == len(q.items) {
		return item, false
	}
	q.next++
	return q.items[q.next-1], true
}

// Clear drops all items.
func (q *Queue[T]) Clear() {
	if len(q.items) != 0 {
		clear(q.items)
		q.items, q.next = q.items[:0], 0
	}
}
