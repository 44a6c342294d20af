package page

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"

	"github.com/irrun/irrun/internal/support/testtool"
)

// firefoxPreferences turn off name lookups, and send all that is not for this machine to a proxy, with no way round.
const firefoxPreferences = `
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "%[1]s");
user_pref("network.proxy.http_port", %[2]d);
user_pref("network.proxy.ssl", "%[1]s");
user_pref("network.proxy.ssl_port", %[2]d);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.proxy.failover_direct", false);
user_pref("ui.prefersReducedMotion", 1);
user_pref("general.smoothScroll", false);
`

func startFirefox(t *testing.T) tabOpener {
	t.Helper()
	program := "firefox-esr" // as Debian names it
	if _, err := exec.LookPath(program); err != nil {
		program = testtool.Need(t, "firefox")
	}
	profile := writeFirefoxProfile(t)
	firefox := exec.CommandContext(t.Context(), program,
		"--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0")
	firefox.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	firefox.Cancel, firefox.WaitDelay = nil, browserTimeout // it is asked to quit, so that its children go too
	must(t, firefox.Start())
	t.Cleanup(func() { _ = firefox.Wait() })

	socket, _, err := websocket.Dial(t.Context(), awaitBiDiServer(t, profile), nil)
	must(t, err)
	socket.SetReadLimit(-1)
	client := &bidiClient{socket: socket}
	t.Cleanup(func() {
		_ = client.call("browser.close", fields{}, nil)
		_ = socket.CloseNow()
	})
	must(t, client.call("session.new", fields{"capabilities": fields{}}, nil))
	return func(p *tab) driver { return openFirefoxTab(client, p) }
}

// writeFirefoxProfile returns the folder of a profile whose proxy refuses everything.
func writeFirefoxProfile(t *testing.T) string {
	t.Helper()
	proxy := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(proxy.Close)
	address := proxy.Listener.Addr().(*net.TCPAddr)
	profile := t.TempDir()
	preferences := fmt.Appendf(nil, firefoxPreferences, address.IP, address.Port)
	must(t, os.WriteFile(filepath.Join(profile, "user.js"), preferences, 0o600))
	return profile
}

// awaitBiDiServer returns the URL at which Firefox listens, which it writes into its profile.
func awaitBiDiServer(t *testing.T, profile string) string {
	t.Helper()
	var server struct {
		Host string `json:"ws_host"`
		Port int    `json:"ws_port"`
	}
	eventually(t, func() error {
		text, err := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json"))
		return cmp.Or(err, json.Unmarshal(text, &server))
	})
	return fmt.Sprintf("ws://%s:%d/session", server.Host, server.Port)
}

// A firefoxTab is driven by WebDriver BiDi.
type firefoxTab struct {
	client  *bidiClient
	context string
}

func openFirefoxTab(client *bidiClient, p *tab) driver {
	p.Helper()
	var created struct{ UserContext, Context string }
	p.check(client.call("browser.createUserContext", fields{}, &created))
	user := created.UserContext
	p.Cleanup(func() {
		p.check(client.call("browser.removeUserContext", fields{"userContext": user}, nil))
		client.listeners.Delete(created.Context)
	})
	downloads := fields{"type": "allowed", "destinationFolder": p.downloads}
	p.check(client.call("browser.setDownloadBehavior",
		fields{"downloadBehavior": downloads, "userContexts": []string{user}}, nil))
	p.check(client.call("browsingContext.create", fields{"type": "tab", "userContext": user}, &created))

	client.listeners.Store(created.Context, p.watchFirefox)
	events := []string{"log.entryAdded", "network.beforeRequestSent"}
	p.check(client.call("session.subscribe", fields{"events": events, "contexts": []string{created.Context}}, nil))
	return firefoxTab{client, created.Context}
}

func (p *tab) watchFirefox(event bidiMessage) {
	if event.Method == "log.entryAdded" {
		p.Errorf("console: %s", event.Params.Text)
	} else {
		p.requested(event.Params.Request.URL)
	}
}

func (f firefoxTab) do(method string, params fields) error {
	params["context"] = f.context
	return f.client.call(method, params, nil)
}

func (f firefoxTab) navigate(address string) error {
	return f.do("browsingContext.navigate", fields{"url": address, "wait": "complete"})
}

func (f firefoxTab) reload() error { return f.do("browsingContext.reload", fields{"wait": "complete"}) }

func (f firefoxTab) resize(width, height int) error {
	return f.do("browsingContext.setViewport", fields{"viewport": fields{"width": width, "height": height}})
}

func (f firefoxTab) evaluate(expression string) ([]byte, error) {
	var outcome struct {
		Result           any
		ExceptionDetails struct{ Text string }
	}
	params := fields{"expression": expression, "target": fields{"context": f.context}, "awaitPromise": true}
	if err := f.client.call("script.evaluate", params, &outcome); err != nil {
		return nil, err
	}
	if outcome.Result == nil {
		return nil, errors.New(outcome.ExceptionDetails.Text)
	}
	return json.Marshal(plainValue(outcome.Result))
}

// webDriverKeys has WebDriver's codes for the keys that are not characters.
var webDriverKeys = map[string]string{
	kb.Backspace: "\ue003", kb.Tab: "\ue004", kb.Enter: "\ue006", kb.Escape: "\ue00c",
	kb.PageUp: "\ue00e", kb.PageDown: "\ue00f", kb.End: "\ue010", kb.Home: "\ue011",
	kb.ArrowLeft: "\ue012", kb.ArrowUp: "\ue013", kb.ArrowRight: "\ue014", kb.ArrowDown: "\ue015",
}

func (f firefoxTab) press(keys string) error {
	var actions []fields
	for _, key := range keys {
		value := cmp.Or(webDriverKeys[string(key)], string(key))
		actions = append(actions, fields{"type": "keyDown", "value": value}, fields{"type": "keyUp", "value": value})
	}
	return f.perform("key", actions...)
}

func pointerMove(x, y float64) fields { return fields{"type": "pointerMove", "x": x, "y": y} }

func (f firefoxTab) moveMouse(x, y float64) error { return f.perform("pointer", pointerMove(x, y)) }

func (f firefoxTab) click(x, y float64) error {
	down, up := fields{"type": "pointerDown", "button": 0}, fields{"type": "pointerUp", "button": 0}
	return f.perform("pointer", pointerMove(x, y), down, up)
}

func (f firefoxTab) perform(device string, actions ...fields) error {
	return f.do("input.performActions", fields{"actions": []fields{{"type": device, "id": device, "actions": actions}}})
}
