// Package shoppb holds the messages and stubs that serc makes from shop.proto.
package shoppb

//go:generate serc gen --opt plugins=grpc shop.proto
