version: 1
title: A pack that looks better than it is still gets home
mission: {north: 20000, up: 30}
steps:
  - {when: {sent: {any: some}}, within: 20m}
expect: {landed_at: home}
cases:
  - {title: 14 cells at 28% that read as 12 full ones, firmware: ardupilot, vehicle: {battery: {cells: 14, capacity_mah: 3000, charge: 0.28, assumed_full: true}}, expect: {heard: {set battery.cells: 1}}}
  - {title: 12 cells at 8%, firmware: ardupilot, vehicle: {battery: {cells: 12, capacity_mah: 3000, charge: 0.08, assumed_full: true}}}
  - {title: 8 cells at 12%, firmware: ardupilot, vehicle: {battery: {cells: 8, capacity_mah: 5000, charge: 0.12, assumed_full: true}}}
  - {title: 60% of its stated capacity, vehicle: {battery: {capacity_mah: 3000, stated_mah: 5000}}}
  - {title: a voltmeter 3% high on a worn pack, vehicle: {battery: {capacity_mah: 4000, stated_mah: 5000, voltmeter_gain: 1.03}}}
  - {title: a voltmeter 3% high and no current sensor, vehicle: {battery: {sensors: voltage, voltmeter_gain: 1.03}}}
  - {title: Li-ion, vehicle: {battery: {chemistry: li-ion, cells: 6}}}
  - {title: high-voltage cells, vehicle: {battery: {chemistry: lihv, cells: 6}}}
  - {title: four high-voltage cells that read as five flat ones, vehicle: {battery: {chemistry: lihv, voltmeter_gain: 1.03}}, firmware: ardupilot, expect: {first_action: return/energy}}
