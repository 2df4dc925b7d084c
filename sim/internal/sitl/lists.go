package sitl

import (
	"context"
	"errors"
	"fmt"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

const (
	missionList = common.MAV_MISSION_TYPE_MISSION
	fenceList   = common.MAV_MISSION_TYPE_FENCE
	rallyList   = common.MAV_MISSION_TYPE_RALLY
)

var listNames = [...]string{missionList: "mission", fenceList: "fence", rallyList: "rally points"}

type item = common.MessageMissionItemInt

// lists replaces the autopilot's mission, fence and rally points, and remembers the originals.
type lists struct {
	station   *station
	originals map[common.MAV_MISSION_TYPE][]item
}

func (l *lists) replace(ctx context.Context, kind common.MAV_MISSION_TYPE, items []item) error {
	if _, saved := l.originals[kind]; !saved {
		original, err := l.download(ctx, kind)
		if err != nil {
			return fmt.Errorf("saving the %s: %w", listNames[kind], err)
		}
		if len(original) == 0 && len(items) == 0 {
			return nil
		}
		l.originals[kind] = original
	}
	if err := l.upload(ctx, kind, items); err != nil {
		return fmt.Errorf("uploading the %s: %w", listNames[kind], err)
	}
	return nil
}

func (l *lists) restore(ctx context.Context) error {
	var errs []error
	for kind, original := range l.originals {
		if err := l.upload(ctx, kind, original); err != nil {
			errs = append(errs, fmt.Errorf("the %s was not restored: %w", listNames[kind], err))
			continue
		}
		delete(l.originals, kind)
	}
	return errors.Join(errs...)
}

func (l *lists) download(ctx context.Context, kind common.MAV_MISSION_TYPE) ([]item, error) {
	system := l.station.snapshot().system
	count, err := ask(ctx, l.station, &common.MessageMissionRequestList{TargetSystem: system, TargetComponent: autopilotComponent, MissionType: kind},
		func(m *common.MessageMissionCount) bool {
			return m.MissionType == kind && m.TargetSystem == stationSystem
		})
	if err != nil {
		return nil, err
	}
	var items []item
	for seq := range count.Count {
		it, err := ask(ctx, l.station, &common.MessageMissionRequestInt{TargetSystem: system, TargetComponent: autopilotComponent, MissionType: kind, Seq: seq},
			func(m *item) bool { return m.MissionType == kind && m.Seq == seq && m.TargetSystem == stationSystem })
		if err != nil {
			return nil, err
		}
		items = append(items, *it)
	}
	l.station.send(&common.MessageMissionAck{TargetSystem: system, TargetComponent: autopilotComponent, MissionType: kind})
	return items, nil
}

func (l *lists) upload(ctx context.Context, kind common.MAV_MISSION_TYPE, items []item) error {
	system := l.station.snapshot().system
	var next message.Message = &common.MessageMissionCount{TargetSystem: system, TargetComponent: autopilotComponent, MissionType: kind, Count: uint16(len(items))}
	for sent := -1; ; {
		var wanted int
		answer, err := ask(ctx, l.station, next, func(m message.Message) bool {
			switch m := m.(type) {
			case *common.MessageMissionAck: // a repeated item is out of sequence, and harmless
				return m.MissionType == kind && m.TargetSystem == stationSystem && m.Type != common.MAV_MISSION_INVALID_SEQUENCE
			case *common.MessageMissionRequest:
				wanted = int(m.Seq)
				return m.MissionType == kind && wanted != sent && wanted < len(items)
			case *common.MessageMissionRequestInt:
				wanted = int(m.Seq)
				return m.MissionType == kind && wanted != sent && wanted < len(items)
			}
			return false
		})
		if err != nil {
			return err
		}
		if ack, ended := answer.(*common.MessageMissionAck); ended {
			if ack.Type != common.MAV_MISSION_ACCEPTED {
				return fmt.Errorf("refused with %v", ack.Type)
			}
			return nil
		}
		it := items[wanted]
		it.TargetSystem, it.TargetComponent, it.MissionType, it.Seq = system, autopilotComponent, kind, uint16(wanted)
		next, sent = &it, wanted
	}
}
