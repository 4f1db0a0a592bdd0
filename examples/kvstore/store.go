package main

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

const keyPrefix = "session:"

// A Store keeps sessions in Redis. It reads both formats, and writes one.
type Store struct {
	Redis  *redis.Client
	Writes Format
}

// Get returns a session, or the error redis.Nil.
func (s *Store) Get(ctx context.Context, id string) (*Session, error) {
	value, err := s.Redis.Get(ctx, keyPrefix+id).Bytes()
	if err != nil {
		return nil, err
	}
	return decode(value)
}

// Put stores a session for the time ttl, or for ever if that is zero.
func (s *Store) Put(ctx context.Context, id string, session *Session, ttl time.Duration) error {
	value, err := encode(session, s.Writes)
	if err != nil {
		return err
	}
	return s.Redis.Set(ctx, keyPrefix+id, value, ttl).Err()
}
