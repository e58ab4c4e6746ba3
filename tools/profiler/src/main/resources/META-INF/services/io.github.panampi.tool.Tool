io.github.panampi.profiler.Profiler
