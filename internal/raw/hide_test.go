package raw

import "testing"

//go:noinline
func descend(levels int) int {
	var frame [256]int
	if frame[levels%len(frame)] = levels; levels == 0 {
		return 0
	}
	return descend(levels-1) + frame[0]
}

//go:noinline
func countAcrossGrowth(p *int, count func(*int)) {
	hidden := Hide(p)
	for levels := range 3 {
		descend(levels * 100)
		count(hidden)
	}
}

func TestHiddenPointerFollowsTheStack(t *testing.T) {
	result := make(chan int)
	go func() {
		var n int
		countAcrossGrowth(&n, func(p *int) { *p++ })
		result <- n
	}()
	if n := <-result; n != 3 {
		t.Errorf("%d of 3 writes arrived", n)
	}
}
