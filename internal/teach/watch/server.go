package watch

import (
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

//go:embed assets
var assets embed.FS

// keptCourses is how many versions a browser may fall behind, as a hidden tab does, and still find its place.
const keptCourses = 32

// A Server serves on loopback, and only under a secret path, since any user of the machine can connect there.
type Server struct {
	server       http.Server
	host, secret string

	mutex   sync.Mutex
	news    news
	page    []byte         // of the latest version
	courses map[int]course // by version
}

// news is what the browser asks for, again and again.
type news struct {
	Version     int    `json:"version"` // counts the pages, so it is 0 until there is one
	Errors      string `json:"errors"`  // of an attempt since that page
	IsRecording bool   `json:"isRecording"`
}

// Serve starts a server on a free port.
func Serve() (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot serve the page: %w", err)
	}
	s := &Server{host: listener.Addr().String(), secret: rand.Text(), courses: map[int]course{}}
	wrapper, _ := fs.Sub(assets, "assets") // Sub fails only on a malformed name
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(wrapper))
	routes.HandleFunc("GET /news", s.serveNews)
	routes.HandleFunc("GET /page/{version}", s.servePage)
	s.server.Handler = s.guard(http.StripPrefix("/"+s.secret, routes))
	s.server.ReadHeaderTimeout = time.Minute
	go func() { _ = s.server.Serve(listener) }() // it ends at Close
	return s, nil
}

// URL is for the user to open.
func (s *Server) URL() string { return "http://" + s.host + "/" + s.secret + "/" }

// Close stops serving.
func (s *Server) Close() error { return s.server.Close() }

func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		secret, _, hasSlash := strings.Cut(strings.TrimPrefix(request.URL.Path, "/"), "/")
		knowsSecret := hasSlash && subtle.ConstantTimeCompare([]byte(secret), []byte(s.secret)) == 1
		if request.Host != s.host || !knowsSecret { // a web site can make its own name lead to loopback
			http.Error(w, "Open the whole URL that irrun has printed.", http.StatusForbidden)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("X-Frame-Options", "SAMEORIGIN")
		next.ServeHTTP(w, request)
	})
}

func (s *Server) serveNews(w http.ResponseWriter, _ *http.Request) {
	s.mutex.Lock()
	latest := s.news
	s.mutex.Unlock()
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(latest) // the browser may have gone
}

// servePage has only the latest version. Asked for a step of another, it redirects to the same place in the latest.
func (s *Server) servePage(w http.ResponseWriter, request *http.Request) {
	version, _ := strconv.Atoi(request.PathValue("version"))
	step, _ := strconv.Atoi(request.FormValue("step"))
	s.mutex.Lock()
	latest, page := s.news.Version, s.page
	old, isKept := s.courses[version]
	now := s.courses[latest]
	s.mutex.Unlock()
	switch {
	case page == nil:
		http.NotFound(w, request)
	case version == latest:
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(page) // the browser may have gone
	default:
		if isKept {
			step = now.find(old, max(step, 0))
		}
		// The query is for a further redirect, should a newer version come first.
		target := fmt.Sprintf("/%s/page/%d?step=%d#step=%[3]d", s.secret, latest, step)
		http.Redirect(w, request, target, http.StatusSeeOther)
	}
}

func (s *Server) announceRecording() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.news.IsRecording = true
}

func (s *Server) show(made Attempt) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.news.IsRecording, s.news.Errors = false, made.Errors
	if made.Run != nil {
		s.news.Version++
		s.page, s.courses[s.news.Version] = made.Page, courseOf(made.Run)
		delete(s.courses, s.news.Version-keptCourses)
	}
}
