version: 1
title: A pilot's RTL that waits over home is landed before an overstated pack runs out
firmware: px4
vehicle:
  battery: {capacity_mah: 1150, stated_mah: 1400, resistance: 0.25}
  params: {px4: {RTL_LAND_DELAY: 30, RTL_RETURN_ALT: 76}}
mission: {north: 3000, up: 30}
steps:
  - {when: {action: return/energy}, within: 3m}
  - {after: 20s, do: {go_to: {north: 200, up: 30}}}
  - {after: 85s, do: select_return}
checker: true
expect:
  landed_at: home
  heard: {MAYDAY battery: some}
  charge: 0.02 to 0.15
