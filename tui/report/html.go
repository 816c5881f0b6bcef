package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"

	"skewscope/model/say"
)

var (
	//go:embed assets/*.html
	templateFiles embed.FS
	//go:embed assets/page.css
	pageStyle string
	//go:embed assets/page.js
	pageScript string
)

// page is a document as one file that fetches nothing. Its script only chooses among figures that were worked out here.
type page struct {
	*document
	Policy string
	Style  template.CSS
	Script template.JS
}

func (d *document) writeHTML(out io.Writer) error {
	funcs := template.FuncMap{"trials": trialsOf, "safe": say.Safe, "sql": sqlBlock, "config": configBlock, "besides": besides}
	templates, err := template.New("").Funcs(funcs).ParseFS(templateFiles, "assets/*.html")
	if err != nil {
		return fmt.Errorf("reading the page's templates: %w", err)
	}
	// The whole page goes through SafeLines, so the policy must name what comes out of it.
	p := page{document: d, Style: template.CSS(say.SafeLines(pageStyle)), Script: template.JS(say.SafeLines(pageScript))}
	p.Policy = fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src %s; script-src %s",
		digest(string(p.Style)), digest(string(p.Script)))
	var text strings.Builder
	if err := templates.ExecuteTemplate(&text, "page.html", p); err != nil {
		return fmt.Errorf("writing the page: %w", err)
	}
	_, err = io.WriteString(out, say.SafeLines(text.String()))
	return err
}

// digest names some inline text in a content security policy.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// Long reports whether a table would push the rest of a page out of sight.
func (t *table) Long() bool { return len(t.Rows) > 24 && !t.Linked() }

// Linked reports whether a table's rows lead to sections of their own, as the flows do.
func (t *table) Linked() bool { return len(t.Rows) > 0 && t.Rows[0].Anchor != "" }
