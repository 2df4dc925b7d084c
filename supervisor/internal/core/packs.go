package core

import (
	"fmt"

	"github.com/flightwarden/flightwarden/geofence/energy"
)

// packWatch is what has been reported of the earlier flights' packs.
type packWatch struct {
	revision int
	vouched  bool
}

// PackHistory returns how the packs of the latest flights discharged.
func (c *Core) PackHistory() energy.History {
	history, _ := c.assessor.Packs.History()
	return history
}

// followPacks hands a changed history to the driver, and logs when the energy guard begins or ceases to rely on it.
func (c *Core) followPacks() {
	if history, revision := c.assessor.Packs.History(); revision != c.packs.revision {
		c.out.Packs, c.packs.revision = history, revision
	}
	share := c.assessor.VouchedShare
	switch vouched := share > 0; {
	case vouched && !c.packs.vouched:
		c.notice(fmt.Sprintf("the pack behaves like an earlier one, which held at least %.0f%% of its stated capacity", 100*share))
	case !vouched && c.packs.vouched && c.assessor.Flying:
		c.notice("the pack is no longer seen to behave like an earlier one, and is judged by this flight alone")
	}
	c.packs.vouched = share > 0
}
