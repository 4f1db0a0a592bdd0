// Kvstore is a session service that moves its records in Redis from JSON to
// Protobuf without downtime. docs/migrating-data.md walks through it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"
)

const usage = `usage: kvstore -redis HOST:PORT [-write json|proto] COMMAND

  seed      store 10,000 made-up sessions
  serve     answer GET and PUT at /sessions/ID
  backfill  rewrite the stored sessions in the format of -write

`

func main() {
	store := &Store{Writes: JSON}
	address := flag.String("redis", "", "the `address` of Redis")
	listen := flag.String("listen", "127.0.0.1:8080", "the `address` to serve at")
	flag.Func("write", "the `format` to write (default json)", func(word string) error { return store.Writes.UnmarshalText([]byte(word)) })
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flag.PrintDefaults()
	}
	flag.Parse()
	commands := map[string]func(context.Context, *Store) error{
		"seed":     func(ctx context.Context, s *Store) error { return seed(ctx, s, 10_000) },
		"backfill": backfill,
		"serve": func(_ context.Context, s *Store) error {
			return (&http.Server{Addr: *listen, Handler: service(s), ReadTimeout: time.Minute}).ListenAndServe()
		},
	}
	if *address == "" || flag.NArg() != 1 || commands[flag.Arg(0)] == nil {
		flag.Usage()
		os.Exit(2)
	}
	store.Redis = redis.NewClient(&redis.Options{Addr: *address})
	if err := commands[flag.Arg(0)](context.Background(), store); err != nil {
		log.Fatal(err)
	}
}

func backfill(ctx context.Context, store *Store) error {
	report, err := store.Backfill(ctx, os.Stderr)
	fmt.Println(report)
	if err == nil && report.Refused > 0 {
		return fmt.Errorf("%d records keep their old format", report.Refused)
	}
	return err
}

func seed(ctx context.Context, store *Store, count int) error {
	for n := range count {
		if err := store.Put(ctx, strconv.Itoa(n), madeUp(n), sessionTTL+time.Duration(n)*time.Second); err != nil {
			return err
		}
	}
	return nil
}

func madeUp(n int) *Session {
	s := &Session{
		UserID: int64(100_000 + n), Email: fmt.Sprintf("user%d@example.com", n), Roles: []string{"customer"},
		CreatedAt: time.Date(2026, time.January, 1, 0, 0, n, 0, time.UTC),
	}
	for line := range n % 6 {
		s.Cart = append(s.Cart, Item{SKU: fmt.Sprintf("SKU-%05d", n*7+line), Quantity: int32(1 + line), PriceCents: int64(499 + 250*line)})
	}
	return s
}
