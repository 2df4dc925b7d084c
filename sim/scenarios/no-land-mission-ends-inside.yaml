version: 1
title: A mission that would end in a no-land area is returned before its landing
mission: [{north: 500, up: 40}, {north: 1000, up: 40}]
lands_at: {north: 1000}
no_land: [{name: yard, centre: {north: 1000}, radius_m: 100}]
vehicle: {battery: {capacity_mah: 9000}}
expect: {first_action: return/mission_to_no_land, landed_at: home}
