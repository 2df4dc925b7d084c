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

// failure marks a failed run or check, which exits with exitFailed. Any other error exits with
// exitBadInput.
type failure struct{ error }

func asFailure(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

func main() { os.Exit(execute(context.Background(), os.Args[1:], os.Stdout, os.Stderr)) }

// untilStopped returns a context that Ctrl-C or SIGTERM cancels, for commands that must clean up. Until
// it is called, those signals end the program at once.
func untilStopped(command *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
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
	root.AddCommand(helpTopics()...)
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
