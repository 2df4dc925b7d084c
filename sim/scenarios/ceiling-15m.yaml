version: 1
title: No climb crosses a ceiling of 15 m
home: {height_amsl_m: 488}
vehicle: {extra_params: {px4: {MPC_TKO_RAMP_T: 3}}} # PX4's default, which a SITL is otherwise flown without
mission: {north: 800, up: 200}
config: {fence.ceiling_m: 15}
steps:
  - {after: 80s}
ends_in_flight: true
expect:
  first_action: hold/ceiling
  highest_m: under 10.5
cases: # PX4 climbs the first 10 m at its take-off speed
  - title: 1 m/s
    vehicle: {params: {px4: {MPC_Z_V_AUTO_UP: 1, MPC_TKO_SPEED: 1}, ardupilot: {WPNAV_SPEED_UP: 100}}}
  - title: 1 m/s, slow link
    vehicle: {params: {px4: {MPC_Z_V_AUTO_UP: 1, MPC_TKO_SPEED: 1}, ardupilot: {WPNAV_SPEED_UP: 100}}}
    link: {delay: 300ms}
  - title: 3 m/s
    vehicle: {params: {px4: {MPC_Z_V_AUTO_UP: 3, MPC_TKO_SPEED: 3}, ardupilot: {WPNAV_SPEED_UP: 300}}}
  - title: 3 m/s, slow link
    vehicle: {params: {px4: {MPC_Z_V_AUTO_UP: 3, MPC_TKO_SPEED: 3}, ardupilot: {WPNAV_SPEED_UP: 300}}}
    link: {delay: 300ms}
  - title: 5 m/s
    vehicle: {params: {px4: {MPC_Z_V_AUTO_UP: 5, MPC_TKO_SPEED: 5}, ardupilot: {WPNAV_SPEED_UP: 500}}}
  - title: 5 m/s, slow link # Copter only: PX4 keeps its default take-off speed here
    vehicle: {params: {px4: {MPC_Z_V_AUTO_UP: 5}, ardupilot: {WPNAV_SPEED_UP: 500}}}
    link: {delay: 300ms}
