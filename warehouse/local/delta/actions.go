package delta

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// action is one line of a commit, or one row of a checkpoint. Other kinds don't bear on reading.
type action struct {
	Add      *fileAction `json:"add"`
	Remove   *fileAction `json:"remove"`
	Sidecar  *fileAction `json:"sidecar"`
	Metadata *metadata   `json:"metaData"`
	Protocol *protocol   `json:"protocol"`
	Domain   *domain     `json:"domainMetadata"`
}

type fileAction struct {
	Path   string            `json:"path"`
	Size   int64             `json:"size"`
	Values map[string]string `json:"partitionValues"`
	Vector *descriptor       `json:"deletionVector"`

	Stats       string          `json:"stats"`
	ParsedStats json.RawMessage `json:"stats_parsed"`
}

type metadata struct {
	Format struct {
		Provider string `json:"provider"`
	} `json:"format"`
	Schema     string            `json:"schemaString"`
	Partitions []string          `json:"partitionColumns"`
	Properties map[string]string `json:"configuration"`
}

type domain struct {
	Name          string `json:"domain"`
	Configuration string `json:"configuration"`
	Removed       bool   `json:"removed"`
}

type protocol struct {
	Version  int      `json:"minReaderVersion"`
	Features []string `json:"readerFeatures"`
}

// supported are the reader features that are respected. Those for variants are met by leaving such columns out.
var supported = []string{
	"columnMapping", "deletionVectors", "timestampNtz", "v2Checkpoint", "vacuumProtocolCheck",
	"typeWidening", "typeWidening-preview",
	"variantType", "variantType-preview", "variantShredding", "variantShredding-preview",
	"geospatial", "geospatial-dev",
}

func (p *protocol) check() error {
	if p.Version < 1 || p.Version > 3 {
		return fmt.Errorf("it needs Delta reader version %d, and only 1 to 3 are supported; %s", p.Version, elsewhere)
	}
	for _, feature := range p.Features {
		if !slices.Contains(supported, feature) {
			return fmt.Errorf("it needs the Delta reader feature %q, which is not supported; %s", feature, elsewhere)
		}
	}
	return nil
}

// mapping is how a schema's fields are found in data files.
type mapping string

const (
	mappingNone   mapping = "none"
	mappingByName mapping = "name"
	mappingByID   mapping = "id"
)

// mapping honours the table's property only where the protocol allows column mapping.
func (p *protocol) mapping(m *metadata) (mapping, error) {
	allowed := p.Version == 2 || slices.Contains(p.Features, "columnMapping")
	if !allowed {
		return mappingNone, nil
	}
	mode := cmp.Or(mapping(strings.ToLower(m.Properties["delta.columnMapping.mode"])), mappingNone)
	if !slices.Contains([]mapping{mappingNone, mappingByName, mappingByID}, mode) {
		return "", fmt.Errorf("its column mapping mode %q is not supported; %s", mode, elsewhere)
	}
	return mode, nil
}
