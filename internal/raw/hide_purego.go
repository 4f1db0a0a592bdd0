//go:build purego

package raw

func Hide[T any](p *T) *T { return p }
