package sim

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/flightwarden/flightwarden"

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...).Output()
	require.NoError(t, err)
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' })
}

func TestA3TheDaemonImportsNoSimulator(t *testing.T) {
	deps := goList(t, "-deps", module+"/supervisor/...", module+"/config")
	require.Contains(t, deps, module+"/mavlink")
	for _, path := range deps {
		assert.False(t, strings.HasPrefix(path, module+"/sim"), "the supervisor imports %s", path)
	}
}

// An aircraft is armed by a command, by a mode with the armed flag, or by a stick gesture.
var waysToArm = map[string]bool{
	"MAV_CMD_COMPONENT_ARM_DISARM": true, "MAV_CMD_MISSION_START": true,
	"MessageSetMode": true, "MessageRcChannelsOverride": true, "MessageManualControl": true,
}

func TestA3OnlySimCommandsCanReachCodeThatArms(t *testing.T) {
	var armingInSim bool
	for _, path := range goList(t, "-f", `{{range .GoFiles}}{{$.ImportPath}} {{$.Dir}}/{{.}}{{"\n"}}{{end}}`, module+"/...") {
		pkg, path, _ := strings.Cut(path, " ")
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		inSim := strings.HasPrefix(pkg, module+"/sim")
		read := map[ast.Node]bool{} // a type switch's case can only take a message that has arrived
		for node := range ast.Preorder(file) {
			if clause, ok := node.(*ast.CaseClause); ok && len(clause.List) == 1 {
				if pointer, ok := clause.List[0].(*ast.StarExpr); ok {
					for part := range ast.Preorder(pointer) {
						read[part] = true
					}
				}
			}
			if name, ok := node.(*ast.Ident); ok && waysToArm[name.Name] && !read[name] {
				armingInSim = armingInSim || inSim
				assert.True(t, inSim, "%s names %s", path, name.Name)
			}
		}
		name := filepath.Base(path)
		for _, imported := range file.Imports {
			if !inSim && strings.Contains(imported.Path.Value, module+"/sim") {
				assert.True(t, name == "demo.go" || strings.HasPrefix(name, "sim_"), "%s imports the simulator", path)
			}
		}
	}
	assert.True(t, armingInSim, "the search does not find the arming code that there is")
}
