package main

import (
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/serc/serc"
)

const (
	sessionTTL = 30 * time.Minute
	maxBody    = 1 << 20
)

// service speaks JSON to its clients, whatever the store holds.
func service(store *Store) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /sessions/{id}", func(w http.ResponseWriter, r *http.Request) {
		var body []byte
		session, err := store.Get(r.Context(), r.PathValue("id"))
		if err == nil {
			body, err = session.AppendJSON(nil)
		}
		switch {
		case errors.Is(err, redis.Nil):
			http.NotFound(w, r)
		case err != nil:
			http.Error(w, err.Error(), http.StatusInternalServerError)
		default:
			w.Header().Set("Content-Type", "application/json")
			_, _ = w.Write(body) // the client has gone
		}
	})
	mux.HandleFunc("PUT /sessions/{id}", func(w http.ResponseWriter, r *http.Request) {
		var session Session
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
		if err == nil {
			err = session.DecodeJSON(body, serc.Strict)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		} else if err := store.Put(r.Context(), r.PathValue("id"), &session, sessionTTL); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
	return mux
}
