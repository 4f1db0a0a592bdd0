package main

import (
	"context"
	"fmt"
	"io"

	"github.com/redis/go-redis/v9"

	"github.com/serc/serc"
)

// swapScript replaces a value only if it is still the one that was read. Redis runs a script
// without interruption, so no write slips in between. It returns the key's memory before and after.
var swapScript = redis.NewScript(`
if redis.pcall('GET', KEYS[1]) ~= ARGV[1] then
	return {}
end
local before = redis.call('MEMORY', 'USAGE', KEYS[1])
redis.call('SET', KEYS[1], ARGV[2], 'KEEPTTL')
return {before, redis.call('MEMORY', 'USAGE', KEYS[1])}
`)

// batchSize bounds how long one pipeline keeps Redis from other clients.
const batchSize = 200

// A Report says what a backfill did.
type Report struct {
	Converted int
	Current   int // had the new format already
	Overtaken int // were written, deleted or expired after they had been read
	Refused   int // could not be converted without loss

	Memory, Traffic Saving // of the converted records
}

// A Saving is a number of bytes before and after.
type Saving struct{ Before, After int64 }

func (s Saving) String() string {
	return fmt.Sprintf("%d -> %d bytes, %.0f%% saved", s.Before, s.After, 100*float64(s.Before-s.After)/float64(max(s.Before, 1)))
}

func (r Report) String() string {
	return fmt.Sprintf("converted %d, already current %d, overtaken by a write %d, refused %d\nmemory in Redis:           %v\ntraffic to read each once: %v",
		r.Converted, r.Current, r.Overtaken, r.Refused, r.Memory, r.Traffic)
}

// Backfill rewrites all sessions in the format that the store writes, while the service runs.
// It names each refused record in log. It may be stopped, and run again, at any time.
func (s *Store) Backfill(ctx context.Context, log io.Writer) (report Report, err error) {
	for cursor, first := uint64(0), true; first || cursor != 0; first = false {
		var keys []string
		if keys, cursor, err = s.Redis.ScanType(ctx, cursor, keyPrefix+"*", batchSize, "string").Result(); err != nil {
			return report, err
		}
		rewrites, err := s.prepare(ctx, keys, &report, log)
		if err == nil {
			err = s.swap(ctx, rewrites, &report)
		}
		if err != nil {
			return report, err
		}
	}
	return report, nil
}

type rewrite struct {
	key      string
	from, to []byte
}

func (s *Store) prepare(ctx context.Context, keys []string, report *Report, log io.Writer) (rewrites []rewrite, _ error) {
	if len(keys) == 0 {
		return nil, nil
	}
	values, err := s.Redis.MGet(ctx, keys...).Result()
	for n, value := range values {
		text, exists := value.(string)
		if from := []byte(text); !exists {
			report.Overtaken++
		} else if formatOf(from) == s.Writes {
			report.Current++
		} else if to, err := s.recode(from); err == nil {
			rewrites = append(rewrites, rewrite{keys[n], from, to})
		} else {
			report.Refused++
			_, _ = fmt.Fprintf(log, "%q stays as it is: %v\n", keys[n], err)
		}
	}
	return rewrites, err
}

func (s *Store) recode(value []byte) ([]byte, error) {
	session, err := decode(value, serc.Strict) // a field that Session lacks would be lost
	if err != nil {
		return nil, err
	}
	return encode(session, s.Writes)
}

func (s *Store) swap(ctx context.Context, rewrites []rewrite, report *Report) error {
	if len(rewrites) == 0 {
		return nil
	}
	// Loading it for each batch lets the backfill outlive a restart or a failover.
	if err := swapScript.Load(ctx, s.Redis).Err(); err != nil {
		return err
	}
	pipe := s.Redis.Pipeline()
	replies := make([]*redis.Cmd, len(rewrites))
	for n, r := range rewrites {
		replies[n] = swapScript.EvalSha(ctx, pipe, []string{r.key}, r.from, r.to)
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return err
	}
	for n, reply := range replies {
		memory, err := reply.Int64Slice()
		if err != nil {
			return err
		}
		if len(memory) == 0 {
			report.Overtaken++
			continue
		}
		report.Converted++
		report.Memory.Before += memory[0]
		report.Memory.After += memory[1]
		report.Traffic.Before += replySize(rewrites[n].from)
		report.Traffic.After += replySize(rewrites[n].to)
	}
	return nil
}

// replySize is what Redis sends for a GET of the value.
func replySize(value []byte) int64 {
	return int64(len(fmt.Sprintf("$%d\r\n\r\n", len(value))) + len(value))
}
