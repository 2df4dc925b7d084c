version: 1
title: PX4 is not told to land while a gale that it has met head on carries it away
about: Behind its trajectory, PX4 descends in no automatic mode. A landing would begin only when the wind dropped.
vehicle: {high_drag: true}
firmware: px4
mission: {north: 500, up: 40}
expect: {sent: {NAV_LAND: none}, heard: {MAYDAY: none}}
cases:
  - title: so it comes home afterwards
    steps:
      - {when: {north_m: over 480}, within: 3m}
      - {when: {north_m: under 400}, within: 1m, do: {wind: {north: 16}}}
      - {when: {heard: {Blown away: 1}}, within: 40s}
      - {after: 40s, do: {wind: {}}}
    expect: {landed_at: home}
  - title: and the operator's Land does nothing
    ends_in_flight: true
    steps:
      - {when: {north_m: over 480}, within: 3m}
      - {when: {north_m: under 400}, within: 1m, do: {wind: {north: 16}}}
      - {when: {heard: {Blown away: 1}}, within: 40s, do: select_land}
      - {after: 40s, throughout: {height_m: over 35}}
