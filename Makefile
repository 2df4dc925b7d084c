.PHONY: build demo test lint bench

build:
	CGO_ENABLED=0 go build -trimpath -o bin/flightwarden ./cmd/flightwarden

demo: build
	bin/flightwarden demo

# The race detector needs a C compiler; without one, the same tests run without it.
test:
	go test $(if $(filter 1,$(shell go env CGO_ENABLED)),-race) ./...

lint:
	golangci-lint run ./...

bench:
	go test -run '^$$' -bench . -benchmem -p 1 ./...
