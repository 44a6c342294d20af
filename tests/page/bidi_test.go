package page

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// fields is a JSON object.
type fields = map[string]any

// A bidiClient speaks WebDriver BiDi (https://www.w3.org/TR/webdriver-bidi/), one command at a time.
// It passes on the events that it reads while it waits for an answer.
type bidiClient struct {
	socket    *websocket.Conn
	listeners sync.Map // of func(bidiMessage), by browsing context

	turn   sync.Mutex
	lastID int
}

// A bidiMessage is the answer to a command, or an event. Of an event, it has what the tests need.
type bidiMessage struct {
	ID             int
	Result         json.RawMessage
	Error, Message string

	Method string
	Params struct {
		Context string
		Request struct{ URL string }
		Source  struct{ Context string }
		Text    string
	}
}

// call sends a command, and decodes its result into result unless that is nil.
func (c *bidiClient) call(method string, params fields, result any) error {
	c.turn.Lock()
	defer c.turn.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), browserTimeout)
	defer cancel()
	c.lastID++
	if err := wsjson.Write(ctx, c.socket, fields{"id": c.lastID, "method": method, "params": params}); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	for {
		var message bidiMessage
		err := wsjson.Read(ctx, c.socket, &message)
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", method, err)
		case message.Error != "":
			return fmt.Errorf("%s: %s: %s", method, message.Error, message.Message)
		case message.ID != c.lastID:
			c.dispatch(message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(message.Result, result)
		}
	}
}

func (c *bidiClient) dispatch(event bidiMessage) {
	if listen, ok := c.listeners.Load(cmp.Or(event.Params.Context, event.Params.Source.Context)); ok {
		listen.(func(bidiMessage))(event)
	}
}

// plainValue turns one of the protocol's remote values, in which every part is tagged with its type, into plain JSON.
func plainValue(remote any) any {
	tagged := remote.(fields)
	parts, _ := tagged["value"].([]any)
	switch tagged["type"] {
	case "array":
		array := make([]any, len(parts))
		for i, element := range parts {
			array[i] = plainValue(element)
		}
		return array
	case "object":
		object := fields{}
		for _, part := range parts {
			entry := part.([]any)
			object[entry[0].(string)] = plainValue(entry[1])
		}
		return object
	case "number":
		if tagged["value"] == "-0" {
			return 0
		}
	}
	return tagged["value"]
}
