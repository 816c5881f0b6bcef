package delta

import (
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	anyScheme = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:/`)
	// fileScheme admits no host but this one.
	fileScheme = regexp.MustCompile(`^(?i)file:(//(localhost)?)?/`)
	// share is how Windows names another machine, and what is left of file://host/.
	share = regexp.MustCompile(`^[/\\]([/\\]|\?\?)`)
	drive = regexp.MustCompile(`^/[A-Za-z]:/`)
)

// locate turns a URI in the log into an absolute path on this machine. A relative one starts from base.
func locate(base, uri string) (string, error) {
	encoded := fileScheme.ReplaceAllString(uri, "/")
	path, err := url.PathUnescape(encoded)
	if err != nil { // some writers leave a lone % as it is
		path = encoded
	}
	if anyScheme.MatchString(encoded) || share.MatchString(path) {
		return "", fmt.Errorf("its log names %q, which is not on this machine; %s", withoutSecrets(uri), elsewhere)
	}
	if drive.MatchString(path) && filepath.IsAbs(path[1:]) {
		path = path[1:]
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path), nil
	}
	return filepath.Join(base, path), nil
}

// withoutSecrets drops the query, where a signed URL has its token.
func withoutSecrets(uri string) string {
	address, _, _ := strings.Cut(uri, "?")
	return address
}

// nameFrom gives a path from the root, or whole if it lies elsewhere, as a shallow clone's files do.
func nameFrom(root, path string) string {
	return filepath.ToSlash(strings.TrimPrefix(path, root+string(filepath.Separator)))
}
