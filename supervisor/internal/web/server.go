package web

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/netutil"
)

const (
	maxConnections = 32
	maxHeaderBytes = 16 << 10
	clientPatience = 5 * time.Second
	// A state comes at least once a second while the tick runs.
	stuckAfterS = 2
	// Only the check command uses this route. It is not part of the API.
	snapshotPath = "internal/survey"

	pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)

//go:embed assets
var assets embed.FS

// Serve answers on a listener until stop closes.
func Serve(listener net.Listener, board *Board, errorLog *log.Logger, stop <-chan struct{}) {
	address, isTCP := listener.Addr().(*net.TCPAddr)
	server := http.Server{
		Handler: newHandler(board, isTCP && address.IP.IsLoopback()), ErrorLog: errorLog, MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout: clientPatience, WriteTimeout: clientPatience, IdleTimeout: clientPatience,
	}
	board.served.Store(true)
	defer board.served.Store(false)
	go func() {
		<-stop
		server.Close()
	}()
	if err := server.Serve(netutil.LimitListener(listener, maxConnections)); !errors.Is(err, http.ErrServerClosed) {
		errorLog.Print(err)
	}
}

type handler struct {
	board *Board

	mu     sync.Mutex // one map is drawn at a time
	mapped Map
}

func newHandler(board *Board, localOnly bool) http.Handler {
	h, routes := &handler{board: board}, http.NewServeMux()
	page, _ := fs.Sub(assets, "assets") // the name is valid
	for _, pattern := range []string{"{$}", "style.css", "figures.js", "side.js", "live.js", "icon.svg"} {
		routes.Handle("GET /"+pattern, http.FileServerFS(page))
	}
	routes.HandleFunc("GET /shared.js", serveSharedScript)
	routes.Handle("GET /api/state", h.withState(h.serveState))
	routes.Handle("GET /api/map", h.withState(h.serveMap))
	routes.Handle("GET /healthz", h.withState(serveHealth))
	routes.HandleFunc("GET /"+snapshotPath, board.serveSnapshot)
	routes.Handle("GET /metrics", metricsHandler(board))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", pagePolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		if localOnly && !isLocal(r.Host) {
			http.Error(w, "this page answers only as localhost or a loopback address; see web.listen", http.StatusMisdirectedRequest)
			return
		}
		routes.ServeHTTP(w, r)
	})
}

func serveSharedScript(w http.ResponseWriter, r *http.Request) {
	http.ServeContent(w, r, "shared.js", time.Time{}, strings.NewReader(sharedScript()))
}

// isLocal checks the Host header, against DNS rebinding.
func isLocal(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return strings.EqualFold(name, "localhost") || net.ParseIP(name).IsLoopback()
}

func (h *handler) withState(serve func(http.ResponseWriter, *posting)) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if latest, posted := h.board.read(); posted {
			serve(w, &latest)
		} else {
			http.Error(w, "the supervisor has not ticked yet", http.StatusServiceUnavailable)
		}
	}
}

func (h *handler) serveState(w http.ResponseWriter, latest *posting) {
	h.board.asked.Store(true)
	writeJSON(w, latest.State)
}

func (h *handler) serveMap(w http.ResponseWriter, latest *posting) { writeJSON(w, h.mapOf(latest)) }

func (h *handler) mapOf(latest *posting) Map {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.mapped.ChartID != latest.ChartID {
		h.mapped = liveMap(latest.airspace)
		h.mapped.ChartID = latest.ChartID
	}
	return h.mapped
}

func (b *Board) serveSnapshot(w http.ResponseWriter, _ *http.Request) {
	encode := b.snapshot.Load()
	if encode == nil {
		http.Error(w, "there is no survey yet", http.StatusServiceUnavailable)
		return
	}
	data, err := (*encode)()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = w.Write(data) // fails only if the client has gone
}

func serveHealth(w http.ResponseWriter, latest *posting) {
	if err := latest.Health(); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

// Health returns an error if ticks or telemetry have stopped.
func (s *State) Health() error {
	switch a := &s.Aircraft; {
	case s.AgeS > stuckAfterS:
		return fmt.Errorf("the supervisor has not ticked for %.0f s", s.AgeS)
	case !a.HeartbeatAgeS.Known():
		return fmt.Errorf("no autopilot heard in %.0f s", s.T)
	case !a.Fresh:
		return fmt.Errorf("telemetry is stale: %s", s.Reason)
	}
	return nil
}

func writeJSON(w http.ResponseWriter, document any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(document) // fails only if the client has gone
}
