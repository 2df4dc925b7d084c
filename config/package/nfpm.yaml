# "make dist" runs nfpm on this file from the repository's root.
name: flightwarden
version: ${DEB_VERSION}
version_schema: none
arch: ${DEB_ARCH}
section: misc
priority: optional
maintainer: The flightwarden project
homepage: https://github.com/flightwarden/flightwarden
description: |
  Flight supervisor for PX4 and ArduPilot multicopters
  Watches the autopilot over MAVLink from the companion computer, and steps in
  before the aircraft leaves its airspace or runs short of energy.
depends: [passwd, procps]
umask: 0o022
contents:
  - src: dist/flightwarden-linux-${DIST_ARCH}
    dst: /usr/bin/flightwarden
    expand: true
    file_info: {mode: 0o755}
  # postinst copies this to /etc. As a conffile, any change to it would halt an upgrade with an offer to
  # replace the operator's config, fence and all.
  - src: config/package/flightwarden.yaml
    dst: /usr/share/flightwarden/flightwarden.yaml
    file_info: {mode: 0o644}
  - dst: /etc/flightwarden
    type: dir
    file_info: {mode: 0o755}
  - src: config/package/flightwarden.service
    dst: /usr/lib/systemd/system/flightwarden.service
    file_info: {mode: 0o644}
  - src: config/package/flightwarden-drivers.service
    dst: /usr/lib/systemd/system/flightwarden-drivers.service
    file_info: {mode: 0o644}
  - src: dist/completion/flightwarden.bash
    dst: /usr/share/bash-completion/completions/flightwarden
    file_info: {mode: 0o644}
  - src: dist/completion/flightwarden.zsh
    dst: /usr/share/zsh/vendor-completions/_flightwarden
    file_info: {mode: 0o644}
  - src: dist/completion/flightwarden.fish
    dst: /usr/share/fish/vendor_completions.d/flightwarden.fish
    file_info: {mode: 0o644}
  - src: config/package/flightwarden-arming.lua
    dst: /usr/share/flightwarden/flightwarden-arming.lua
    file_info: {mode: 0o644}
  - src: config/examples
    dst: /usr/share/flightwarden/examples
    type: tree
  - src: docs/guides
    dst: /usr/share/doc/flightwarden/guides
    type: tree
  - src: docs/*.md
    dst: /usr/share/doc/flightwarden/
    file_info: {mode: 0o644}
scripts:
  postinstall: config/package/postinst
  preremove: config/package/prerm
  postremove: config/package/postrm
