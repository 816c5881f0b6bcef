package databricks

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"golang.org/x/oauth2"
)

// cli borrows the login that the Databricks CLI keeps. The driver's own
// browser login prints over the screen, and asks again on every run.
type cli struct {
	program     string
	flag, value string // which of its logins
}

func (c credential) program() string { return cmp.Or(c.cliPath, "databricks") }

// hasCLI takes a path that was set on trust, so that a wrong one gets an error of its own.
func (c credential) hasCLI() bool {
	_, err := exec.LookPath(c.program())
	return err == nil || c.cliPath != ""
}

func cliOf(s settings) cli {
	c := s.credential
	if c.profile != "" {
		return cli{program: c.program(), flag: "--profile", value: c.profile}
	}
	// The CLI files a login under the host as people write it.
	return cli{program: c.program(), flag: "--host", value: strings.TrimSuffix(s.host.url(), ":443")}
}

func (c cli) suggestion() string {
	return fmt.Sprintf("run databricks auth login %s %q", c.flag, c.value)
}

func (c cli) token(ctx context.Context) (*oauth2.Token, error) {
	program, err := exec.LookPath(c.program)
	if err != nil {
		return nil, sourceError("the login is the Databricks CLI's, and %q is not on the PATH or can't be run; "+
			"install it, or set DATABRICKS_CLI_PATH or DATABRICKS_TOKEN", c.program)
	}
	ctx, cancel := context.WithTimeout(ctx, loginTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "auth", "token", c.flag, c.value)
	// The CLI reads these too, and might then give another workspace's token.
	cmd.Env = append(cmd.Environ(), "DATABRICKS_HOST=", "DATABRICKS_CONFIG_PROFILE=", "DATABRICKS_WORKSPACE_ID=")
	cmd.WaitDelay = time.Second // a child of the CLI could hold its output open
	out, err := cmd.Output()
	// Its output is never quoted: it may hold a token that scrub hasn't met.
	var t oauth2.Token
	if err != nil || json.Unmarshal(out, &t) != nil || t.AccessToken == "" {
		return nil, sourceError("the Databricks CLI gave no token; %s, or set DATABRICKS_TOKEN", c.suggestion())
	}
	return &t, nil
}
