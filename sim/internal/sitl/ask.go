package sitl

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

const attempts = 4

var errNoAnswer = errors.New("no answer")

// ask sends a request, with retries, until a matching reply arrives.
func ask[M message.Message](ctx context.Context, s *station, question message.Message, matches func(M) bool) (none M, _ error) {
	for len(s.answers) > 0 {
		<-s.answers
	}
	for range attempts {
		if ctx.Err() != nil {
			return none, context.Cause(ctx)
		}
		s.send(question)
		for timeout, waiting := time.After(replyTimeout), true; waiting; {
			select {
			case m := <-s.answers:
				if answer, ok := m.(M); ok && matches(answer) {
					return answer, nil
				}
			case <-timeout:
				waiting = false
			}
		}
	}
	return none, errNoAnswer
}

// await waits for the vehicle to meet a condition.
func (s *station) await(ctx context.Context, what string, limit time.Duration, met func(view) bool) error {
	for deadline := time.Now().Add(limit); !met(s.snapshot()); {
		if time.Now().After(deadline) {
			return fmt.Errorf("waited %v for %s", limit, what)
		}
		if err := sleep(ctx, replyTimeout/50); err != nil {
			return err
		}
	}
	return nil
}

// awaitTruth waits for the next true state, but not for long: the flight's clock runs on without one.
func (s *station) awaitTruth(ctx context.Context) error {
	select {
	case <-ctx.Done():
	case <-s.moved:
	case <-time.After(truthPeriod + truthPeriod/5):
	}
	return context.Cause(ctx)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}

var nan = float32(math.NaN())

// refusal is a command's result, other than acceptance.
type refusal common.MessageCommandAck

func (r refusal) Error() string { return fmt.Sprintf("%v: %v", r.Command, r.Result) }

func (s *station) command(ctx context.Context, command common.MAV_CMD, params ...float32) error {
	var p [7]float32
	copy(p[:], params)
	return s.acknowledged(ctx, command, &common.MessageCommandLong{
		TargetSystem: s.snapshot().system, TargetComponent: autopilotComponent, Command: command,
		Param1: p[0], Param2: p[1], Param3: p[2], Param4: p[3], Param5: p[4], Param6: p[5], Param7: p[6],
	})
}

func (s *station) acknowledged(ctx context.Context, command common.MAV_CMD, m message.Message) error {
	if command == common.MAV_CMD_DO_SET_MODE || command == common.MAV_CMD_DO_REPOSITION || command == common.MAV_CMD_DO_ORBIT {
		s.orderedAt = time.Now()
	}
	ack, err := ask(ctx, s, m, func(ack *common.MessageCommandAck) bool {
		return ack.Command == command && ack.Result != common.MAV_RESULT_IN_PROGRESS && (ack.TargetSystem == 0 || ack.TargetSystem == s.system)
	})
	if err != nil {
		return fmt.Errorf("%v: %w", command, err)
	}
	if ack.Result != common.MAV_RESULT_ACCEPTED {
		return refusal(*ack)
	}
	return nil
}

func (s *station) requestStream(ctx context.Context, kind message.Message, every time.Duration) error {
	return s.command(ctx, common.MAV_CMD_SET_MESSAGE_INTERVAL, float32(kind.GetID()), float32(every.Microseconds()))
}
