version: 1
title: A shower on the way out
mission: {north: 1000, up: 30}
steps:
  - {when: {north_m: over 200}, do: {named_values: {RAIN: 0.9}}}
  - {after: 5s, do: {named_values: {RAIN: 0}}}
expect: {first_action: return/rule, landed_at: home}
