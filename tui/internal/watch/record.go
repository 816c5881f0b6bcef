package watch

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"skewscope/fixtures"
)

// Recorded says what became of a flow that was written to a file.
type Recorded struct {
	Name string
	Was  *Flow // nil if it was added
}

// Record adds a flow to a file, or updates the one of the same source and query. The file keeps its comments and order.
func Record(path string, flow Flow) (Recorded, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Recorded{}, err
	}
	d, err := parse(data)
	if err != nil {
		return Recorded{}, fmt.Errorf("%s was left as it was: %w", path, err)
	}
	place, err := d.placeOf(flow)
	if err != nil {
		return Recorded{}, fmt.Errorf("%s was left as it was: %w", path, err)
	}
	var out bytes.Buffer
	if d.root.IsZero() && len(data) > 0 { // comments alone make no nodes
		out.Write(append(bytes.TrimRight(data, "\r\n"), '\n'))
	}
	recorded := d.put(place, flow)
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(&d.root), encoder.Close()); err != nil {
		return Recorded{}, err
	}
	if _, err := parse(out.Bytes()); err != nil { // as when an anchor that others use was replaced
		return Recorded{}, fmt.Errorf("%s was left as it was, since it would not open again; edit %s there by hand", path, recorded.Name)
	}
	return recorded, fixtures.WriteWhole(path, out.Bytes(), 0o644)
}

// placeOf finds the flow to update, or returns -1. Where several read the same rows, the key decides.
func (d *document) placeOf(flow Flow) (int, error) {
	var places []int
	for i, f := range d.flows {
		if filepath.Clean(f.Source) == filepath.Clean(flow.Source) && f.Query == flow.Query {
			places = append(places, i)
		}
	}
	if len(places) > 1 {
		places = slices.DeleteFunc(places, func(i int) bool { return d.flows[i].Key != flow.Key })
	}
	switch len(places) {
	case 0:
		return -1, nil
	case 1:
		return places[0], nil
	}
	return 0, fmt.Errorf("%s and %s both have this source and key; edit the right one by hand", d.flows[places[0]].Name, d.flows[places[1]].Name)
}

func (d *document) put(place int, flow Flow) Recorded {
	if place >= 0 {
		old := d.flows[place]
		flow.Name = old.Name
		flow.Source = old.Source
		flow.Clock = cmp.Or(flow.Clock, old.Clock)
		flow.Profile = cmp.Or(flow.Profile, old.Profile)
		update(d.list.Content[place], &old, &flow)
		return Recorded{Name: flow.Name, Was: &old}
	}
	flow.Name = d.freeName(flow.Name)
	node := &yaml.Node{Kind: yaml.MappingNode}
	update(node, &Flow{}, &flow)
	list := d.blockList()
	node.HeadComment = list.LineComment // which a block has no line for
	list.LineComment = ""
	list.Content = append(list.Content, node)
	return Recorded{Name: flow.Name}
}

func (d *document) freeName(name string) string {
	free := name
	for n := 2; slices.ContainsFunc(d.flows, func(f Flow) bool { return f.Name == free }); n++ {
		free = fmt.Sprintf("%s_%d", name, n)
	}
	return free
}

// blockList is the list of flows, made if there is none.
func (d *document) blockList() *yaml.Node {
	if d.root.IsZero() {
		d.root = yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{}}}
	}
	if d.list == nil {
		d.list = &yaml.Node{}
		reshape(d.root.Content[0], yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{scalar("flows"), d.list}})
	}
	if len(d.list.Content) == 0 {
		reshape(d.list, yaml.Node{Kind: yaml.SequenceNode})
	}
	return d.list
}

// update rewrites only the fields whose values differ, so that the rest keep their spelling.
func update(mapping *yaml.Node, old, flow *Flow) {
	oldFields := old.fields()
	for i, f := range flow.fields() {
		values := f.get()
		if slices.Equal(values, oldFields[i].get()) {
			continue
		}
		at := 0
		for at < len(mapping.Content) && mapping.Content[at].Value != f.name {
			at += 2
		}
		switch {
		case at == len(mapping.Content):
			mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: f.name}, valueNode(values))
		case len(values) == 0:
			remove(mapping, at)
		default:
			reshape(mapping.Content[at+1], *valueNode(values))
		}
	}
}

// remove takes out a field, and keeps its comments above the flow.
func remove(mapping *yaml.Node, at int) {
	comments := []string{mapping.HeadComment}
	for _, node := range mapping.Content[at : at+2] {
		comments = append(comments, node.HeadComment, node.LineComment, node.FootComment)
	}
	mapping.HeadComment = strings.Join(slices.DeleteFunc(comments, func(c string) bool { return c == "" }), "\n")
	mapping.Content = slices.Delete(mapping.Content, at, at+2)
}

// reshape gives a node another value, and keeps its comments. It drops any anchor, since other flows must not change with it.
func reshape(node *yaml.Node, value yaml.Node) {
	value.HeadComment = node.HeadComment
	value.LineComment = node.LineComment
	value.FootComment = node.FootComment
	*node = value
}

func valueNode(values []string) *yaml.Node {
	if len(values) == 1 {
		return scalar(values[0])
	}
	list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, value := range values {
		list.Content = append(list.Content, scalar(value))
	}
	return list
}

// scalar leaves quoting to the encoder, except that empty text must not look like no value.
func scalar(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	if text == "" {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}
