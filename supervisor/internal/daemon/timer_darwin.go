package daemon

func kernelTimer(fire func()) timer { return runtimeTimer(fire) }
