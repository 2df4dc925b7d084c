# flightwarden's settings. "flightwarden init -" prints every key and its default.
# After a change:
#   sudo systemctl reload flightwarden
#   flightwarden check --config /etc/flightwarden/flightwarden.yaml
version: 1

# Or a serial port, such as serial:///dev/ttyAMA0:921600
link: udpin://127.0.0.1:14540

# observe decides and alerts, and sends no flight command. command also acts.
# While this line stands, no ground station can raise it.
authority: observe

# The service can write nowhere else.
state_dir: /var/lib/flightwarden

# Keep zone files in this folder: the service cannot read /home.
fence:
  keep_in:
    # - field.geojson
  keep_out:
    # - zones.geojson
