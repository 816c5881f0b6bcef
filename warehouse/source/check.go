package source

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"skewscope/fixtures/flows"
	"skewscope/model/answer"
)

// Check judges flows, the most urgent first. One's failure makes it unknown, and the rest go on; only cancelling is an error.
// Flows that read the same rows share a scan. Begin hears of each group of them, with its source once that is open.
func (o *Opener) Check(ctx context.Context, all []flows.Flow, begin func([]flows.Flow), opened func(*Source)) (flows.Results, error) {
	var results flows.Results
	for _, group := range grouped(all) {
		begin(group)
		checked := o.checkGroup(ctx, group, opened)
		o.findInstead(ctx, checked, opened)
		results = append(results, checked...)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	results.Sort()
	return results, nil
}

// isFlow reports whether a spec is a flow's. Those share one set of flags, and read too little of a table for the scan to be offered.
func isFlow(spec answer.Spec) bool { return spec.Folder != "" }

// scanGroup is flows that read the same rows, and mean the same by each other's names.
type scanGroup struct {
	place       int
	definitions map[string]string // by each name in use, in lower case; empty for a column of the table
}

func (g scanGroup) admits(flow flows.Flow) bool {
	return !slices.ContainsFunc(flow.Uses(), func(name string) bool {
		definition, inUse := g.definitions[strings.ToLower(name)]
		return inUse && definition != flow.Definition(name)
	})
}

// grouped puts each flow with the first that it can share a scan with.
func grouped(all []flows.Flow) (groups [][]flows.Flow) {
	byRows := make(map[string][]scanGroup)
	for _, flow := range all {
		rows := fmt.Sprintf("%#v %t", rowsOf(flow), flow.Request.TableSize > 0) // since that takes one more count
		i := slices.IndexFunc(byRows[rows], func(g scanGroup) bool { return g.admits(flow) })
		if i < 0 {
			i = len(byRows[rows])
			byRows[rows] = append(byRows[rows], scanGroup{place: len(groups), definitions: make(map[string]string)})
			groups = append(groups, nil)
		}
		g := byRows[rows][i]
		for _, name := range flow.Uses() {
			g.definitions[strings.ToLower(name)] = flow.Definition(name)
		}
		groups[g.place] = append(groups[g.place], flow)
	}
	return groups
}

// rowsOf leaves out a flow's expressions, so that one that is wrong fails its own flow only.
func rowsOf(f flows.Flow) answer.Spec {
	f.Spec.Derive = nil
	return f.Spec
}

func (o *Opener) checkGroup(ctx context.Context, group []flows.Flow, opened func(*Source)) (results flows.Results) {
	src, err := o.Open(ctx, rowsOf(group[0]))
	if err != nil {
		for _, flow := range group {
			results = append(results, flows.Failed(flow, err))
		}
		return results
	}
	defer src.Close()
	src.keepKeys(group)
	opened(src)
	for _, flow := range group {
		results = append(results, src.checkFlow(ctx, flow))
	}
	return results
}

// keepKeys leaves only the flows' keys to be counted.
func (s *Source) keepKeys(group []flows.Flow) {
	e := s.Evidence()
	if !e.Live {
		return
	}
	var keys []string
	for _, flow := range group {
		if c := e.Profile.Column(flow.Request.Key()); c != nil {
			keys = append(keys, c.Name)
		}
	}
	_ = s.Pick(keys) // each was just found
}

func (s *Source) checkFlow(ctx context.Context, flow flows.Flow) flows.Result {
	for _, column := range flow.Uses() {
		if err := s.define(ctx, flow.Definition(column), flow.Request); err != nil {
			return flows.Failed(flow, err)
		}
	}
	a, err := s.Answer(ctx, flow.Asks())
	if err != nil {
		return flows.Failed(flow, err)
	}
	return s.accuse(ctx, flow, a)
}

// define measures a computed column, unless the source has it already.
func (s *Source) define(ctx context.Context, definition string, r answer.Request) error {
	if definition == "" {
		return nil
	}
	e := s.Evidence()
	name, expr, _ := strings.Cut(definition, "=")
	if has := e.Profile.Key(strings.TrimSpace(name)); has != nil && has.Expr != "" && (e.Live || has.Expr == expr) {
		return nil
	}
	if err := s.announce(s.CostOfDeriving(r, definition)); err != nil {
		return err
	}
	_, err := s.Derive(ctx, definition)
	return err
}
