package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/supervisor"
)

func treeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "tree",
		Short: "Prove, draw or step a behaviour tree; without a FILE, the shipped one",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(treeCheckCommand(), treeShowCommand(), treeCausesCommand(), treeTraceCommand(), &cobra.Command{
		Use:   "nodes",
		Short: "Print the node model, for Groot2 to import",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return supervisor.WriteNodeModel(command.OutOrStdout())
		},
	})
	return command
}

// onTree makes a command that prints something about the tree in its argument.
func onTree(name, short string, describe func(*supervisor.Tree) (string, error)) *cobra.Command {
	return &cobra.Command{
		Use:   name + " [FILE]",
		Short: short,
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			tree, err := supervisor.LoadTree(append(args, "")[0])
			if err != nil {
				return err
			}
			text, err := describe(tree)
			if _, err := io.WriteString(command.OutOrStdout(), text); err != nil {
				return failure{err}
			}
			return err
		},
	}
}

func treeCheckCommand() *cobra.Command {
	return onTree("check", "Prove a tree safe to fly, or show how it fails", func(tree *supervisor.Tree) (string, error) {
		report, proven := tree.Prove()
		if !proven {
			return report + "\n", failure{errors.New("the tree is not proven")}
		}
		return report + "\n", nil
	})
}

func treeShowCommand() *cobra.Command {
	var format string
	command := onTree("show", "Draw a tree", func(tree *supervisor.Tree) (string, error) {
		switch format {
		case "text":
			return tree.Root.Outline(), nil
		case "mermaid":
			return tree.Root.Mermaid(), nil
		}
		return "", fmt.Errorf("--format %q: it is text or mermaid", format)
	})
	command.Flags().StringVar(&format, "format", "text", "text or mermaid")
	return command
}

func treeCausesCommand() *cobra.Command {
	return onTree("causes", "List the action that each cause leads to", func(tree *supervisor.Tree) (text string, _ error) {
		for cause, action := range tree.Responses {
			text += fmt.Sprintf("%-20s%s\n", cause, action)
		}
		return text, nil
	})
}

func treeTraceCommand() *cobra.Command {
	var steps []string
	command := onTree("trace", "Step a tree, and print its ticks and halts", func(tree *supervisor.Tree) (string, error) {
		if len(steps) == 0 {
			return tree.Trace("")
		}
		return tree.Trace(steps...)
	})
	command.Example = `  flightwarden tree trace --tick '' --tick IsWithinGeofence=false,SendAlert=failure --tick release`
	command.Flags().StringArrayVar(&steps, "tick", nil,
		"run a tick after these `changes`: CAUSE or CONDITION=true|false, ACTION=running|success|failure, TIMER=waiting|expired; or release the latches")
	return command
}
