package sim

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/flightwarden/flightwarden/sim/internal/campaign"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
	"github.com/flightwarden/flightwarden/supervisor"
)

// CampaignOptions choose a campaign's flights.
type CampaignOptions = campaign.Options

// Campaign is a set of random flights, each flown with and without the supervisor.
type Campaign struct{ flights *campaign.Campaign }

// NewCampaign checks the options, and reads the files that they name.
func NewCampaign(options CampaignOptions) (Campaign, error) {
	flights, err := campaign.New(options)
	return Campaign{flights}, err
}

// Run flies on every core and writes the report. It returns an error if any flight failed,
// or if it was interrupted, when the report is of the flights so far.
func (c Campaign) Run(ctx context.Context, out, progress io.Writer, asJSON bool) error {
	const progressPeriod = 5 * time.Second
	start, shown := time.Now(), time.Now()
	report, runErr := c.flights.Run(ctx, func(done, total, failed int) {
		if time.Since(shown) >= progressPeriod || done == total {
			left := time.Since(start) / time.Duration(done) * time.Duration(total-done)
			fmt.Fprintf(progress, "%d of %d flown, %d failed, %v left\n", done, total, failed, left.Round(time.Second))
			shown = time.Now()
		}
	})
	if report == nil {
		return runErr
	}
	var err error
	if asJSON {
		err = json.NewEncoder(out).Encode(report)
	} else {
		_, err = fmt.Fprint(out, report)
	}
	if err == nil && len(report.Failures) > 0 {
		err = fmt.Errorf("%d of %d flights of seed %d failed", len(report.Failures), report.Flights, report.Seed)
	}
	return errors.Join(runErr, err)
}

// withVerdict adds the checker's unexcused findings to a flight's misses, if the scenario asks for
// them. The flight must have been flown on the built-in simulator.
func withVerdict(result scenario.Result, configFile string) scenario.Result {
	if result.Err != nil || !result.Scenario.Checker {
		return result
	}
	verdict, _, err := campaign.Judge(result, configFile, supervisor.Setup{})
	result.Err = err
	for _, finding := range verdict.Failures() {
		result.Misses = append(result.Misses, "checker: "+finding.String())
	}
	return result
}
