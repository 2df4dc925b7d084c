package config

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the keys in docs/config.md")

const (
	manualPath = "../docs/config.md"
	keysMarker = "<!-- The rest is written from the tags on Config, by: go test ./config -run Manual -update -->\n"
)

func TestTheManualListsEveryKeyAsItsTagsDefineIt(t *testing.T) {
	page, err := os.ReadFile(manualPath)
	require.NoError(t, err)
	prose, listed, found := strings.Cut(string(page), keysMarker)
	require.True(t, found, "%s lacks the line %s", manualPath, keysMarker)

	want := keyTables()
	for _, k := range rootKey().leaves() {
		require.Contains(t, want, "\n| `"+k.path+"` ")
	}
	if *update {
		require.NoError(t, os.WriteFile(manualPath, []byte(prose+keysMarker+want), 0o644))
		return
	}
	require.Equal(t, want, listed, "%s is stale: run go test ./config -run Manual -update", manualPath)
}

// keyTables has one table for the keys at the top level, one for each section, and one for the keys
// of a zone file, which several lists share.
func keyTables() string {
	const header = "| Key | Default | Range | Meaning |\n| --- | --- | --- | --- |\n"
	var top, sections string
	for _, k := range rootKey().keys() {
		if k.isSection() {
			sections += fmt.Sprintf("\n## `%s`\n\n%s\n\n%s%s", k.path, k.Tag.Get("doc"), header, keyRows(k))
		} else {
			top += keyRows(k)
		}
	}
	zoneFile := key{path: "[]"}
	zoneFile.Type = reflect.TypeFor[ZoneFile]()
	return "\n## Top level\n\n" + header + top + sections +
		"\n## Zone files\n\nEach entry of `fence.keep_in`, `fence.keep_out` and `no_land` has these keys.\n\n" +
		header + strings.ReplaceAll(keyRows(zoneFile), "[].", "")
}

func keyRows(k key) (rows string) {
	if !k.isSection() {
		name := code(k.path)
		if parameter := k.Tag.Get("param"); parameter != "" {
			name += " (" + code(parameter) + ")"
		}
		rows = fmt.Sprintf("| %s | %s | %s | %s |\n", name, defaultCell(k), rangeCell(k), strings.ReplaceAll(k.Tag.Get("doc"), "|", `\|`))
	}
	if k.Type == reflect.TypeFor[[]ZoneFile]() {
		return rows
	}
	if k.isList() {
		k.Type, k.path = k.Type.Elem(), k.path+"[]"
	}
	if k.isSection() {
		for _, child := range k.keys() {
			rows += keyRows(child)
		}
	}
	return rows
}

func defaultCell(k key) string {
	switch {
	case k.required():
		return "required"
	case k.Tag.Get("default") == "":
		return "none"
	}
	return code(k.shownDefault())
}

func rangeCell(k key) string {
	switch {
	case k.limits() != "":
		return strings.TrimPrefix(k.limits(), "from ")
	case k.isList() && k.isPath():
		return "paths"
	case k.isList():
		return "list"
	case k.isPath():
		return "path"
	case k.Type.Kind() == reflect.Bool:
		return "boolean"
	}
	return "text"
}

func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + text + "`"
}
