package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
)

// startRedis runs a redis-server of the test's own on loopback.
func startRedis(t *testing.T) *redis.Client {
	t.Helper()
	for range 5 { // another process may take the port first
		address := must(net.Listen("tcp", "127.0.0.1:0"))
		port := strconv.Itoa(address.Addr().(*net.TCPAddr).Port)
		check(t, address.Close())
		server := exec.CommandContext(t.Context(), "redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", t.TempDir())
		log := bufio.NewScanner(must(server.StdoutPipe()))
		check(t, server.Start())
		t.Cleanup(func() { _ = server.Wait() }) // the context has killed it
		for log.Scan() {
			if strings.Contains(log.Text(), "Ready to accept connections") {
				client := redis.NewClient(&redis.Options{Addr: "127.0.0.1:" + port, ReadTimeout: -1})
				t.Cleanup(func() { _ = client.Close() })
				return client
			}
		}
	}
	t.Fatal("redis-server did not start")
	return nil
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func stored(t *testing.T, db *redis.Client, id string) Format {
	return formatOf(must(db.Get(t.Context(), keyPrefix+id).Bytes()))
}

func TestBackfillKeepsRecordsAndDeadlines(t *testing.T) {
	const count = 3*batchSize + 7
	db, ctx := startRedis(t), t.Context()
	deadlines := make([]time.Duration, count)
	for n := range count { // as the service did before it knew of serc; the first never expires
		key := keyPrefix + strconv.Itoa(n)
		check(t, db.Set(ctx, key, must(json.Marshal(madeUp(n))), time.Duration(n)*time.Hour).Err())
		deadlines[n] = must(db.PExpireTime(ctx, key).Result())
	}
	for _, format := range []Format{Proto, JSON} {
		store := &Store{db, format}
		report := must(store.Backfill(ctx, io.Discard))
		if report.Converted != count || (report.Memory.After < report.Memory.Before) != (format == Proto) {
			t.Errorf("to %s: %v", format, report)
		}
		for n := range count {
			id := strconv.Itoa(n)
			if got := must(store.Get(ctx, id)); stored(t, db, id) != format || !reflect.DeepEqual(got, madeUp(n)) {
				t.Fatalf("session %s is %+v in %s", id, got, stored(t, db, id))
			}
			if got := must(db.PExpireTime(ctx, keyPrefix+id).Result()); got != deadlines[n] {
				t.Fatalf("session %s expires at %v, not %v", id, got, deadlines[n])
			}
		}
		if again := must(store.Backfill(ctx, io.Discard)); again != (Report{Current: count}) {
			t.Errorf("a second run: %v", again)
		}
	}
}

func TestReportedTrafficIsWhatRedisCounts(t *testing.T) {
	const count = 100
	db, ctx := startRedis(t), t.Context()
	sent := func() int64 {
		return must(strconv.ParseInt(must(db.InfoMap(ctx, "stats").Result())["Stats"]["total_net_output_bytes"], 10, 64))
	}
	store := &Store{db, Proto}
	readAll := func() int64 {
		start := sent()
		for n := range count {
			must(store.Get(ctx, strconv.Itoa(n)))
		}
		return sent() - start
	}
	check(t, seed(ctx, &Store{db, JSON}, count))
	before, report, after := readAll(), must(store.Backfill(ctx, io.Discard)), readAll()
	const slack = 100 // the answers to INFO differ a little in length
	if gap := (before - after) - (report.Traffic.Before - report.Traffic.After); gap < -slack || gap > slack || after >= before {
		t.Errorf("Redis sent %d and then %d bytes, but the report says %v", before, after, report.Traffic)
	}
}

func TestWritesBetweenReadAndSwapWin(t *testing.T) {
	db, ctx := startRedis(t), t.Context()
	old, store := &Store{db, JSON}, &Store{db, Proto}
	check(t, seed(ctx, old, 6))
	var report Report
	rewrites := must(store.prepare(ctx, must(db.Keys(ctx, "*").Result()), &report, io.Discard))
	deadline := time.Now().Add(100 * time.Hour).Truncate(time.Second)
	check(t, errors.Join(
		store.Put(ctx, "0", madeUp(50), time.Hour),
		old.Put(ctx, "1", madeUp(51), time.Hour),
		db.Del(ctx, "session:2", "session:3").Err(),
		db.HSet(ctx, "session:3", "a", "b").Err(),
		db.ExpireAt(ctx, "session:4", deadline).Err(),
		store.swap(ctx, rewrites, &report)))
	if report.Converted != 2 || report.Overtaken != 4 {
		t.Error(report)
	}
	for id, want := range map[string]*Session{"0": madeUp(50), "1": madeUp(51), "2": nil, "4": madeUp(4)} {
		if got, _ := store.Get(ctx, id); !reflect.DeepEqual(got, want) {
			t.Errorf("session %s is %+v, want %+v", id, got, want)
		}
	}
	if got := must(db.ExpireTime(ctx, "session:4").Result()); int64(got.Seconds()) != deadline.Unix() {
		t.Errorf("the renewed session expires at %v", got)
	}
}

func TestBackfillLeavesWhatItWouldDamage(t *testing.T) {
	db, ctx := startRedis(t), t.Context()
	kept := map[string]string{"session:newer": `{"user_id":1,"theme":"dark"}`, "session:cut": `{"user_id":`, "session:empty": "", "other:1": "{}"}
	check(t, errors.Join(db.MSet(ctx, kept).Err(), db.Set(ctx, "session:indented", "\n{}", 0).Err(), db.LPush(ctx, "session:queue", 1).Err()))
	var log strings.Builder
	if report := must((&Store{db, Proto}).Backfill(ctx, &log)); report.Refused != 3 || report.Converted != 1 || !strings.Contains(log.String(), "theme") {
		t.Errorf("%v\n%s", report, &log)
	}
	for key, want := range kept {
		if got := must(db.Get(ctx, key).Result()); got != want {
			t.Errorf("%s is now %q", key, got)
		}
	}
}

func request(ctx context.Context, method, url, body string) (string, error) {
	response, err := http.DefaultClient.Do(must(http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))))
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = errors.New(response.Status)
	}
	return string(text), errors.Join(err, response.Body.Close())
}

// Clients count up through an instance that writes JSON and one that writes Protobuf, while backfills run.
func TestServiceLosesNoUpdateDuringBackfill(t *testing.T) {
	const clients, updates = 8, 60
	db, ctx := startRedis(t), t.Context()
	check(t, seed(ctx, &Store{db, JSON}, clients))
	instances := []*httptest.Server{httptest.NewServer(service(&Store{db, JSON})), httptest.NewServer(service(&Store{db, Proto}))}
	defer instances[0].Close()
	defer instances[1].Close()
	var group sync.WaitGroup
	for id := range clients {
		group.Go(func() {
			want := madeUp(id)
			for n := range updates {
				url := instances[n%2].URL + "/sessions/" + strconv.Itoa(id)
				got, getErr := request(ctx, "GET", url, "")
				if getErr != nil || got != string(must(json.Marshal(want))) {
					t.Errorf("update %d of session %d: got %s, %v", n, id, got, getErr)
					return
				}
				want.UserID++
				if _, err := request(ctx, "PUT", url, string(must(json.Marshal(want)))); err != nil {
					t.Error(err)
				}
			}
		})
	}
	done := make(chan struct{})
	go func() { group.Wait(); close(done) }()
	for {
		must((&Store{db, Proto}).Backfill(ctx, io.Discard))
		select {
		case <-done:
			return
		default:
		}
	}
}
