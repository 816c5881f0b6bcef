package databricks

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/ini.v1"

	"skewscope/model/say"
)

func configPath(getenv func(string) string) string {
	path := cmp.Or(getenv("DATABRICKS_CONFIG_FILE"), "~/.databrickscfg")
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home := cmp.Or(getenv("HOME"), getenv("USERPROFILE")); home != "" {
			return filepath.Join(home, rest)
		}
	}
	return path
}

// readProfile reads the named profile, or else the default one, which need not exist.
func readProfile(path, name string) (layer, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && name == "" {
		return layer{}, nil
	} else if err != nil {
		return layer{}, fmt.Errorf("can't read the Databricks profiles (%w); run databricks auth login, or set DATABRICKS_CONFIG_FILE", err)
	}
	file, err := ini.LoadSources(ini.LoadOptions{SpaceBeforeInlineComment: true}, text)
	if err != nil { // its message quotes the line, which may be a secret
		return layer{}, fmt.Errorf("%s is not valid INI; make each line a [profile] or a key = value", path)
	}
	// A plain lookup would let [a.b] inherit the keys of [a].
	profiles := make(map[string]map[string]string)
	for _, section := range file.Sections() {
		if keys := section.KeysHash(); len(keys) > 0 {
			profiles[section.Name()] = keys
		}
	}
	const own = "__settings__"
	name = cmp.Or(name, profiles[own]["default_profile"])
	delete(profiles, own)
	keys, found := profiles[cmp.Or(name, ini.DefaultSection)]
	switch names := say.List(slices.Sorted(maps.Keys(profiles))); {
	case found:
	case len(profiles) > 0 && name == "":
		return layer{}, fmt.Errorf("%s has no default profile; pass --profile with one of %s", path, names)
	case len(profiles) > 0:
		return layer{}, fmt.Errorf("%s has no profile %q; pass --profile with one of %s", path, name, names)
	case name != "":
		return layer{}, fmt.Errorf("%s has no profiles; run databricks auth login --profile %q", path, name)
	}
	name = cmp.Or(name, ini.DefaultSection)
	return layer{
		host: keys["host"], httpPath: keys["http_path"], warehouseID: keys["warehouse_id"],
		workspaceID: workspaceID(keys["workspace_id"]), accountID: keys["account_id"],
		credential: credential{
			kind: authKind(keys["auth_type"]), token: keys["token"], clientID: keys["client_id"], clientSecret: keys["client_secret"],
			scopes:  strings.Fields(strings.ReplaceAll(keys["scopes"], ",", " ")),
			profile: name, cliPath: keys["databricks_cli_path"], origin: fmt.Sprintf("profile %q", name),
		},
	}, nil
}
