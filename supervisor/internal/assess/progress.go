package assess

import "time"

// progress is the mission's current item. PX4 shows the item that an RTL goes back to before it shows the mode, and
// the RTL's path depends on the one that it left. So a step back counts only once it has lasted.
type progress struct {
	item    int
	shownAt time.Duration
}

func (p *progress) follow(now time.Duration, current int) (item int) {
	const modeShowsWithin = 1500 * time.Millisecond
	if current >= p.item || now-p.shownAt > modeShowsWithin {
		*p = progress{current, now}
	}
	return p.item
}
