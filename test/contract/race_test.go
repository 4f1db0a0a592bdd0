//go:build race

package contract_test

func init() { poolsKeep = false }
