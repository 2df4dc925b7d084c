# flightwarden's settings. Every key is optional and is shown with its default.
# Paths are relative to this file. A variable overrides a key: its name is
# FLIGHTWARDEN_ and then the section and key in capitals, joined by _.
version: 1

# The autopilot's link: udpin://HOST:PORT, udpout://, tcpin://, tcpout:// or
# serial:///dev/ttyAMA0:921600.
link: udpin://127.0.0.1:14540

# observe decides and alerts, and sends no flight command. command also acts.
# (observe or command)
authority: command

# The aircraft's MAVLink system id; 0 finds it. Set it if other aircraft share
# the link. (from 0 to 255)
system_id: 0

# An RC channel that forbids flight commands while it is above 1700 us; 0 is
# none. (from 0 to 18)
inhibit_channel: 0

# The folder for the daemon's own files.
state_dir: ./state

# A behaviour tree file to use in place of the shipped one. To command, it must
# pass tree check.
tree: ""

# The time between ticks. A new position or heartbeat also causes one. (from
# 10ms to 200ms)
tick_period: 50ms

# The longest a condition may go unnoticed. It must be above tick_period. (from
# 10ms to 2s)
max_reaction_time: 200ms

# A hold that nobody answers for this long becomes a return. (from 1s to 10m)
hold_timeout: 30s

# Where the aircraft may fly.
fence:
  # Files of areas to stay inside.
  keep_in: [field.geojson]
    # - path/to/file
  # Files of areas to stay out of.
  keep_out:
    # - path/to/file
  # Whether the aircraft must be inside any one of the keep-in areas in the
  # files, or inside all of them. (any or all)
  keep_in_rule: any
  # Also keep to the fence stored in the autopilot.
  use_autopilot: true
  # The aircraft is stopped this far short of a boundary. (from 1 to 500)
  buffer_m: 10
  # The greatest height above home; 0 is none. (from 0 to 10000)
  ceiling_m: 0
  # The aircraft is stopped this far below a ceiling, or above a zone. (from 1
  # to 100)
  ceiling_buffer_m: 5
  # An aircraft this far outside that keeps moving away is landed. (from 20 to
  # 10000)
  far_outside_m: 100

# Places to land when home is out of reach, besides the autopilot's rally
# points.
landing_zones:
  # - name: example  # What alerts call it.
  #   lat: 0  # WGS84 latitude in degrees. (from -90 to 90)
  #   lon: 0  # WGS84 longitude in degrees. (from -180 to 180)
  #   height_above_home_m: 0  # The height of its ground above home. (from -3000 to 3000)
  #   radius_m: 3  # How far from that point it is safe to land. The aircraft aims 3 m inside the nearest edge. (from 1 to 1000)

# Files of more such places: rally lists, plans, or points in GeoJSON or KML.
landing_zone_files:
  # - path/to/file

# When to turn back.
energy:
  # Return when the energy left is this many times what the return needs, plus
  # the reserve. (from 1 to 3)
  return_factor: 1.3
  # The reserve, as time in a hover. (from 0s to 30m)
  reserve: 30s

# What telemetry does not say about the pack.
battery:
  # How voltage is read as charge, and when a cell counts as failing. (lipo or
  # li-ion)
  chemistry: lipo
  # Cells in series; 0 asks the autopilot, or infers them from the voltage.
  # (from 0 to 28)
  cells: 0
  # How long a full pack hovers the aircraft, for walking a plan before flight;
  # 0s is unknown. In flight it is measured. (from 0s to 10h)
  endurance: 0s

# When the position is good enough to fly on.
position:
  # Slow down when the estimated horizontal error is above this. (from 0.1 to
  # 100)
  slow_error_m: 3
  # Hold when it is above this. It must be above slow_error_m. (from 0.2 to 200)
  hold_error_m: 5
  # The speed to slow down to. (from 0.5 to 20)
  slow_speed_mps: 3
  # Land when the position has been lost for this long. (from 3s to 10m)
  lost_timeout: 20s
  # How often in one flight a mission is resumed after a hold for position.
  # (from 0 to 20)
  max_resumes: 3

# The link to the pilot.
ground_station:
  # Return when a ground station heard since arming is silent for this long.
  # (from 3s to 24h)
  timeout: 10s
  # Let a ground station change the FW_ parameters and run a drill. false also
  # forgets its earlier changes.
  allow_changes: true

# Limits of flyable weather.
weather:
  # Return when the wind stays above this. (from 1 to 50)
  max_wind_mps: 10

# The flight recorder, which writes under state_dir.
recorder:
  # Keep a record of each flight.
  enabled: true
  # The oldest records are deleted to keep them all under this size. (from 10 to
  # 1000000)
  max_size_mb: 2000

# MAVLink 2 signing, which is on when key_file is set.
signing:
  # A file that holds the key as 64 hex digits, or the ground station's
  # passphrase. Other users must not be able to read it.
  key_file: ""
  # Whose frames are refused unless they are signed. Ours are signed in each
  # case. (all or autopilot or none)
  require: all

# The read-only status page, with its JSON state, health check and metrics.
web:
  # The HOST:PORT of the page, or off. 0.0.0.0:8191 shows it, with no password,
  # to everyone who can reach this computer.
  listen: 127.0.0.1:8191

# Where each PAN-PAN and MAYDAY is posted as JSON, besides the ground station.
webhook:
  # An http:// or https:// address. Without one, nothing is posted.
  url: ""
  # A file that holds a bearer token to send with each request.
  token_file: ""
  # A request with no answer for this long is tried again. (from 100ms to 1m)
  timeout: 5s
