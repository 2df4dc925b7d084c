// Command flightwarden watches a PX4 or ArduPilot multicopter from its companion
// computer, and steps in before it leaves its airspace or runs short of energy.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

const (
	exitFailed   = 1
	exitBadInput = 2
)

// failure marks an error as that of a run or a check. Any other is bad usage or input.
type failure struct{ error }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := execute(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "flightwarden",
		Short:         "Keep a PX4 or ArduPilot multicopter inside its fence and within reach of a landing",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(runCommand(), checkCommand(), inspectCommand(), demoCommand(), simCommand(), replayCommand(), initCommand(), treeCommand())
	root.AddCommand(statusCommand(), reportCommand())
	addVersion(root)
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, "flightwarden:", err)
	if errors.As(err, &failure{}) {
		return exitFailed
	}
	return exitBadInput
}
