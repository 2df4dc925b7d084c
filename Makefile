.PHONY: build dist demo test lint bench sitl service-test

VERSION ?= $(shell git describe --tags --match 'v[0-9]*' --always --dirty 2>/dev/null)
GO_BUILD = CGO_ENABLED=0 go build -trimpath -ldflags '$(STRIP) -X main.version=$(VERSION)'

build:
	$(GO_BUILD) -o bin/flightwarden ./cmd/flightwarden

# Debian's order: v1.2.0-rc1 is 1.2.0~rc1, and three commits after v1.2.0 is 1.2.0+3.gHASH.
# With no tag, commits are counted from the first.
DESCRIBED = $(if $(filter v%,$(VERSION)),$(VERSION),v0.0.0-$(shell git rev-list --count HEAD)-g$(VERSION))
DEB_VERSION = $(shell echo '$(DESCRIBED)' | sed -E 's/^v//; s/-([0-9]+)-g/+\1.g/; s/-dirty/+dirty/; s/-/~/g')
DIST_ARCHS ?= amd64 arm64 armv7
NFPM = go run github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.45.2

# Builds a static binary and a .deb for each of DIST_ARCHS.
dist: STRIP = -s -w
dist:
	rm -rf dist && mkdir -p dist/completion
	set -e; for shell in bash zsh fish; do \
		CGO_ENABLED=0 go run -trimpath ./cmd/flightwarden completion $$shell > dist/completion/flightwarden.$$shell; \
	done
	set -e; for arch in $(DIST_ARCHS); do \
		GOOS=linux GOARCH=$${arch%v7} GOARM=7 $(GO_BUILD) -o dist/flightwarden-linux-$$arch ./cmd/flightwarden; \
		DIST_ARCH=$$arch DEB_ARCH=$$(echo $$arch | sed s/armv7/armhf/) DEB_VERSION='$(DEB_VERSION)' \
			$(NFPM) package --config config/package/nfpm.yaml --packager deb --target dist; \
	done
	cd dist && shasum -a 256 flightwarden* > SHA256SUMS

demo: build
	bin/flightwarden demo

# The packages with goroutines run again under the race detector, if there is a C compiler for it.
CONCURRENT = ./mavlink/link $(addprefix ./supervisor/internal/,daemon worker recorder signer web webhook)
# Vet is part of lint. Several packages mostly wait on real time, so more run at once than there may be cores.
GO_TEST = go test -vet=off -p 4

test:
	$(GO_TEST) ./...
	$(if $(filter 1,$(shell go env CGO_ENABLED)),$(GO_TEST) -race $(CONCURRENT))

# Each checkout has its own lint cache, because a shared one replays findings under the paths of other checkouts.
# Biome checks the status page's scripts and styles.
lint:
	GOLANGCI_LINT_CACHE='$(CURDIR)/bin/lint-cache' golangci-lint run ./...
	cd supervisor/internal/web && biome lint --error-on-warnings assets/*.js assets/*.css assets/index.html

bench:
	go test -run '^$$' -bench . -benchmem -p 1 ./...

# Flies scenarios, by default all that are shipped, on a SITL that is already running: see docs/sitl.md.
SITL ?= udpin://127.0.0.1:14550
sitl: build
	bin/flightwarden sim run --quiet --sitl $(SITL) $(if $(COMPANION),--companion $(COMPANION)) $(SCENARIOS)

# Tests the package under a real systemd, in a container with no network. It needs root and debootstrap, and keeps
# the Debian root in SERVICE_CACHE. config/package/test/checks.sh has the steps.
UPGRADE_FROM ?= 0b26ddb
SERVICE_CACHE ?= /var/cache/flightwarden-service-test
service-test: DIST_ARCHS = $(patsubst arm,armv7,$(shell go env GOARCH))
service-test: dist
	test -d $(SERVICE_CACHE)/$(UPGRADE_FROM) || git clone --quiet --no-checkout . $(SERVICE_CACHE)/$(UPGRADE_FROM)
	cd $(SERVICE_CACHE)/$(UPGRADE_FROM) && git checkout --quiet $(UPGRADE_FROM) && \
		{ test -f dist/SHA256SUMS || MAKEFLAGS= make dist DIST_ARCHS=$(DIST_ARCHS); }
	config/package/test/container.sh $(SERVICE_CACHE)/root dist/*.deb $(SERVICE_CACHE)/$(UPGRADE_FROM)/dist/*.deb
