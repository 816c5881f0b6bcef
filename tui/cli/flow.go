package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"skewscope/fixtures/flows"
	"skewscope/model/answer"
	"skewscope/model/say"
	"skewscope/warehouse/source"
)

// place is the flow that --flow names, in its file. It is the zero value without that flag.
func (f *sourceFlags) place() flows.Place {
	if f.Flow == "" {
		return flows.Place{}
	}
	return flows.Place{File: cmp.Or(source.WatchFile(f.spec()), f.Source, flows.DefaultFile), Name: string(f.Flow)}
}

// withFlow fills in, from the flow that --flow names, whatever the other flags leave open.
func (f *sourceFlags) withFlow(spec answer.Spec, r answer.Request) (answer.Spec, answer.Request, error) {
	switch {
	case f.Flow == "":
		return spec, r, nil
	case len(spec.Counts) > 0 || spec.Source != "" && source.WatchFile(spec) == "":
		return spec, r, errors.New("--flow gives the source; leave that out, or name the flow's watch file in its place")
	case !r.About().Batches:
		return spec, r, errors.New("a flow is a setting of Domo's tile; leave out --target")
	}
	place := f.place()
	all, err := flows.Load(place.File)
	if err != nil {
		return spec, r, err
	}
	i := slices.IndexFunc(all, func(flow flows.Flow) bool { return flow.Name == place.Name })
	if i < 0 {
		return spec, r, fmt.Errorf("%s has no flow %q; it has %s", place.File, place.Name, flowNames(all))
	}
	flow := all[i].Under(place.File, spec, r)
	return flow.Spec, flow.Request, nil
}

// refuseWatchFile keeps one from being read as a table.
func refuseWatchFile(spec answer.Spec) error {
	file := source.WatchFile(spec)
	if file == "" {
		return nil
	}
	all, err := flows.Load(file)
	if err != nil {
		return err
	}
	return fmt.Errorf("%s lists flows, and is no table; name one with --flow: %s", file, flowNames(all))
}

func flowNames(all []flows.Flow) string {
	var names []string
	for _, flow := range all {
		names = append(names, flow.Name)
	}
	return say.List(names)
}
