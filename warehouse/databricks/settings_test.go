package databricks

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"skewscope/model/answer"
)

// environment is a getenv of names, without their DATABRICKS_, and values.
func environment(pairs ...string) func(string) string {
	env := make(map[string]string)
	for i := 0; i < len(pairs); i += 2 {
		env["DATABRICKS_"+pairs[i]] = pairs[i+1]
	}
	return func(name string) string { return env[name] }
}

// home adds a home folder that holds a .databrickscfg.
func home(t *testing.T, config string, getenv func(string) string) func(string) string {
	t.Helper()
	dir := t.TempDir()
	if config != "" {
		if err := os.WriteFile(filepath.Join(dir, ".databrickscfg"), []byte(config), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return func(name string) string {
		if name == "HOME" {
			return dir
		}
		return getenv(name)
	}
}

const profiles = `; a comment
[DEFAULT]
host = https://default.example
token = secret#default
warehouse_id = d1

[prod]
host = prod.example
client_id = robot
client_secret = secret-prod
warehouse_id = p1

[prod.eu]
host = eu.example

[me]
host = me.example
auth_type = databricks-cli
http_path = /sql/protocolv1/o/1/cluster

[azure]
host = azure.example
auth_type = azure-cli
warehouse_id = a1
`

func TestResolve(t *testing.T) {
	const warehouses = " /sql/1.0/warehouses/"
	for _, test := range []struct {
		name   string
		flags  answer.Connection
		env    []string
		config string
		want   string
	}{
		{"the default profile", answer.Connection{}, nil, profiles, "default.example" + warehouses + "d1 pat secret#default"},
		{"default_profile", answer.Connection{}, nil, profiles + "[__settings__]\ndefault_profile = prod", "prod.example" + warehouses + "p1 oauth-m2m robotsecret-prod"},
		{"a profile from the environment", answer.Connection{}, []string{"CONFIG_PROFILE", "me"}, profiles, "me.example /sql/protocolv1/o/1/cluster databricks-cli "},
		{"a profile from the flag", answer.Connection{Profile: "prod"}, []string{"CONFIG_PROFILE", "me"}, profiles, "prod.example" + warehouses + "p1 oauth-m2m robotsecret-prod"},
		{"a warehouse alone leaves the file in use", answer.Connection{}, []string{"WAREHOUSE_ID", "e1"}, profiles, "default.example" + warehouses + "e1 pat secret#default"},
		{
			"the environment, with a broken file unread", answer.Connection{}, []string{"SERVER_HOSTNAME", "env.example", "HTTP_PATH", "sql/x/", "TOKEN", " t\n"}, "broken",
			"env.example /sql/x pat t",
		},
		{
			"flags beat the environment", answer.Connection{Host: "flag.example", WarehouseID: "f1"}, []string{"HTTP_PATH", "/sql/x", "TOKEN", "t"}, "",
			"flag.example" + warehouses + "f1 pat t",
		},
		{"the environment beats a profile", answer.Connection{Profile: "prod"}, []string{"TOKEN", "t", "WAREHOUSE_ID", "e1"}, profiles, "prod.example" + warehouses + "e1 pat t"},
		{"a secret kept out of the file", answer.Connection{Profile: "prod"}, []string{"CLIENT_SECRET", "s"}, profiles, "prod.example" + warehouses + "p1 oauth-m2m robots"},
		{"a client id kept out of the file", answer.Connection{Profile: "prod"}, []string{"CLIENT_ID", "r2"}, profiles, "prod.example" + warehouses + "p1 oauth-m2m r2secret-prod"},
		{"an auth type beats a profile's", answer.Connection{Profile: "azure"}, []string{"AUTH_TYPE", "databricks-cli"}, profiles, "azure.example" + warehouses + "a1 databricks-cli "},
		{
			"an auth type passes over another kind of secret", answer.Connection{Profile: "prod"}, []string{"AUTH_TYPE", "oauth-m2m", "TOKEN", "t"}, profiles,
			"prod.example" + warehouses + "p1 oauth-m2m robotsecret-prod",
		},
		{
			"an auth type picks one of two logins", answer.Connection{Profile: "prod"}, []string{"AUTH_TYPE", "pat", "TOKEN", "t", "CLIENT_SECRET", "s"}, profiles,
			"prod.example" + warehouses + "p1 pat ts",
		},
		{
			"--profile beats another host's environment", answer.Connection{Profile: "prod"},
			[]string{"HOST", "a.example", "TOKEN", "t", "WAREHOUSE_ID", "e1", "WORKSPACE_ID", "4", "AUTH_TYPE", "pat"}, profiles,
			"prod.example" + warehouses + "p1 oauth-m2m robotsecret-prod",
		},
		{
			"--host chooses between the environment and its profile", answer.Connection{Host: "prod.example"},
			[]string{"HOST", "a.example", "TOKEN", "t", "CONFIG_PROFILE", "prod"}, profiles,
			"prod.example" + warehouses + "p1 oauth-m2m robotsecret-prod",
		},
		{"the same host twice", answer.Connection{Profile: "prod"}, []string{"HOST", "https://PROD.example/"}, profiles, "prod.example" + warehouses + "p1 oauth-m2m robotsecret-prod"},
		{
			"a warehouse's own page", answer.Connection{Host: "https://a.example/sql/warehouses/12ab/connectionDetails?o=7"}, []string{"TOKEN", "t"}, "",
			"a.example?o=7" + warehouses + "12ab?o=7 pat t",
		},
		{"?o= on the path", answer.Connection{Host: "a.example:8443", HTTPPath: "/sql/x?o=9"}, []string{"TOKEN", "t"}, "", "a.example:8443?o=9 /sql/x?o=9 pat t"},
	} {
		t.Run(test.name, func(t *testing.T) {
			s, err := resolve(test.flags, home(t, test.config, environment(test.env...)))
			c := s.credential
			if c.kind == authToken {
				c.clientID = ""
			}
			if got := fmt.Sprint(s.workspace(), " ", s.httpPath, " ", c.kind, " ", c.token, c.clientID, c.clientSecret); err != nil || got != test.want {
				t.Errorf("got %q, %v\nwant %q", got, err, test.want)
			}
		})
	}
}

func TestResolveRefuses(t *testing.T) {
	t.Setenv("PATH", t.TempDir()) // no CLI to fall back on
	complete := answer.Connection{Host: "a.example", WarehouseID: "w"}
	for _, test := range []struct {
		name   string
		flags  answer.Connection
		env    []string
		config string
		want   []string
	}{
		{"nothing set up", answer.Connection{}, nil, "", []string{"DATABRICKS_HOST", "DATABRICKS_HTTP_PATH", "DATABRICKS_TOKEN", "Connection details", "Access tokens"}},
		{"the file's token for a host from a flag", complete, nil, profiles, []string{"DATABRICKS_TOKEN"}},
		{"the file's token for a host from the environment", answer.Connection{}, []string{"HOST", "a.example"}, profiles, []string{"DATABRICKS_TOKEN"}},
		{"the file's host for a token from the environment", answer.Connection{}, []string{"TOKEN", "secret-t"}, profiles, []string{"DATABRICKS_HOST"}},
		{"two flags with two hosts", answer.Connection{Profile: "prod", Host: "a.example"}, nil, profiles, []string{"--host is a.example", `"prod" is for prod.example`}},
		{"a host with a secret in it", answer.Connection{Profile: "prod", Host: "token:secret-t@a.example"}, nil, profiles, []string{"can't be read"}},
		{
			"two variables with two hosts", answer.Connection{}, []string{"HOST", "a.example", "TOKEN", "secret-t", "CONFIG_PROFILE", "prod"}, profiles,
			[]string{"DATABRICKS_HOST is a.example", `"prod", which is for prod.example`},
		},
		{
			"the environment's token for another host", complete, []string{"HOST", "env.example", "TOKEN", "secret-t"}, "",
			[]string{"DATABRICKS_TOKEN", "the environment are for env.example, so they are not used for a.example"},
		},
		{"an auth type with no secret", complete, []string{"AUTH_TYPE", "pat"}, "", []string{"the environment has no token"}},
		{"inheriting", answer.Connection{Profile: "prod.eu"}, nil, profiles, []string{"DATABRICKS_TOKEN", "DATABRICKS_HTTP_PATH"}},
		{"no such profile", answer.Connection{Profile: "dev"}, nil, profiles, []string{`no profile "dev"`, "azure, me, prod"}},
		{"no default profile", answer.Connection{}, nil, "[a]\nhost = a.example", []string{"no default profile; pass --profile with one of a"}},
		{"no file", answer.Connection{Profile: "dev"}, nil, "", []string{"can't read the Databricks profiles"}},
		{"a broken file", answer.Connection{}, nil, "[DEFAULT]\nsecret-t", []string{"not valid INI"}},
		{"another auth_type", answer.Connection{Profile: "azure"}, nil, profiles, []string{`auth_type "azure-cli"`}},
		{"two logins", complete, []string{"TOKEN", "secret-t", "CLIENT_SECRET", "secret-s"}, "", []string{"both a token and a client secret"}},
		{"half a service principal", complete, []string{"CLIENT_SECRET", "secret-s"}, "", []string{"half a service principal"}},
		{"a path that isn't one", answer.Connection{Host: "a.example", HTTPPath: "/sql/x;PWD=secret-t"}, []string{"TOKEN", "t"}, "", []string{"should look like"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, err := Connect(test.flags, home(t, test.config, environment(test.env...)), nil)
			for _, phrase := range test.want {
				if err == nil || !strings.Contains(err.Error(), phrase) || strings.Contains(err.Error(), "secret-") {
					t.Errorf("want %q, and no secret, in: %v", phrase, err)
				}
			}
		})
	}
}

// Each secret here spells the host that it is stored with.
func TestASecretGoesOnlyToItsOwnHost(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	const config = `[DEFAULT]
host = d.example
token = d.example
[token]
host = a.example
token = a.example
[principal]
host = a.example
client_id = robot
client_secret = a.example
[cli]
host = a.example
auth_type = databricks-cli
`
	hosts := []string{"", "a.example", "b.example"}
	names := []string{"", "token", "principal", "cli"}
	envs := [][]string{nil}
	for _, host := range hosts[1:] {
		envs = append(envs,
			[]string{"HOST", host}, []string{"HOST", host, "TOKEN", host}, []string{"SERVER_HOSTNAME", host, "CLIENT_ID", "robot", "CLIENT_SECRET", host})
	}
	var reached int
	try := func(flags answer.Connection, env []string) {
		s, err := resolve(flags, home(t, config, environment(env...)))
		if err != nil {
			return
		}
		reached++
		c := s.credential
		owners := []string{c.token, c.clientSecret, flags.Host}
		if flags.Profile != "" || c.profile != "" && c.profile != "DEFAULT" {
			owners = append(owners, "a.example")
		}
		if slices.ContainsFunc(owners, func(owner string) bool { return owner != "" && owner != s.host.name }) {
			t.Errorf("%+v with %q takes %+v to %s", flags, env, c, s.host.name)
		}
	}
	for _, env := range envs {
		for _, kind := range []authKind{"", authToken, authServicePrincipal, authCLI} {
			env := append([]string{"AUTH_TYPE", string(kind)}, env...)
			for _, host := range hosts {
				for _, name := range names {
					try(answer.Connection{Host: host, WarehouseID: "w", Profile: name}, env)
					try(answer.Connection{Host: host, WarehouseID: "w"}, append([]string{"CONFIG_PROFILE", name}, env...))
				}
			}
		}
	}
	if reached < 100 {
		t.Errorf("only %d ways reached a host", reached)
	}
}

func TestParseHost(t *testing.T) {
	for text, want := range map[string]string{
		"adb-1.2.azuredatabricks.net":                "https://adb-1.2.azuredatabricks.net:443",
		"https://A.example/\r\n":                     "https://a.example:443",
		"a.example:8443/explore/data?o=1#frag":       "https://a.example:8443",
		"http-gateway.example":                       "https://http-gateway.example:443",
		"http://localhost:8080":                      "http://localhost:8080",
		"http://127.0.0.1":                           "http://127.0.0.1:80",
		"http://[::1]:9":                             "http://[::1]:9",
		"http://a.example":                           "",
		"http://localhost.example":                   "",
		"http://127.0.0.1.example":                   "",
		"ftp://a.example":                            "",
		"a.example:99999":                            "",
		"token:secret-t@a.example:443/sql/x":         "",
		"jdbc:databricks://a.example;PWD=secret-t;":  "",
		"https://a.example:secret-t/sql/warehouses/": "",
	} {
		h, err := parseHost(text)
		if want == "" && (err == nil || strings.Contains(err.Error(), "secret-")) || want != "" && (err != nil || h.url() != want) {
			t.Errorf("parseHost(%q) = %s, %v; want %q", text, h.url(), err, want)
		}
	}
}
