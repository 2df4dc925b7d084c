version: 1
title: An aircraft blown far outside is landed
home: {height_amsl_m: -20}
vehicle: {high_drag: true}
mission: {north: 3000, up: 30}
fence: {in_file: true, box: {south: -200, north: 200, west: -200, east: 200}}
steps:
  - {when: {from_home_m: over 100}, do: {wind: {north: 18}}}
  - {when: {action: land/far_outside}, within: 2m, expect: {closest_m: under -100}}
