package watch

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/teach/trace"
)

func serve(t *testing.T) *Server {
	t.Helper()
	s, err := Serve()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// attemptThrough has a step for each of some lines of IR.
func attemptThrough(lines ...string) Attempt {
	run := new(trace.Trace)
	for i, text := range lines {
		run.IR = append(run.IR, trace.IRLine{Text: text})
		run.Places = append(run.Places, trace.Place{File: trace.None, IR: i})
		run.Steps, run.LineStarts = append(run.Steps, i), append(run.LineStarts, i)
	}
	return Attempt{Run: run, Page: []byte("page of " + strings.Join(lines, ""))}
}

// get asks the server for a path, under a name for its host.
func get(t *testing.T, s *Server, host, path string) (*http.Response, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+s.host+path, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response, string(body)
}

func TestOnlyThePrintedURLIsServed(t *testing.T) {
	s := serve(t)
	s.show(attemptThrough("a"))
	if !strings.HasPrefix(s.URL(), "http://127.0.0.1:") || s.secret == serve(t).secret {
		t.Errorf("the URL is %s", s.URL())
	}
	otherName := strings.Replace(s.host, "127.0.0.1", "localhost", 1)
	for _, path := range []string{"/", "/watch.js", "/news", "/page/1"} {
		for _, test := range []struct {
			host, prefix string
			want         int
		}{
			{s.host, "/" + s.secret, http.StatusOK},
			{otherName, "/" + s.secret, http.StatusForbidden},
			{s.host, "", http.StatusForbidden},
			{s.host, "/" + s.secret[1:], http.StatusForbidden},
			{s.host, "/" + s.secret + "A", http.StatusForbidden},
		} {
			response, body := get(t, s, test.host, test.prefix+path)
			if response.StatusCode != test.want || strings.Contains(body, s.secret) {
				t.Errorf("%s%s%s gives %s and %q", test.host, test.prefix, path, response.Status, body)
			}
		}
	}
}

func TestOldVersionsLeadToTheLatest(t *testing.T) {
	s := serve(t)
	s.show(attemptThrough("a", "b", "c"))
	s.show(attemptThrough("x", "a", "b", "c"))
	s.show(attemptThrough("x", "y", "a", "b", "c"))
	s.show(Attempt{Errors: "no"})
	for path, want := range map[string]string{
		"1?step=1": "step=3", "2?step=1": "step=1", "0?step=1": "step=1", "1?step=99": "step=4", "1?step=-1": "step=0",
	} {
		response, body := get(t, s, s.host, "/"+s.secret+"/page/"+path)
		if got := response.Request.URL.Fragment; got != want || body != "page of xyabc" {
			t.Errorf("%s leads to %q at %s, want %s", path, body, got, want)
		}
	}
}
