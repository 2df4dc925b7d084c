package supervisor

func kernelAlarm(ring func()) alarm { return runtimeAlarm(ring) }
