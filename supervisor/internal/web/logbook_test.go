package web_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/logbook"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

func TestTheLogbooksPageShowsEachPartAndKeepsNamesAsText(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(dir, "<img src=x>"), os.DirFS("../../testdata/v1/state/records/000001")))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "<img src=y>.ulg"), nil, 0o600))
	noFence, err := setup.Load(config.Default())
	require.NoError(t, err)
	book, err := logbook.Review([]string{dir}, logbook.Options{Setup: noFence, RecordsAsFlown: true, Compare: &noFence})
	require.NoError(t, err)
	page := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { require.NoError(t, book.WriteHTML(w)) })
	web.RequireInBrowser(t, page, "Would have acted on 1 of 1 flight", `id="warnings".*&lt;img src=y&gt;.ulg.*Not judged on some flights.*energy.*id="figures"`,
		`id="compared".*HOLD.*NO LANDING.*id="calls".*&lt;img src=x&gt;.*class="caution".*HOLD. Fence ahead.*id="causes"`,
		`id="flights".*Log ends in the air at 0:2\d.*In the air</small>0:1\d`, `<pre>.*cells: 4`)
}
